import { h } from "./dom.js";
import { games } from "./games.js";
import { Problem } from "./problems.js";
import { t } from "./words.js";

const largestFile = 16 << 20;

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function entry(text, line) {
  const record = parsed(text);
  if (typeof record?.game !== "string") throw new Problem(t("record.garbage", line));
  const game = record.game.trim().toLowerCase();
  if (!Object.hasOwn(games, game)) throw new Problem(t("record.no_board", line, game.slice(0, 40)));
  return { text, line, game, names: Array.isArray(record.players) ? record.players.map(String) : [] };
}

/** A file's records, each with its `text`, `line`, `game` and players' `names`. Throws on a line that is none. */
export async function readRecords(file) {
  if (file.size > largestFile) throw new Problem(t("record.too_large", largestFile >> 20));
  const whole = (await file.text()).trim();
  if (!whole) throw new Problem(t("record.empty"));
  if (parsed(whole)) return [entry(whole.replace(/\s*[\r\n]\s*/g, " "), 1)]; // one record may be spread over lines
  const lines = (await file.text()).split(/\r\n?|\n/).map((line) => line.trim());
  return lines.flatMap((text, index) => (text ? [entry(text, index + 1)] : []));
}

export function saveRecord(game, text) {
  const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/jsonl" }));
  h("a", { href, download: `${game}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
