#include "seeded_env.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra::python {

SeededEnv::SeededEnv(const Ruleset& ruleset, bool keep_records) : ruleset_(&ruleset), env_(ruleset.make_env(1)) {
  if (keep_records) env_->keep_moves();
}

SeededEnv::SeededEnv(const SeededEnv& other)
    : ruleset_(other.ruleset_),
      env_(ruleset_->copy_env(*other.env_)),
      random_(other.random_),
      dealt_from_(other.dealt_from_),
      actions_(other.actions_) {}

void SeededEnv::deal() {
  dealt_from_ = random_.state();
  actions_.clear();
  const std::uint64_t seed = derive_seed(random_.next(), 0);
  env_->reset(0, seed, derive_seed(seed, 1));
}

void SeededEnv::expect_dealt() const {
  if (!dealt_from_) throw ResetNeeded("no match has begun: call reset() first");
}

SeededEnv::History SeededEnv::history() const {
  return {random_.state(), dealt_from_, actions_, dealt_from_ ? checksum() : 0};
}

void SeededEnv::restore(const History& history, const std::function<void(const Actions&)>& replay) {
  const auto& [state, dealt_from, actions, expected] = history;
  if (dealt_from) {
    constexpr std::string_view cause = "the pickled match plays out differently here, as it may in another version";
    seed(*dealt_from);
    try {
      replay(actions);
    } catch (const std::exception& error) {
      throw std::runtime_error(concat(cause, ": ", error.what()));
    }
    expect(checksum() == expected, cause);
  }
  seed(state);
}

std::uint64_t SeededEnv::checksum() const {
  Batch seen(ruleset_->encoding);
  for (Seat seat = 0; seat < ruleset_->info.seats; ++seat) {
    const Turn turn{.env_id = 0, .seat = seat};
    env_->observe({&turn, 1}, seen);
  }
  std::uint64_t sum = 0;
  for (const std::uint8_t byte : seen.dense.items) sum = derive_seed(sum, byte);
  for (const Feature& feature : seen.sparse.items) sum = derive_seed(derive_seed(sum, feature.index), feature.weight);
  return sum;
}

}  // namespace palestra::python
