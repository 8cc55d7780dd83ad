// Goes from the lobby to a match and back.
import { listGames } from "./api.js";
import { fill, h } from "./dom.js";
import { answerInvitation } from "./invitations.js";
import { showLobby } from "./lobby.js";
import { replayRecord, watch } from "./playback.js";
import { problemNote } from "./problems.js";
import { play, resume, seatedTable } from "./seated.js";
import { t } from "./words.js";

const modes = { play, watch, replay: replayRecord };

async function reachServer() {
  for (;;) {
    try {
      return await listGames();
    } catch (error) {
      await new Promise((onclick) => {
        fill(document.body, h("main.lobby", {}, problemNote(error), h("button.primary", { onclick }, t("error.retry"))));
      });
    }
  }
}

let problem = null;
for (;;) {
  const served = await reachServer();
  try {
    const table = (await answerInvitation(seatedTable())) ?? seatedTable();
    const choice = table ? null : await showLobby(served, problem);
    problem = null;
    await (table ? resume(table) : modes[choice.mode](choice));
  } catch (error) {
    problem = error;
  }
}
