#include "learner/options.hpp"

#include "core/error.hpp"
#include "core/log.hpp"
#include "core/parse.hpp"
#include "learner/league/league.hpp"
#include "learner/outside_defaults.hpp"
#include "learner/rollout/zero_sum.hpp"
#include "policies/contestant_sampling.hpp"
#include "policies/growth.hpp"

namespace palestra {
namespace {

constexpr config::Range fraction{0, 1};
constexpr config::Range interval{1, 1e9};
constexpr double rounding = 1e-9;
constexpr int usual_sequence = 16;

/// One number holds throughout; two are the first and last values.
void read_schedule(config::Reader& reader, std::string_view key, Schedule& schedule, config::Range range) {
  std::vector<double> ends = {schedule.first, schedule.last};
  reader.read(key, ends, range, {1, 2});
  schedule = {ends.front(), ends.back()};
}

void read_duration(config::Reader& reader, std::string_view key, Seconds& duration) {
  std::string text = concat(duration.count(), 's');
  if (const auto given = reader.take(key); given && !std::holds_alternative<std::string>(given->value)) {
    reader.fail(key, concat("must be ", time_examples, ", with its unit"));
  }
  reader.read(key, text);
  const auto time = parse_time(text);
  if (!time) reader.fail(key, concat("must be ", time_examples, ", not ", quote(text)));
  duration = *time;
}

/// A GPU has only one backend.
Backend read_backend(config::Reader of_device, config::Reader of_backend) {
  Backend backend = Backend::native;
  bool cuda = false;
  of_backend.read("backend", backend, {{"native", Backend::native}, {"libtorch", Backend::libtorch}});
  of_device.read("device", cuda, {{"cpu", false}, {"cuda", true}});
  return cuda ? Backend::cuda : backend;
}

Contestant find_player(config::Reader& reader, std::string_view key, const std::string& name, const PlayConfig& play,
                       const Contestant::Fit& fit = Contestant::fitting) {
  try {
    Contestant player =
        Contestant::find(name, *play.game, *play.ruleset, reader.take(key).value_or(config::Setting{}).folder, fit);
    expect_fixed_level(player);
    if (!player.snapshot.empty()) log_info(name, " is ", player.snapshot.string());
    return player;
  } catch (const std::runtime_error& error) {
    reader.fail(key, concat("has a player that cannot play: ", error.what()));
  }
}

std::vector<Contestant> read_players(config::Reader& reader, const PlayConfig& play, Needs needs,
                                     std::vector<std::string> names = {}) {
  reader.read("players", names, {0, 16});
  std::vector<Contestant> players;
  players.reserve(names.size());
  for (const std::string& name : names)
    players.push_back(needs == Needs::none ? Contestant{.name = name} : find_player(reader, "players", name, play));
  return players;
}

/// `play` needs only its game and rules.
std::shared_ptr<const Policy> read_start(config::Reader& reader, const PlayConfig& play, Needs needs) {
  std::string name;
  reader.read("start_from", name);
  if (name.empty() || needs != Needs::all) return nullptr;
  // A variant has an engine of its own, whose inputs are not another's with more at the end.
  const auto fit = [&](const Policy& policy, const Ruleset& ruleset) {
    const bool may_grow = policy.misfit(ruleset) && variant_of(policy, *play.game) == ruleset.info.variant;
    return may_grow ? grown_to_fit(policy, ruleset) : Contestant::fitting(policy, ruleset);
  };
  const Contestant start = find_player(reader, "start_from", name, play, fit);
  if (start.level != expert_level) reader.fail("start_from", "takes a policy's weights, and so cannot have a level");
  if (start.style != Style::none) reader.fail("start_from", "takes a policy's weights, and so cannot have a style");
  if (!start.policy) reader.fail("start_from", "must be a policy; to start from a bot, set 'imitation.teacher'");
  return start.policy;
}

void check_start(const config::Reader& reader, const Policy& start, const PlayConfig& play) {
  Graph graph = start.graph;
  if (play.critic == Critic::action) graph.heads.critic = 0;
  if (const std::string network = graph.unlike(play.graph); !network.empty()) {
    reader.fail("start_from", "has another network: " + network);
  }
}

void refuse_the_other_critics_options(const config::Settings& given, Critic critic) {
  const Critic other = critic == Critic::state ? Critic::action : Critic::state;
  for (const auto& [key, setting] : given) {
    // A printed configuration has every option of the network.
    if (!is_only_for(other, key) || (key == "network.critic" && setting.value == config::Value(std::int64_t{0})))
      continue;
    config::Reader(given).fail(
        key, concat("goes only with ppo.critic = ", other == Critic::state ? "\"state\"" : "\"action\""));
  }
}

/// Only those that are given join the resolved options.
std::vector<float> read_bonus(config::Reader reader, const Encoding& encoding) {
  std::vector<float> bonus(encoding.choice_names.size());
  for (std::size_t choice = 0; choice < bonus.size(); ++choice) {
    const std::string name = lower_case(encoding.choice_names[choice]);
    if (reader.take(name)) reader.read(name, bonus[choice], {-100, 100});
  }
  return bonus;
}

PpoOptions read_ppo(config::Reader reader, Critic critic, const Encoding& encoding) {
  PpoOptions ppo = PpoOptions::defaults_for(critic);
  reader.read("update", ppo.update, {16, 1 << 22});
  reader.read("minibatch", ppo.minibatch, {16, 1 << 18});
  reader.read("epochs", ppo.epochs, {1, 32});
  if (encoding.state > 0) reader.read("sequence", ppo.sequence = usual_sequence, {1, 1024});
  if (encoding.state == 0 && reader.has("sequence")) reader.fail("sequence", "goes only with network.core = \"gru\"");
  reader.read("max_lag", ppo.max_lag, {0, 100});
  reader.read("threads", ppo.threads, {0, 256});
  reader.read("gamma", ppo.gamma, fraction);
  reader.read("lambda", ppo.lambda, fraction);
  reader.read("value_weight", ppo.value_weight, {0, 100});
  reader.read("max_gradient_norm", ppo.max_gradient_norm, {0.001, 1000});
  read_schedule(reader, "learning_rate", ppo.learning_rate, fraction);
  read_schedule(reader, "entropy", ppo.entropy, {0, 100});
  if (encoding.targets > 0) read_schedule(reader, "target_entropy", ppo.target_entropy, {0, 100});
  reader.read("magnet", ppo.magnet, {0, 100});
  if (ppo.magnet > 0 && !encoding.components.empty())
    reader.fail("magnet", "must be 0: this game's actions are vectors");
  reader.read("average_decay", ppo.average_decay, {0, 0.999999});
  if (critic == Critic::state) {
    reader.read("clip", ppo.clip, {0.001, 10});
    reader.read("normalize_advantages", ppo.normalize_advantages);
    reader.read("variety", ppo.variety, {0, 100});
  } else {
    reader.read("momentum", ppo.momentum, {0, 0.999});
    reader.read("magnet_decay", ppo.magnet_decay, {0, 0.999999});
    ppo.bonus = read_bonus(reader.section("bonus"), encoding);
  }
  return ppo;
}

PoolOptions read_pool(config::Reader reader) {
  PoolOptions pool;
  reader.read("share", pool.share, fraction);
  reader.read("every", pool.every, interval);
  reader.read("capacity", pool.capacity, {1, 5000});
  reader.read("resident", pool.resident, {1, 16});
  reader.read("priority", pool.priority, {0, 10});
  return pool;
}

LeagueOptions read_league(config::Reader reader, const PlayConfig& play, Needs needs) {
  LeagueOptions league{.players = read_players(reader, play, needs, {"random"})};
  if (league.players.empty()) reader.fail("players", "needs a player to anchor the ratings");
  for (const Contestant& player : league.players) {
    if (Member::could_be_named(player.name) || std::ranges::count(league.players, player.name, &Contestant::name) > 1) {
      reader.fail("players", concat("would give two players the name ", quote(player.name)));
    }
  }
  reader.read("games", league.games, {0, 1e6});
  reader.read("rivals", league.rivals, {1, 8});
  // Who wins most hands says little in a game that is played for chips, and those here can be measured exactly.
  if (play.game->exploitability && !play.ruleset->layout) {
    league.playoff = 0;
    if (const auto given = reader.take("playoff"); given && given->value != config::Value(std::int64_t{0}))
      reader.fail("playoff",
                  concat("must be 0: ", play.game->name, " is solved exactly, and keeps its latest weights"));
  } else {
    reader.read("playoff", league.playoff, {0, 1e7});
  }
  return league;
}

ExploiterOptions read_exploiters(config::Reader reader, const PpoOptions& of_policy, const PoolOptions& pool) {
  ExploiterOptions exploiters{.ppo = of_policy};
  PpoOptions& ppo = exploiters.ppo;
  ppo.variety = 0;
  ppo.magnet = 0;
  ppo.bonus = {};
  ppo.average_decay = PpoOptions().average_decay;
  ppo.momentum = PpoOptions().momentum;
  ppo.learning_rate = {of_policy.learning_rate.first, of_policy.learning_rate.first / 4};
  ppo.entropy = {0.01, 0.003};
  reader.read("every", exploiters.every, {0, 1e9});
  reader.read("updates", exploiters.updates, interval);
  reader.read("start", exploiters.from_scratch, {{"policy", false}, {"scratch", true}});
  reader.read("share", exploiters.share, fraction);
  read_schedule(reader, "learning_rate", ppo.learning_rate, fraction);
  read_schedule(reader, "entropy", ppo.entropy, {0, 100});
  if (exploiters.share > 0 && exploiters.every == 0) reader.fail("share", "needs an 'exploiters.every' above 0");
  if (exploiters.every > 0 && pool.capacity < 3) {
    reader.fail("every", "needs a 'pool.capacity' of 3, for an exploiter and the newest and strongest snapshots");
  }
  if (exploiters.share + pool.share > 1 + rounding) {
    reader.fail("share", concat("and 'pool.share' (", pool.share, ") must add up to 1 at most"));
  }
  return exploiters;
}

OpponentOptions read_opponents(config::Reader reader, const PlayConfig& play, Needs needs, double shared_out) {
  OpponentOptions opponents{.players = read_players(reader, play, needs)};
  reader.read("share", opponents.share, fraction);
  if (opponents.share > 0 && opponents.players.empty()) reader.fail("share", "needs 'opponents.players'");
  if (opponents.share == 0 && !opponents.players.empty()) reader.fail("players", "needs an 'opponents.share' above 0");
  if (opponents.share + shared_out > 1 + rounding) {
    reader.fail("share", concat("and the pool's and exploiters' shares (", shared_out, ") must add up to 1 at most"));
  }
  return opponents;
}

ImitationOptions read_imitation(config::Reader reader, const PlayConfig& play, Needs needs, CloningOptions& cloning) {
  ImitationOptions imitation;
  std::string teacher;
  std::string records;
  reader.read("teacher", teacher);
  reader.read("records", records);
  reader.read("only", imitation.only);
  try {
    if (!teacher.empty() && needs != Needs::none) imitation.teacher = find_player(reader, "teacher", teacher, play);
  } catch (const UsageError&) {
    if (needs != Needs::opponents) throw;
  }
  if (!records.empty()) imitation.records = parse_path(records, reader.take("records")->folder);
  if (needs == Needs::opponents && !exists(imitation.records)) imitation.records.clear();
  reader.read("until", imitation.until, fraction);
  reader.read("epochs", cloning.epochs, {1, 32});
  reader.read("learning_rate", cloning.learning_rate, fraction);
  if (!teacher.empty() && !records.empty()) {
    reader.fail("records", "cannot go with 'imitation.teacher'; set one of them to \"\"");
  }
  if (!imitation.only.empty() && records.empty()) reader.fail("only", "needs 'imitation.records'");
  return imitation;
}

EvaluationOptions read_evaluation(config::Reader reader, const PlayConfig& play, Needs needs) {
  EvaluationOptions evaluation{.players = read_players(reader, play, needs)};
  reader.read("every", evaluation.every, interval);
  reader.read("games", evaluation.games, {2, 1e7});
  return evaluation;
}

CheckpointOptions read_checkpoint(config::Reader reader) {
  CheckpointOptions checkpoint;
  read_duration(reader, "every", checkpoint.every);
  reader.read("keep", checkpoint.keep, {2, 1000});
  return checkpoint;
}

void refuse_opponents(const config::Reader& reader, const TrainConfig& train) {
  constexpr std::string_view reason = "must be 0: all of this game's seats are one team";
  if (train.opponents.share > 0) reader.fail("opponents.share", reason);
  if (train.exploiters.every > 0) reader.fail("exploiters.every", reason);
}

}  // namespace

bool is_only_for(Critic critic, std::string_view key) {
  if (critic == Critic::state) {
    return key == "network.critic" || key == "ppo.clip" || key == "ppo.normalize_advantages" || key == "ppo.variety";
  }
  return key == "rollout.explore" || key == "ppo.momentum" || key == "ppo.magnet_decay" ||
         key.starts_with("ppo.bonus.");
}

std::optional<std::string> chooser_of(std::string_view key) {
  if (key.starts_with("network.conv.")) return "network.images";
  if (key.starts_with("network.attention.")) return "network.entities";
  return key == "ppo.sequence" ? std::optional("network.core") : std::nullopt;
}

config::Settings layers_of(const Graph& graph, const config::Settings& given) {
  config::Settings layers;
  for (const auto& [key, setting] : graph.options()) {
    const auto chooser = chooser_of("network." + key);
    if (chooser ? !given.contains(*chooser) : key == "images" || key == "entities" || key == "core")
      layers["network." + key] = setting;
  }
  return layers;
}

Critic read_critic(const config::Reader& reader) {
  Critic critic = Critic::state;
  reader.section("ppo").read("critic", critic, {{"state", Critic::state}, {"action", Critic::action}});
  return critic;
}

PpoOptions PpoOptions::defaults_for(Critic critic) {
  if (critic == Critic::state) return {};
  return {.critic = critic,
          .update = 4096,
          .minibatch = 1024,
          .max_lag = 32,
          .lambda = 0.8,
          .value_weight = 0.03,
          .max_gradient_norm = 1,
          .normalize_advantages = false,
          .learning_rate = {1.5e-3, 5e-5},
          .entropy = {0.012, 0.004},
          .target_entropy = {0.004, 0.001},
          .magnet = 0.04,
          .average_decay = 0.996,
          .momentum = 0};
}

const GameEntry& PlayConfig::read_game(config::Reader reader, const Catalogue& catalogue) {
  std::string game;
  reader.require("game");
  reader.read("game", game);
  if (OutsideName::parse(game)) return catalogue.game(game);
  if (const auto names = catalogue.names(); std::ranges::find(names, lower_case(game)) == names.end()) {
    reader.fail("game", concat("must be one of ", join(names), ", not ", quote(game),
                               ". Or name an environment, such as gymnasium:CartPole-v1"));
  }
  return catalogue.game(game);
}

PlayConfig PlayConfig::read(const config::Reader& reader, const Catalogue& catalogue) {
  PlayConfig play{.game = &read_game(reader, catalogue)};
  play.ruleset = play.game->read_rules(reader.section("rules"));
  play.critic = read_critic(reader);
  play.graph = Graph::read(reader.section("network"), play.ruleset->encoding);
  play.encoding = play.ruleset->encoding;
  play.encoding.state = play.graph.state_size();
  play.encoding.revealed = play.graph.heads.critic > 0;
  play.graph.heads.scaled_value = play.ruleset->layout && play.critic == Critic::state;
  config::Reader rollout = reader.section("rollout");
  if (play.critic == Critic::action) {
    if (!play.encoding.components.empty())
      reader.fail("ppo.critic", "must be \"state\": this game's actions are vectors");
    play.encoding.traced = play.graph.heads.advantages = true;
    play.rollout = {.games = 128, .parcel = 2048};
    double explore = 0.05;
    rollout.read("explore", explore, fraction);
    play.rollout.explore = static_cast<float>(explore);
  }
  rollout.read("games", play.rollout.games, {1, 1 << 14});
  rollout.read("parcel", play.rollout.parcel, {1, 1 << 15});
  rollout.read("guard", play.rollout.guard);
  play.rollout.backend = read_backend(rollout, rollout);
  config::Reader(reader).read("precision", play.precision,
                              {{"auto", Precision::fastest}, {"float32", Precision::float32}});
  play.settings = reader.resolved();
  return play;
}

TrainConfig TrainConfig::read(const config::Settings& given, const Catalogue& catalogue, Needs needs) {
  config::Reader reader(given);
  const GameEntry* game = &PlayConfig::read_game(reader, catalogue);
  const auto ruleset = game->read_rules(reader.section("rules"));
  if (OutsideName::parse(game->name)) reader.underlay(outside_defaults(*ruleset, given));
  // Read apart, since workers get the options that are resolved by the end of `PlayConfig::read`.
  config::Reader of_start(given);
  const auto start = read_start(of_start, {game, ruleset}, needs);
  if (start) reader.underlay(layers_of(start->graph, given));
  TrainConfig train{.play = PlayConfig::read(reader, catalogue), .start_from = start};
  refuse_the_other_critics_options(given, train.play.critic);
  if (train.play.critic == Critic::action && !is_zero_sum(*train.play.game, *train.play.ruleset)) {
    reader.fail("ppo.critic", needs_zero_sum);
  }
  reader.read("seed", train.seed, {0, 0x1p63});
  read_start(reader, train.play, Needs::none);
  if (start) check_start(reader, *start, train.play);
  reader.read("worker_share", train.worker_share, fraction);
  reader.read("decisions", train.length.decisions, {0, 1e15});
  read_duration(reader, "time", train.length.time);
  train.ppo = read_ppo(reader.section("ppo"), train.play.critic, train.play.encoding);
  train.ppo.backend = read_backend(reader, reader.section("ppo"));
  train.pool = read_pool(reader.section("pool"));
  train.league = read_league(reader.section("league"), train.play, needs);
  train.exploiters = read_exploiters(reader.section("exploiters"), train.ppo, train.pool);
  train.opponents =
      read_opponents(reader.section("opponents"), train.play, needs, train.pool.share + train.exploiters.share);
  train.imitation = read_imitation(reader.section("imitation"), train.play, needs, train.ppo.imitation);
  train.evaluation = read_evaluation(reader.section("evaluation"), train.play, needs);
  train.checkpoint = read_checkpoint(reader.section("checkpoint"));
  reader.finish();
  if (train.play.ruleset->team_count() == 1) refuse_opponents(reader, train);
  if (train.play.ruleset->layout && !train.imitation.records.empty()) {
    reader.fail("imitation.records", "cannot be used: an outside environment has no records");
  }
  if (train.length.decisions == 0 && train.length.time == Seconds(0)) {
    reader.fail("decisions", "or 'time' must be above 0, to give the run a length");
  }
  train.settings = reader.resolved();
  return train;
}

}  // namespace palestra
