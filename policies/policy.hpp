#pragma once

#include <filesystem>
#include <span>

#include "engine/ruleset.hpp"
#include "policies/network/graph.hpp"
#include "policies/tensor_file.hpp"

namespace palestra {

/// A network's weights, and what they were trained for.
struct Policy {
  static constexpr FileFormat format{"palestra-policy", 1};
  /// What a policy is called inside a run's folder.
  static constexpr std::string_view file_in_run = "policy.safetensors";

  std::string game;
  config::Settings rules;
  int encoder_version = 0;
  std::string vocabulary;
  Graph graph;
  std::int64_t decisions = 0;  ///< Trained on so far.
  std::vector<float> weights;  ///< In the order of `Graph::parameters`.
  std::string written_by;      ///< The version of Palestra that trained it last, if the file says.
  std::string run;             ///< The identifier of the run that trained it last, if the file says.

  static std::string own_version();

  static Policy untrained(const Ruleset& ruleset, const Graph& graph, std::uint64_t seed);

  /// Takes each tensor that the other has too. Their graphs may differ only in their critics' heads.
  void take_weights_from(const Policy& other);

  /// Throws, with the file's name and the cause, unless the file is whole and of a known version.
  static Policy load(const std::filesystem::path& file);
  static Policy parse(std::string_view bytes) { return from_file(TensorFile::parse(bytes, format)); }
  std::string to_bytes() const { return to_file().to_bytes(format); }

  /// For formats that hold a policy and more.
  static Policy from_file(const TensorFile& file);
  TensorFile to_file() const;

  /// For a policy of an outside environment: its spaces, which are enough to answer views. Otherwise null.
  std::shared_ptr<const Ruleset> outside_ruleset() const;

  /// Why this policy cannot play the game, or nothing if it can. One of an outside environment plays any that has the
  /// same spaces.
  std::optional<std::string> misfit(const Ruleset& ruleset) const;

  /// The rules that differ from those it was trained for, in words; empty if none do. Those that its rule
  /// `vary` lists were drawn afresh for each match, and so are familiar at any value. Those under `rewards` change no
  /// match, and are left out.
  std::string unfamiliar_rules(const Ruleset& ruleset) const;
};

}  // namespace palestra
