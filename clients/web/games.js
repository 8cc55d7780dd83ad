// The games that have a board, and the house rules that the lobby offers for each. The server has their defaults.
import { cardFace } from "./art/cards.js";
import { ClashBoard } from "./boards/clash.js";
import { MusBoard } from "./boards/mus.js";
import { TrucoBoard } from "./boards/truco.js";
import { unitArt } from "./clash/units.js";

const flag = null;

export const games = {
  truco: {
    Board: TrucoBoard,
    emblem: () => ["7o", "1e", "1b"].map(cardFace),
    options: {
      target: [15, 30],
      falta: ["leader", "match", "malas_match", "malas_15"],
      envido_first: ["any", "unplayed"],
      flor: flag,
      fold_bonus: flag,
    },
  },
  mus: {
    Board: MusBoard,
    emblem: () => ["10b", "11e", "12c"].map(cardFace),
    suggested: { senas: true },
    options: {
      target: [20, 30, 40, 50, 60],
      games_to_win: [1, 2, 3],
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
    /** The name of the usual rules, and the others that the server may list. */
    usual: "arena1",
    variants: {
      ladder: { rival: "strategist", options: { "match.play_delay_seconds": [0, 1.1] } },
    },
  },
};
