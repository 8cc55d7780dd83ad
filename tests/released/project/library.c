/* ABI 1 of the C library. Takes the path of a Kuhn policy, and prints a status and a reply for each call. */
#include <palestra.h>
#include <stdio.h>

_Static_assert(PALESTRA_ABI_VERSION == 1, "the ABI's version");
_Static_assert(PALESTRA_REPLY_SIZE >= 4096 && PALESTRA_MAX_VIEW_SIZE >= 1048576, "the sizes");
_Static_assert(PALESTRA_OK == 0 && PALESTRA_BAD_ARGUMENT == 1 && PALESTRA_UNKNOWN_NAME == 2 &&
                   PALESTRA_BAD_POLICY == 3 && PALESTRA_BAD_JSON == 4 && PALESTRA_BAD_RULES == 5 &&
                   PALESTRA_UNFAMILIAR_RULES == 6 && PALESTRA_BAD_VIEW == 7 && PALESTRA_REPLY_TOO_LONG == 8 &&
                   PALESTRA_FAILED == 9,
               "the statuses");

/* Declaring a function again with another type is an error. */
int32_t palestra_abi_version(void);
int32_t palestra_open(const char*, const char*, const char*, palestra_player**, char*, size_t);
int32_t palestra_open_policy(const void*, size_t, const char*, palestra_player**, char*, size_t);
int32_t palestra_act(const palestra_player*, const char*, uint64_t, char*, size_t);
int32_t palestra_explain(const palestra_player*, const char*, uint64_t, char*, size_t);
void palestra_close(palestra_player*);

static char reply[4096];
static char policy[1 << 16];

static void show(const char* call, palestra_status status) { printf("%s\t%d\t%s\n", call, (int)status, reply); }

int main(int argc, char** argv) {
  const char* view = "{\"rules\": {\"target\": 30}, \"seat\": 1, \"mano\": 0, \"scores\": [3, 7],"
                     " \"hand\": [\"6b\", \"5b\", \"2o\"], \"moves\": [\"0:4c\"]}";
  FILE* file = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (file == NULL || palestra_abi_version() != 1) return 1;
  const size_t size = fread(policy, 1, sizeof policy, file);
  fclose(file);

  palestra_player* player;
  show("open", palestra_open("truco", "champion", "hard", &player, reply, sizeof reply));
  show("act", palestra_act(player, view, 7, reply, sizeof reply));
  show("no view", palestra_act(player, NULL, 7, reply, sizeof reply));
  show("bad JSON", palestra_act(player, "{", 7, reply, sizeof reply));
  show("bad rules", palestra_act(player, "{\"rules\": {\"target\": 99}}", 7, reply, sizeof reply));
  show("bad view", palestra_act(player, "{}", 7, reply, sizeof reply));
  show("short reply", palestra_act(player, view, 7, reply, 1));
  palestra_close(player);

  show("unknown name", palestra_open("truco", "nobody", NULL, &player, reply, sizeof reply));
  show("bad policy", palestra_open_policy(policy, size / 2, NULL, &player, reply, sizeof reply));
  show("open policy", palestra_open_policy(policy, size, NULL, &player, reply, sizeof reply));
  show("explain", palestra_explain(player, "{\"seat\": 0, \"card\": \"K\", \"moves\": []}", 7, reply, sizeof reply));
  palestra_close(player);
  return 0;
}
