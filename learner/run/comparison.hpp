#pragma once

#include "learner/evaluation/statistics.hpp"
#include "learner/evaluation/tournament.hpp"
#include "learner/run/run_summary.hpp"

namespace palestra {

/// Runs of one game and one set of rules, side by side.
struct Comparison {
  /// What ranks the variants.
  enum class Measure : std::uint8_t {
    none,
    exploitability,  ///< Of the final policy; the lower the better.
    elo,             ///< Of the final policy, among these runs.
    mean_return,     ///< Over the last tenth of training.
  };

  /// Runs that differ only in their seeds.
  struct Variant {
    std::vector<std::size_t> runs;
    /// As TOML, for each of `differing`. It is "unknown" where a run did not record it, and "unset" where it has none.
    std::vector<std::string> values;
    std::optional<Estimate> score;
  };

  std::vector<RunSummary> runs;
  std::vector<std::string> differing;  ///< Options, and "program" where only that tells two runs apart.
  std::vector<Variant> variants;       ///< The best first.
  std::optional<Tournament> tournament;
  Measure measure = Measure::none;
  std::vector<std::optional<double>> scores;  ///< By run.

  /// On every CPU. Throws `UsageError`, saying how they differ, for runs of other games or rules.
  static Comparison of(const std::vector<std::filesystem::path>& folders, const Catalogue& catalogue);

  /// Those of the runs' matches, less what only training uses. An outside environment must be in the catalogue.
  std::shared_ptr<const Ruleset> ruleset(const Catalogue& catalogue) const;
  /// The final policies, named by their folders.
  std::vector<Contestant> players() const;

  /// Where it is quick, adds the curve "exploitability" of each run's snapshots.
  void measure_snapshots(const GameEntry& game, const Ruleset& ruleset);
  /// Scores the runs, and puts the variants in order.
  void rank(bool is_judged_by_returns,
            const std::function<std::optional<double>(const Contestant&)>& exploitability = {});

  /// The mean of a figure of the variant's runs, of which those with one seed count as one. Nothing if none has it.
  std::optional<Estimate> over_seeds(const Variant& variant,
                                     const std::function<std::optional<double>(std::size_t)>& figure) const;

  /// A curve's mean over the variant's runs, at each moment that its longest has. One that has finished stays at its
  /// last value, and any other counts only as far as it has come.
  std::vector<std::pair<double, Estimate>> mean_curve(const Variant& variant, const std::string& name,
                                                      double HistoryPoint::* axis) const;
};

/// Whether a rule of a compiled-in game changes only what training sees.
bool is_rule_for_training(std::string_view key);

}  // namespace palestra
