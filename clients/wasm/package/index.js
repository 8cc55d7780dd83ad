// index.d.ts documents all of this.
/** @import * as Api from "./index.js" */
import * as checked from "./arguments.js";
import { Handle, loadLibrary } from "./library.js";

export { PalestraError } from "./error.js";

const nullPointer = 0;
const rulesOrNull = (rules) => (rules === undefined ? nullPointer : checked.json(rules, "rules"));

/** @implements {Api.Player} */
class Player {
  #handle;

  constructor(library, address) {
    this.#handle = new Handle(library, address, "player", "palestra_close");
  }

  act(view, options = {}) {
    return JSON.parse(this.#handle.call("palestra_ask", checked.request({ ...checked.options(options), view })));
  }

  explain(view, options = {}) {
    const { seed, state } = checked.options(options, ["seed", "state"]);
    const question = [checked.json(view, "view"), checked.seedOrRandom(seed)];
    if (state === undefined) return JSON.parse(this.#handle.call("palestra_explain", ...question));
    return JSON.parse(this.#handle.call("palestra_explain_with_state", ...question, checked.text(state, "state")));
  }

  close() {
    this.#handle.close();
  }
}

/** @implements {Api.Match} */
class Match {
  #handle;

  constructor(library, address) {
    this.#handle = new Handle(library, address, "match", "palestra_match_close");
  }

  status() {
    return JSON.parse(this.#handle.call("palestra_match_status"));
  }

  show(seat) {
    return JSON.parse(this.#handle.call("palestra_match_show", checked.seatNumber(seat)));
  }

  view(seat) {
    return JSON.parse(this.#handle.call("palestra_match_view", checked.seatNumber(seat)));
  }

  play(seat, move) {
    this.#handle.call("palestra_match_play", checked.seatNumber(seat), checked.text(move, "move"));
  }

  record() {
    return this.#handle.call("palestra_match_record");
  }

  close() {
    this.#handle.close();
  }
}

/** @type {typeof Api.open} */
export async function open(game, player = "champion", options = {}) {
  const names = [checked.text(game, "game"), checked.text(player, "player")];
  const rules = rulesOrNull(checked.options(options, ["rules"]).rules);
  const library = await loadLibrary();
  if (/^\s*champion\s*(:|$)/i.test(player)) await library.loadChampions(game, rules);
  return new Player(library, library.open("palestra_open", ...names, nullPointer));
}

/** @type {typeof Api.openPolicy} */
export async function openPolicy(bytes, options = {}) {
  const policy = checked.bytes(bytes);
  const { level, style } = checked.options(options, ["level", "style"]);
  const suffix = checked.text([level, style].filter((part) => part !== undefined).join(":"), "level");
  const library = await loadLibrary();
  return new Player(library, library.open("palestra_open_policy", policy, policy.length, suffix || nullPointer));
}

/** @type {typeof Api.deal} */
export async function deal(game, options = {}) {
  const { rules, seed } = checked.options(options, ["rules", "seed"]);
  const setup = [checked.text(game, "game"), rulesOrNull(rules), checked.seedOrRandom(seed)];
  const library = await loadLibrary();
  return new Match(library, library.open("palestra_match_open", ...setup));
}
