export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

/** All that one seat may know, with the `rules` that differ from the defaults. Each game's page has its keys. */
export type View = { readonly [key: string]: Json | undefined };
/** A game's options, such as `{ players: 4 }` or `{ rule_set: "ladder" }`. */
export type Rules = { readonly [option: string]: Json | undefined };
/** A whole number from 0 to 2^63 - 1. From 2^53 on, only a `bigint` is exact. */
export type Seed = number | bigint;
/** A name, or a number from 0 to 1. Only a policy has levels and styles. */
export type Level = "easy" | "normal" | "hard" | "expert" | "adaptive" | number;
export type Style = "bold" | "cautious" | "bluffer" | "none";

/** What the level `adaptive` knows of one person. Keep the last that was answered. */
export interface Adaptation {
  level: number;
  matches: number;
  /** When a match ends, add the person's result. */
  results: ("win" | "loss" | "draw")[];
}

export interface ActOptions {
  /** The same view and seed give the same move. Without one, it is drawn. */
  seed?: Seed;
  level?: Level;
  style?: Style;
  /** For a recurrent policy: `""` at a seat's first decision, and then that of its last answer. */
  state?: string;
  adaptation?: Partial<Adaptation>;
}

/** What `POST /v1/act` answers. */
export interface Answer {
  move: string;
  player: string;
  state?: string;
  adaptation?: Adaptation;
  /** In an outside environment, the move as its action. */
  action?: Json;
  [key: string]: unknown;
}

/** The move, and the player's reasons for it. They give its cards away. */
export interface Explanation {
  move: string;
  value?: number;
  probabilities?: { move: string; probability: number; value?: number; struck?: boolean }[];
  [key: string]: unknown;
}

/** It remembers nothing of the views that it is given, and stays usable after any `PalestraError`. */
export interface Player {
  act(view: View, options?: ActOptions): Answer;
  explain(view: View, options?: Pick<ActOptions, "seed" | "state">): Explanation;
  /** Frees its memory now, rather than when it is collected. */
  close(): void;
}

export interface Status {
  game: string;
  seats: number;
  /** By seat. */
  teams: number[];
  /** The seats that may move now. */
  due: number[];
  over: boolean;
  /** A team. It is null until the end, and after a draw. */
  winner: number | null;
}

/** What one seat may know, as a hosted table shows it. */
export interface Shown {
  your_turn: boolean;
  legal: string[];
  view: View;
  /** What to draw. */
  scene: { [key: string]: Json };
}

/** Deals and referees. Nothing moves until it is told to, even if a move is forced. */
export interface Match {
  status(): Status;
  show(seat: number): Shown;
  /** Only the view, ready for `Player.act`. */
  view(seat: number): View;
  /** A move that the seat may not make throws, and changes nothing. */
  play(seat: number, move: string): void;
  /** The match so far, with every seat's secrets: a line of JSON for `palestra replay` or `palestra review`. */
  record(): string;
  /** Frees its memory now, rather than when it is collected. */
  close(): void;
}

/**
 * `player` is `champion` or a bot, and may carry a level and a style, as in `champion:hard:bold`. A game may have a
 * champion for each of its variants. All are fetched, or with `rules` only the one that plays those.
 */
export function open(game: string, player?: string, options?: { rules?: Rules }): Promise<Player>;

/** From the contents of a policy file, which says what game it plays. */
export function openPolicy(
  bytes: ArrayBuffer | ArrayBufferView,
  options?: { level?: Level; style?: Style },
): Promise<Player>;

/** A seed deals the same cards as it does at the server's tables. Without one, it is drawn. */
export function deal(game: string, options?: { rules?: Rules; seed?: Seed }): Promise<Match>;

/** The statuses of palestra.h, and `unavailable` for a file of this package that could not be loaded. */
export type ErrorCode =
  | "bad_argument"
  | "unknown_name"
  | "bad_policy"
  | "bad_json"
  | "bad_rules"
  | "unfamiliar_rules"
  | "bad_view"
  | "bad_state"
  | "illegal_move"
  | "failed"
  | "unavailable";

/** Its message is the server's. */
export class PalestraError extends Error {
  constructor(code: ErrorCode, message: string, options?: ErrorOptions);
  readonly code: ErrorCode;
}
