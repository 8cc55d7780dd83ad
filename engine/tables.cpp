#include "engine/tables.hpp"

#include "config/text.hpp"

namespace palestra {

void Tables::deal(int table, std::uint64_t seed, std::uint64_t players_seed) {
  Table& dealt = tables_[table];
  dealt.live = true;
  dealt.seed = seed;
  dealt.moves.clear();
  Random seeds(players_seed);
  for (Random& random : dealt.randoms) random = Random(seeds.next());
  at_table(table, [&] { start(table, seed); });
}

void Tables::write_down(int table, Seat seat, std::string move) {
  if (!move.empty()) tables_[table].moves.push_back({seat, std::move(move)});
}

void Tables::blame(int table, const std::exception& error) const {
  throw std::runtime_error(concat(error.what(), " (in the game with seed ", seed(table), ')'));
}

}  // namespace palestra
