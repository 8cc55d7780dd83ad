#include "engine/vector_env.hpp"

#include "core/text.hpp"

namespace palestra {

void VectorEnv::reset(int env_id, std::uint64_t seed, std::uint64_t players_seed) {
  EnvState& dealt = states_[env_id];
  dealt.live = true;
  dealt.seed = seed;
  dealt.moves.clear();
  seed_players(env_id, players_seed);
  for (Seat seat = 0; seat < spec_->info.seats; ++seat) {
    states({env_id, seat}).player.clear();
    states({env_id, seat}).pupil.clear();
  }
  in_env(env_id, [&] { start(env_id, seed); });
}

void VectorEnv::seed_players(int env_id, std::uint64_t players_seed) {
  Random seeds(players_seed);
  for (Seat seat = 0; seat < spec_->info.seats; ++seat) random({env_id, seat}) = Random(seeds.next());
}

void VectorEnv::record_move(int env_id, Seat seat, std::string move) {
  if (!move.empty()) states_[env_id].moves.push_back({seat, std::move(move)});
}

void VectorEnv::rethrow_with_seed(int env_id, const std::exception& error) const {
  throw std::runtime_error(concat(error.what(), " (in the game with seed ", seed(env_id), ')'));
}

}  // namespace palestra
