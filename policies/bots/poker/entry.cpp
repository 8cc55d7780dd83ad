#include "policies/bots/poker/entry.hpp"

#include "engine/poker/poker.hpp"
#include "policies/game_entry.hpp"

namespace palestra {

GameEntry kuhn_entry() { return game_entry<poker::Kuhn>(); }
GameEntry leduc_entry() { return game_entry<poker::Leduc>(); }

}  // namespace palestra
