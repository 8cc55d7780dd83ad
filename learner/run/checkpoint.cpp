#include "learner/run/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "config/toml.hpp"
#include "core/error.hpp"

namespace palestra {
namespace {

std::int64_t count_in(const Json& state, std::string_view key) {
  return as_integer(member(state, key), key, 0, INT64_MAX / 2);
}

/// Each network in training has its flat tensors and its part of the state under one name. `average` is the policy's
/// own weights, or else empty.
TrainState read_train_state(const TensorFile& file, const Json& state, const std::string& name,
                            std::vector<float> average, std::size_t size) {
  const Json& counts = state.at(name);
  TrainState train{.average = std::move(average),
                   .updates = count_in(counts, "updates"),
                   .steps = count_in(counts, "optimizer_steps"),
                   .random = Random(counts.at("generator")),
                   .critic_steps = counts.contains("critic_steps") ? count_in(counts, "critic_steps") : 0};
  for (const auto& [part, values] : TrainState::vectors()) {
    const auto stored = file.tensors.find(concat(name, '.', part));
    if (stored != file.tensors.end()) train.*values = stored->second.values;
  }
  train.check(size, train.critic.size(), name);
  return train;
}

void write_train_state(TensorFile& file, Json& state, const std::string& name, const TrainState& train) {
  for (const auto& [part, values] : TrainState::vectors()) {
    if (!(train.*values).empty()) file.tensors[concat(name, '.', part)] = {{std::ssize(train.*values)}, train.*values};
  }
  state[name] = {{"updates", train.updates}, {"optimizer_steps", train.steps}, {"generator", train.random.state()}};
  if (!train.critic.empty()) state[name]["critic_steps"] = train.critic_steps;
}

void read_state(const TensorFile& file, const Json& state, Checkpoint& checkpoint) {
  const std::vector<float>& average = checkpoint.policy.weights;
  checkpoint.run_id = state.at("run_id");
  checkpoint.progress = std::clamp(state.at("progress").get<double>(), 0.0, 1.0);
  checkpoint.version = count_in(state, "version");
  checkpoint.turn_began = state.contains("turn_began") ? count_in(state, "turn_began") : checkpoint.version;
  checkpoint.trained = Seconds(std::max(0.0, state.value("trained_seconds", 0.0)));
  checkpoint.imitated_until = state.value("imitated_until", checkpoint.progress);
  checkpoint.exploiter_decisions = count_in(state, "exploiter_decisions");
  checkpoint.worker_seeds = Random(state.at("worker_seeds"));
  checkpoint.league = League::from_json(state.at("league"));
  checkpoint.training = read_train_state(file, state, "training", average, average.size());
  if (state.contains("exploiter"))
    checkpoint.exploiter = read_train_state(file, state, "exploiter", {}, average.size());
}

}  // namespace

Checkpoint Checkpoint::fresh(const TrainConfig& config) {
  Random seeds(config.seed);
  Policy policy = Policy::untrained(*config.play.ruleset, config.play.graph, seeds.next());
  if (config.start_from) policy.take_weights_from(*config.start_from);
  config::Settings own = config.settings;
  own.erase("time");  // which is one invocation's
  const std::uint64_t run_id = checksum(to_toml(own));
  own.erase("decisions");  // a run that is lengthened gives the same file as one that was that long
  policy.run = concat(std::hex, checksum(to_toml(own)));
  return {.run_id = run_id,
          .policy = policy,
          .training = TrainState::starting_from(policy.weights, seeds.next()),
          .league = {.random = Random(seeds.next())},
          .worker_seeds = Random(seeds.next())};
}

Checkpoint Checkpoint::parse(std::string_view bytes) {
  const TensorFile file = TensorFile::parse(bytes, format);
  Checkpoint checkpoint{.policy = Policy::from_file(file)};
  try {
    read_state(file, parse_json(file.text("state")), checkpoint);
  } catch (const Json::exception& error) {
    throw std::runtime_error(concat("its state is invalid: ", error.what()));
  }
  return checkpoint;
}

std::string Checkpoint::to_bytes() const {
  TensorFile file = policy.to_file();
  Json state = {{"run_id", run_id},
                {"progress", progress},
                {"version", version},
                {"turn_began", turn_began},
                {"imitated_until", imitated_until},
                {"trained_seconds", trained.count()},
                {"exploiter_decisions", exploiter_decisions},
                {"worker_seeds", worker_seeds.state()},
                {"league", league.to_json()}};
  write_train_state(file, state, "training", training);
  file.tensors.erase("training.average");
  if (exploiter) write_train_state(file, state, "exploiter", *exploiter);
  file.metadata["state"] = to_line(state);
  return file.to_bytes(format);
}

}  // namespace palestra
