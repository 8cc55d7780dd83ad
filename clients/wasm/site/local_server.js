// The server's routes, compiled to WebAssembly. A game's champion is fetched when its first table opens.
import { champions } from "./champions.js";
import { loadedOnce, readFile } from "./files.js";
import { callWithCopies, instantiate } from "./memory.js";
import createModule from "./tables.js";

const loadModule = loadedOnce(() => instantiate(createModule, new URL("./tables.wasm", import.meta.url)));

async function call(name, ...args) {
  const module = await loadModule();
  const text = module.UTF8ToString(callWithCopies(module, name, args));
  return { status: Number(text.slice(0, 3)), body: text.slice(4) };
}

export const addChampion = loadedOnce(async (game) => {
  const bytes = await readFile(champions[game]);
  const { status, body } = await call("palestra_site_add_champion", game, bytes, bytes.length);
  if (status !== 200) throw new Error(`cannot use ${champions[game]}: ${JSON.parse(body).error}`);
});

/** Takes what `fetch` does, with a path such as `v1/games`. Resolves to the `status` and the `body`. */
export async function answer(target, { method = "GET", headers = {}, body = "" } = {}) {
  const { pathname, search } = new URL(target, "http://localhost");
  if (method === "POST" && pathname === "/v1/tables") {
    const game = (await call("palestra_site_game_of", body)).body;
    if (Object.hasOwn(champions, game)) await addChampion(game); // it also gives the hints
  }
  const [token, key] = [headers["Seat-Token"] ?? "", headers["Idempotency-Key"] ?? ""];
  return call("palestra_site_answer", method, pathname, search, body, token, key);
}

/** Starts the download, which `answer` makes again if it fails. */
export const prepare = () => loadModule().catch(() => {});
