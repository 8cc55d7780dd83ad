// Whole serial runs, checked against what is known to be best.
#include <nlohmann/json.hpp>

#include "engine/poker/exact.hpp"
#include "engine/vector_env_of.hpp"
#include "learner/run/run.hpp"
#include "policies/network/compute.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

Policy trained(const TrainConfig& config) {
  compute_with_threads(1);
  const ScratchFolder scratch;
  const RunFolder folder(scratch / "run");
  Run run(config, folder);
  RolloutWorker rollout(config.play, run.worker_seed());
  ExperienceQueue queue(config.ppo);
  while (!run.finished()) {
    queue.add(rollout.collect(run.setup()));
    if (const auto batch = queue.take(run.report().version)) run.train(*batch);
  }
  return run.policy();
}

poker::Strategy strategy_of(const Policy& policy, const poker::Rules& rules) {
  const Encoding encoding = poker::Poker::encoding(rules);
  const std::vector<poker::View> views = information_states(rules);
  Batch rows(encoding);
  for (const poker::View& view : views) add_observation<poker::Leduc>(view, rows);
  const auto flat = PolicyPlayer(portable_executor(policy.graph, encoding, policy.weights), encoding)
                        .choice_probabilities(rows.view());
  std::vector<poker::Probabilities> probabilities;
  for (std::size_t i = 0; i < flat.size(); i += 3) probabilities.push_back({flat[i], flat[i + 1], flat[i + 2]});
  return poker::tabulated(views, probabilities);
}

TEST(Learning, AgainstAFixedKuhnPlayerItFindsTheBestResponseFromBothSeats) {
  const auto& rules = poker::kuhn_rules;
  const poker::Strategy learnt = strategy_of(trained(config_of("kuhn", R"(
    decisions = 200_000
    pool.share = 0
    opponents = {players = ["random"], share = 1}
    ppo = {entropy = 0, learning_rate = [3e-3, 1e-3]}
  )")),
                                             rules);
  EXPECT_NEAR(expected_value(rules, learnt, poker::uniform_strategy),
              best_response_value(rules, 0, poker::uniform_strategy), 0.01);
  EXPECT_NEAR(-expected_value(rules, poker::uniform_strategy, learnt),
              best_response_value(rules, 1, poker::uniform_strategy), 0.01);
}

TEST(Learning, TheKuhnPresetComesCloseToAnEquilibrium) {
  config::Settings preset = config::load_toml(source_file("config/kuhn.toml"));
  const Policy policy = trained(TrainConfig::read(preset, test_catalogue()));
  // Uniform play is exploitable by 11/24 = 0.458.
  EXPECT_LT(exploitability(poker::kuhn_rules, strategy_of(policy, poker::kuhn_rules)), 0.03);
}

TEST(Learning, FourSeatsLearnATwoStageActionFromSparseInputs) {
  const TrainConfig config = config_of("darts", "precision = 'auto'\ndecisions = 60_000\nppo.learning_rate = 3e-3");
  const Ruleset& ruleset = *config.play.ruleset;
  const Policy policy = trained(config);
  PolicyPlayer player(portable_executor(policy.graph, ruleset.encoding, policy.weights), ruleset.encoding);
  const auto passer = Contestant{.bot = "passer"}.make_bot(*config.play.game);
  // A seat throws in 5/8 of the rounds; untrained, it hits one time in six.
  EXPECT_GT(play_match(ruleset, player, *passer, {.games = 2000})->mean_return, 0.95 * darts::rounds * 0.625);
}

/// What it gains in a match on `random`, of the six that it could.
double gain_in_a_hunt(const std::string& toml) {
  const TrainConfig config = config_of("hunt", "precision = 'auto'\ndecisions = 60_000\npool.share = 0\n" + toml + R"(
    ppo = {learning_rate = [1e-2, 1e-3], epochs = 2, gamma = 0, entropy = 0}
  )");
  const Ruleset& ruleset = *config.play.ruleset;
  const Policy policy = trained(config);
  PolicyPlayer player(portable_executor(policy.graph, ruleset.encoding, policy.weights), ruleset.encoding);
  return play_match(ruleset, player, *Contestant{.bot = "random"}.make_bot(*config.play.game), {.games = 400})
      ->mean_return;
}

TEST(Learning, APointerFindsTheLargestOfASet) { EXPECT_GT(gain_in_a_hunt("network.attention.width = 16"), 4.5); }

TEST(Learning, AMapFindsTheLargestOnABoard) { EXPECT_GT(gain_in_a_hunt("rules.shape = 'board'"), 4); }

TEST(Learning, OnlyAGruRemembersItsLastTurn) {
  const std::string late = "rules.late = true\nnetwork.entities = 'mlp'\n";
  EXPECT_GT(gain_in_a_hunt(late + "network.core = 'gru'"), 4);
  EXPECT_LT(gain_in_a_hunt(late), 1.5);
}

}  // namespace
}  // namespace palestra::test
