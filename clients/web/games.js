// The games that have a board, and the house rules that the lobby offers for each. The server has their defaults.
import { cardFace } from "./art/cards.js";
import { ClashBoard } from "./boards/clash.js";
import { MusBoard } from "./boards/mus.js";
import { TrucoBoard } from "./boards/truco.js";
import { unitArt } from "./clash/units.js";

const flag = null;
/** Every whole number within the server's limits. */
export const ranged = "ranged";

export const games = {
  truco: {
    Board: TrucoBoard,
    emblem: () => ["7o", "1e", "1b"].map(cardFace),
    options: {
      target: ranged,
      falta: ["leader", "match", "malas_match", "malas_15"],
      envido_first: ["any", "unplayed"],
      flor: flag,
      fold_bonus: flag,
    },
    /** The name of the usual rules, the others that the server may list, and the rule that chooses among them. */
    usual: "singles",
    chosenBy: "players",
    variants: {
      pairs: {
        suggested: { senas: true },
        options: {
          target: ranged,
          falta: ["leader", "match", "malas_match", "malas_15"],
          envido_first: ["any", "unplayed"],
          envido_by: ["pies", "any"],
          flor: flag,
          fold_bonus: flag,
          senas: flag,
        },
      },
    },
  },
  mus: {
    Board: MusBoard,
    emblem: () => ["10b", "11e", "12c"].map(cardFace),
    suggested: { senas: true },
    /** Options that are offered only while another is on. */
    needs: { real31_any_figure: "real31" },
    options: {
      target: ranged,
      games_to_win: ranged,
      kings: [8, 4],
      answer_order: ["after_bettor", "from_mano"],
      discard_order: ["from_mano", "from_postre"],
      senas: flag,
      mus_corrido: flag,
      real31: flag,
      real31_any_figure: flag,
      deje: flag,
    },
  },
  clash: {
    Board: ClashBoard,
    emblem: () => [unitArt("archers", false), unitArt("giant", true), unitArt("knight", true)],
    options: {
      match_seconds: [60, 120, 180, 300],
      overtime_seconds: [0, 60, 120],
      hide_enemy_elixir: flag,
      king_wakes_on_crossing: flag,
    },
    usual: "arena1",
    chosenBy: "rule_set",
    variants: {
      ladder: { rival: "strategist", options: { "match.play_delay_seconds": [0, 1.1] } },
    },
  },
};
