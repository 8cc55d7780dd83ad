#include "learner/checkpoint.hpp"

#include <nlohmann/json.hpp>

#include "config/text.hpp"
#include "config/toml.hpp"

namespace palestra {
namespace {

/// Beside the policy's own tensors, each of these is one flat tensor.
constexpr std::array flat_tensors = {std::pair("training.weights", &PpoState::weights),
                                     std::pair("training.first_moments", &PpoState::first_moments),
                                     std::pair("training.second_moments", &PpoState::second_moments)};

void read_state(const Json& state, Checkpoint& checkpoint) {
  const auto count = [&](std::string_view key) { return as_integer(member(state, key), key, 0, INT64_MAX / 2); };
  const auto generator = [&](std::string_view key) { return Random(state.at("generators").at(key)); };
  checkpoint.run_id = state.at("run_id");
  checkpoint.progress = std::clamp(state.at("progress").get<double>(), 0.0, 1.0);
  checkpoint.ppo.updates = count("updates");
  checkpoint.ppo.steps = count("optimizer_steps");
  checkpoint.ppo.random = generator("shuffle");
  checkpoint.pool = {state.at("pool").get<std::vector<std::int64_t>>(), generator("pool")};
  checkpoint.worker_seeds = generator("workers");
}

}  // namespace

Checkpoint Checkpoint::fresh(const TrainConfig& config) {
  Random seeds(config.seed);
  Policy policy = Policy::untrained(*config.play.ruleset, config.play.architecture, seeds.next());
  if (config.start_from) policy.weights = config.start_from->weights;
  return {.run_id = checksum(to_toml(config.settings)),
          .policy = policy,
          .ppo = PpoState::starting_from(policy.weights, seeds.next()),
          .pool = {.random = Random(seeds.next())},
          .worker_seeds = Random(seeds.next())};
}

Checkpoint Checkpoint::parse(std::string_view bytes) {
  const TensorFile file = TensorFile::parse(bytes, format);
  Checkpoint checkpoint{.policy = Policy::from_file(file)};
  checkpoint.ppo.average = checkpoint.policy.weights;
  for (const auto& [name, values] : flat_tensors) {
    const auto stored = file.tensors.find(name);
    if (stored == file.tensors.end() || stored->second.values.size() != checkpoint.policy.weights.size()) {
      throw std::runtime_error(concat("the tensor ", quote(name), " is missing or has the wrong shape"));
    }
    checkpoint.ppo.*values = stored->second.values;
  }
  try {
    read_state(parse_json(file.text("state")), checkpoint);
  } catch (const Json::exception& error) {
    throw std::runtime_error(concat("its state is invalid: ", error.what()));
  }
  return checkpoint;
}

std::string Checkpoint::to_bytes() const {
  TensorFile file = policy.to_file();
  for (const auto& [name, values] : flat_tensors) file.tensors[name] = {{std::ssize(ppo.*values)}, ppo.*values};
  const Json generators = {
      {"shuffle", ppo.random.state()}, {"pool", pool.random.state()}, {"workers", worker_seeds.state()}};
  const Json state = {{"run_id", run_id},       {"progress", progress},
                      {"updates", ppo.updates}, {"optimizer_steps", ppo.steps},
                      {"pool", pool.members},   {"generators", generators}};
  file.metadata["state"] = state.dump();
  return file.to_bytes(format);
}

}  // namespace palestra
