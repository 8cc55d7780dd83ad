// What went wrong, in the person's language.
import { h } from "./dom.js";
import { knows, language, named, t } from "./words.js";

/** An error whose message is already translated. Its `detail`, if it has one, is in English. */
export class Problem extends Error {
  constructor(message, detail = "") {
    super(message);
    this.detail = detail;
  }
}

/** The codes whose phrase is too general to act on without the server's own words. */
const vague = ["unfamiliar_rules", "bad_rules", "bad_record"];

export class ApiError extends Problem {
  /** `status` is 0 if there was no answer. The rest is the body of the server's error. */
  constructor(status, { error = `HTTP ${status}`, code = "", params = {} } = {}) {
    const { player, key = "", least, most } = params;
    const subject = player ? named("player", player) : knows(`rule.${key}`) ? t(`rule.${key}`) : key;
    const known = knows(`refusal.${code}`);
    super(t(known ? `refusal.${code}` : "error.refused", subject, least, most), !known || vague.includes(code) ? error : "");
    Object.assign(this, { status, code });
  }
}

export const messageOf = (error) => (error instanceof Problem ? error.message : t("error.unexpected"));

/** In another language than English, the detail stays folded until it is asked for. */
export function problemNote(error) {
  const detail = error instanceof Problem ? error.detail : `${error}`;
  return h("div.problem", { role: "alert" }, h("p", {}, messageOf(error)),
    Boolean(detail) && h("details", { open: language() === "en" },
      h("summary", {}, t("error.detail")), h("p", { lang: "en" }, detail)));
}
