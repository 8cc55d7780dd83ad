// Starts the web table with a worker in the server's place.
import { useBackend } from "../web/api.js";

const waiting = new Map();
let calls = 0;
let worker = startWorker();

function startWorker() {
  const started = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }) => settle(data);
  started.onerror = () => {
    worker = null; // its scripts did not arrive, and the next call asks for them again
    for (const id of waiting.keys()) settle({ id, failure: "the worker did not start" });
  };
  return started;
}

function settle({ id, status, body, failure }) {
  const { resolve, reject } = waiting.get(id);
  waiting.delete(id);
  if (!failure) return resolve(new Response(body, { status }));
  console.error(failure);
  reject(new Error(failure));
}

function askWorker(target, options) {
  // The build keeps this answer, so that the lobby need not wait for the module and every champion.
  if (target === "v1/games") return fetch(new URL("./games.json", import.meta.url));
  worker ??= startWorker();
  return new Promise((resolve, reject) => {
    waiting.set(++calls, { resolve, reject });
    worker.postMessage({ id: calls, target, options });
  });
}

useBackend({ fetch: askWorker, lacks: ["invitations", "resume"] });
await import("../web/main.js");
