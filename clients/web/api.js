import { h } from "./dom.js";
import { tab } from "./storage.js";
import { t } from "./words.js";

export class ApiError extends Error {
  /** `status` is 0 if there was no answer. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let backend = { fetch: (path, request) => fetch(path, request), lacks: [] };

/**
 * Puts something else in the server's place, before main.js runs. Its `fetch` gets a relative path, such as v1/games.
 * It `lacks` any of "invitations", "resume", "hints" and "reviews", which the page then does not offer.
 */
export function useBackend(other) {
  backend = { lacks: [], ...other };
}

export const offers = (feature) => !backend.lacks.includes(feature);

let bearer = tab.get("token");

function askForToken() {
  const field = h("input", { type: "password", name: "token", required: true, pattern: "\\s*[!-~]+\\s*" });
  const label = h("label", {}, t(bearer ? "token.wrong" : "token.needed"), field);
  const dialog = h("dialog", {}, h("form", { method: "dialog" }, label, h("button.primary", {}, t("token.send"))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      bearer = field.value.trim();
      tab.set("token", bearer);
      resolve();
    };
  });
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
    throw new ApiError(0, t("error.offline"));
  }
  if (response.ok) return text;
  if (response.status !== 401) throw new ApiError(response.status, reasonIn(text) ?? `HTTP ${response.status}`);
  await askForToken();
  return call(method, path, { body, seatToken, key });
}

function reasonIn(text) {
  try {
    return JSON.parse(text).error;
  } catch {
    return null;
  }
}

const json = async (...request) => JSON.parse(await call(...request));

export const listGames = async () => (await json("GET", "/games")).games;
export const openTable = (request) => json("POST", "/tables", { body: JSON.stringify(request) });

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
    this.path = `/tables/${encodeURIComponent(id)}`;
    this.seatToken = token;
  }

  look(since) {
    return json("GET", since === undefined ? this.path : `${this.path}?since=${since}`, { seatToken: this.seatToken });
  }

  /** Gives a function that sends the move. However often that is called, the move is played once. */
  prepareMove(move, since) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID needs HTTPS
    const body = JSON.stringify({ move, since });
    return () => json("POST", `${this.path}/moves`, { seatToken: this.seatToken, body, key });
  }

  async record() {
    return (await call("GET", `${this.path}/record`, { seatToken: this.seatToken })).trim();
  }

  /** A table that cannot be closed expires by itself. */
  close() {
    return call("DELETE", this.path, { seatToken: this.seatToken }).catch(() => {});
  }
}
