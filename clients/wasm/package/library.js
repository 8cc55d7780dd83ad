// The C library of palestra.h, with its replies as values and its statuses as exceptions.
import { champions } from "./champions.js";
import { PalestraError } from "./error.js";
import { loadedOnce, readFile } from "./files.js";
import { allocate, callWithCopies, instantiate } from "./memory.js";
import createModule from "./palestra.js";

const replyTooLong = 8;
/** @type {Record<number, import("./index.js").ErrorCode>} */
const codes = {
  1: "bad_argument",
  2: "unknown_name",
  3: "bad_policy",
  4: "bad_json",
  5: "bad_rules",
  6: "unfamiliar_rules",
  7: "bad_view",
  10: "bad_state",
  11: "illegal_move",
};

class Library {
  #module;
  #capacity = 1 << 16;
  #reply;
  #opened;

  constructor(module) {
    this.#module = module;
    this.#reply = allocate(module, this.#capacity);
    this.#opened = allocate(module, 4);
  }

  /** For a function that ends in `reply, capacity`. Returns the reply. */
  call(name, ...args) {
    for (;;) {
      const status = callWithCopies(this.#module, name, [...args, this.#reply, this.#capacity]);
      const reply = this.#module.UTF8ToString(this.#reply);
      if (status === 0) return reply;
      if (status !== replyTooLong) throw new PalestraError(codes[status] ?? "failed", reply);
      const larger = allocate(this.#module, this.#capacity * 4);
      this.#module._free(this.#reply);
      this.#reply = larger;
      this.#capacity *= 4;
    }
  }

  /** For one that opens a player or a match. Returns its address. */
  open(name, ...args) {
    this.call(name, ...args, this.#opened);
    return this.#module.HEAPU32[this.#opened / 4];
  }

  close(name, address) {
    callWithCopies(this.#module, name, [address]);
  }

  #addChampion = loadedOnce(async (name) => {
    const bytes = await readFile(champions[name]);
    this.call("palestra_add_champion", name, bytes, bytes.length);
  });

  /** Those of all the game's variants, or with `rules` the one that plays them. */
  async loadChampions(game, rules) {
    const names = JSON.parse(this.call("palestra_missing_champions", game, rules));
    await Promise.all(names.filter((name) => Object.hasOwn(champions, name)).map(this.#addChampion));
  }
}

/** All players and matches of a thread share one module. */
export const loadLibrary = loadedOnce(
  async () => new Library(await instantiate(createModule, new URL("./palestra.wasm", import.meta.url))),
);

/** @type {FinalizationRegistry<() => void>} */
const unclosed = new FinalizationRegistry((close) => close());

const closer = (library, name, address) => () => library.close(name, address);

/** Owns an object of the C library. */
export class Handle {
  #library;
  #address;
  #close;
  #kind;

  constructor(library, address, kind, closeFunction) {
    this.#library = library;
    this.#address = address;
    this.#kind = kind;
    this.#close = closer(library, closeFunction, address); // a closure made here would keep `this` alive
    unclosed.register(this, this.#close, this);
  }

  call(name, ...args) {
    if (!this.#address) throw new PalestraError("bad_argument", `the ${this.#kind} is closed`);
    return this.#library.call(name, this.#address, ...args);
  }

  close() {
    if (unclosed.unregister(this)) this.#close();
    this.#address = 0;
  }
}
