/* Palestra's opponents, inside your own program: open a player, give it a view, get a move.
 *
 * No function throws, opens a file or keeps a pointer that it was given. Text is UTF-8 and ends in a zero byte.
 * A function writes its answer to `reply` or, if it fails, a message that names the cause, cut short to `capacity`.
 * Within one ABI version, functions and statuses are only ever added. */
#ifndef PALESTRA_H
#define PALESTRA_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PALESTRA_ABI_VERSION 1
/* A `capacity` that holds any answer of the built-in games, and the useful part of any message. */
#define PALESTRA_REPLY_SIZE 4096
/* A `state_capacity` that holds any policy's recurrent state. */
#define PALESTRA_STATE_SIZE 8209
/* A `capacity` that holds any answer of palestra_ask for the built-in games. */
#define PALESTRA_ANSWER_SIZE 16384
#define PALESTRA_MAX_VIEW_SIZE 1048576

typedef int32_t palestra_status;
enum {
  PALESTRA_OK = 0,
  PALESTRA_BAD_ARGUMENT = 1, /* A null pointer, a view past the largest size, or a request's value of the wrong kind. */
  PALESTRA_UNKNOWN_NAME = 2, /* Of a game, a player, a level or a style. */
  PALESTRA_BAD_POLICY = 3,   /* The bytes are not a whole policy that this version can play. */
  PALESTRA_BAD_JSON = 4,
  PALESTRA_BAD_RULES = 5,
  PALESTRA_UNFAMILIAR_RULES = 6, /* The policy was not trained for them. */
  PALESTRA_BAD_VIEW = 7,         /* No match could have produced it, or its seat is not due to move. */
  PALESTRA_REPLY_TOO_LONG = 8,
  PALESTRA_FAILED = 9, /* Anything else, such as a lack of memory. */
  PALESTRA_BAD_STATE = 10, /* A recurrent state is missing, damaged or another policy's, or an adaptation is invalid. */
  PALESTRA_ILLEGAL_MOVE = 11
};

/* It remembers nothing of the views that it is given, and any number of threads may ask it at once. */
typedef struct palestra_player palestra_player;

/* The PALESTRA_ABI_VERSION that the library was built with. */
int32_t palestra_abi_version(void);

/* `name` is "champion" or one of the game's bots. `level` is "easy", "normal", "hard", "expert", a number from 0 to 1
 * such as "0.35", "adaptive" (for palestra_ask), or null. A style may follow either after a colon, or stand for the
 * level: "champion:bold", "hard:bluffer", "cautious". Only a policy has levels and styles. On failure `*player` is
 * null. Here `reply` may be null, with a `capacity` of 0. */
palestra_status palestra_open(const char* game, const char* name, const char* level,
                              palestra_player** player, char* reply, size_t capacity);

/* Likewise, from the contents of a policy file, which says what game it plays. If that is a Gymnasium, PettingZoo or
 * OpenSpiel environment, a view is {"observation": ..., "mask": ..., "agent": ...}, and a move is the action in JSON. */
palestra_status palestra_open_policy(const void* bytes, size_t size, const char* level,
                                     palestra_player** player, char* reply, size_t capacity);

/* Replies with a move, such as "5b", for a view in JSON. The same view and seed give the same move, so take a new seed
 * for each question. */
palestra_status palestra_act(const palestra_player* player, const char* view, uint64_t seed, char* reply,
                             size_t capacity);

/* Replies with a JSON object: the "move" that palestra_act gives, and the player's reasons. They give its cards away. */
palestra_status palestra_explain(const palestra_player* player, const char* view, uint64_t seed,
                                 char* reply, size_t capacity);

/* The same two for any player, and the only ones for a policy with a recurrent state (network.core = "gru"). Keep a
 * `state` for each seat that it plays, and set it to "" when a match starts. It is text, which a move that succeeds
 * replaces. */
palestra_status palestra_act_with_state(const palestra_player* player, const char* view, uint64_t seed,
                                        char* state, size_t state_capacity, char* reply, size_t capacity);
palestra_status palestra_explain_with_state(const palestra_player* player, const char* view, uint64_t seed,
                                            const char* state, char* reply, size_t capacity);

/* The server's POST /v1/act, less "game" and "player". `request` is a JSON object with a "view" and, optionally, a
 * "seed" (without one, it draws its own), "level", "style", "state" and "adaptation". The reply is the JSON object that
 * the server answers with: the "move", the "player", and the "state" and "adaptation" to send with the next request. */
palestra_status palestra_ask(const palestra_player* player, const char* request, char* reply, size_t capacity);

/* No other thread may be using the player. Null is allowed. */
void palestra_close(palestra_player* player);

/* A match that the library deals and referees. One thread at a time may use it. Seats count from 0. A reply may need
 * more than PALESTRA_REPLY_SIZE: PALESTRA_REPLY_TOO_LONG changes nothing, and its message is "the reply needs N bytes". */
typedef struct palestra_match palestra_match;

/* `rules` is a JSON object of the game's options, or null for the defaults. The seed decides every deal, so keep it from
 * the people who play. On failure `*match` is null. */
palestra_status palestra_match_open(const char* game, const char* rules, uint64_t seed,
                                    palestra_match** match, char* reply, size_t capacity);

/* Replies with a JSON object: the "game", its number of "seats", their "teams", the seats that are "due" to move, "over",
 * and the "winner", which is a team, or null for a draw or before the end. */
palestra_status palestra_match_status(const palestra_match* match, char* reply, size_t capacity);

/* Replies with all that a seat may know, as a JSON object: "your_turn", the "legal" moves, the "view", and the "scene"
 * to draw. */
palestra_status palestra_match_show(const palestra_match* match, int32_t seat, char* reply, size_t capacity);

/* Replies with that view alone. It holds the rules, and goes to a player as it is. */
palestra_status palestra_match_view(const palestra_match* match, int32_t seat, char* reply, size_t capacity);

/* Plays a move of a seat that is due, even if it is the only legal one. PALESTRA_ILLEGAL_MOVE changes nothing. */
palestra_status palestra_match_play(palestra_match* match, int32_t seat, const char* move, char* reply,
                                    size_t capacity);

/* Replies with the record of the match so far, as one line. It gives every seat's cards away. */
palestra_status palestra_match_record(const palestra_match* match, char* reply, size_t capacity);

/* Null is allowed. */
void palestra_match_close(palestra_match* match);

#ifdef __cplusplus
}
#endif

#endif
