// Answers the page's calls on a thread of its own, so that no move or review holds up the drawing.
import { answer, prepare } from "./local_server.js";

addEventListener("message", async ({ data: { id, target, options } }) => {
  try {
    postMessage({ id, ...(await answer(target, options)) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
});
prepare();
