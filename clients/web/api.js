// Every call to the server.
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { ApiError } from "./problems.js";
import { tab } from "./storage.js";
import { t } from "./words.js";

let backend = { fetch: (path, request) => fetch(path, request), lacks: [], failure: "offline" };

/**
 * Puts something else in the server's place, before main.js runs. Its `fetch` gets a relative path, such as v1/games.
 * It `lacks` any of "invitations", "resume", "hints" and "reviews", which the page then does not offer.
 */
export function useBackend(other) {
  backend = { lacks: [], failure: "not_loaded", ...other };
}

export const offers = (feature) => !backend.lacks.includes(feature);

let bearer = tab.get("token");

async function askForToken() {
  const field = h("input", { type: "password", name: "token", required: true, pattern: "\\s*[!-~]+\\s*" });
  const label = h("label", {}, t(bearer ? "token.wrong" : "token.needed"), field);
  await showDialog("token", "Palestra", label, h("button.primary", {}, t("token.send")));
  bearer = field.value.trim();
  tab.set("token", bearer);
}

/** The text of the answer. Bodies are text too, because a record's seed may be too large for a JavaScript number. */
async function call(method, path, { body, seatToken, key } = {}) {
  const headers = { ...(body && { "Content-Type": "application/json" }) };
  if (bearer) headers.Authorization = `Bearer ${bearer}`;
  if (seatToken) headers["Seat-Token"] = seatToken;
  if (key) headers["Idempotency-Key"] = key;
  let response, text;
  try {
    response = await backend.fetch(`v1${path}`, { method, headers, body });
    text = await response.text();
  } catch {
    throw new ApiError(0, { code: backend.failure });
  }
  if (response.ok) return text;
  if (response.status !== 401) throw new ApiError(response.status, errorIn(text));
  await askForToken();
  return call(method, path, { body, seatToken, key });
}

/** A proxy's error page is not JSON. */
function errorIn(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

const json = async (...request) => JSON.parse(await call(...request));
const tablePath = (id) => `/tables/${encodeURIComponent(id)}`;

/** Marks a request, so that the server acts on it once however often it is sent. randomUUID would need HTTPS. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const listGames = async () => (await json("GET", "/games")).games;
export const openTable = (request) => json("POST", "/tables", { body: JSON.stringify(request) });
export const joinTable = ({ id, invitation, key }, person) =>
  json("POST", `${tablePath(id)}/join`, { body: JSON.stringify({ invitation, person }), key });

/** Every step of a record, which is a line of JSON, with the scenes of all seats. */
export async function replay(record) {
  const steps = [];
  for (let since = 0; ; ) {
    const page = await json("POST", "/replay", { body: `{"since":${since},"record":${record}}` });
    steps.push(...page.steps);
    if (!page.more) return steps;
    since = page.next;
  }
}

/** One seat at a hosted table. */
export class Seat {
  constructor({ id, token }) {
    this.path = tablePath(id);
    this.seatToken = token;
  }

  #json(method, route, more) {
    return json(method, this.path + route, { seatToken: this.seatToken, ...more });
  }

  look(since) {
    return this.#json("GET", since === undefined ? "" : `?since=${since}`);
  }

  /** Gives a function that sends the move. However often that is called, the move is played once. */
  prepareMove(move, since) {
    const request = { body: JSON.stringify({ move, since }), key: newKey() };
    return () => this.#json("POST", "/moves", request);
  }

  hint() {
    return this.#json("GET", "/hint");
  }

  review() {
    return this.#json("GET", "/review");
  }

  rematch() {
    return this.#json("POST", "/rematch");
  }

  async record() {
    return (await call("GET", `${this.path}/record`, { seatToken: this.seatToken })).trim();
  }

  /** A table that cannot be closed expires by itself. */
  close() {
    return call("DELETE", this.path, { seatToken: this.seatToken }).catch(() => {});
  }
}
