#include "learner/rollout/rollout_worker.hpp"

#include <bit>
#include <numeric>

#include "core/error.hpp"
#include "learner/rollout/zero_sum.hpp"

namespace palestra {
namespace {

constexpr int most_matches_without_a_choice = 1000;

/// A name is not enough: the file behind it may have changed since a resumed run's matches began.
bool same_player(const Contestant& one, const Contestant& other) {
  if (one.name != other.name || one.bot != other.bot || one.bot_options != other.bot_options) return false;
  return one.policy == other.policy || (one.policy && other.policy && one.policy->weights == other.policy->weights);
}

}  // namespace

RolloutWorker::RolloutWorker(PlayConfig config, std::uint64_t seed, bool resumable)
    : config_(std::move(config)),
      random_(seed),
      actions_(resumable ? config_.rollout.games : 0),
      env_(make_env()),
      learner_(make_executor(config_.rollout.backend, config_.graph, config_.encoding,
                             std::vector<float>(config_.graph.weight_count()), config_.precision),
               config_.encoding, {.guarded = config_.rollout.guard, .explore = config_.rollout.explore}),
      trajectories_(config_.encoding, config_.rollout.games, config_.ruleset->seat_teams) {}

std::unique_ptr<VectorEnv> RolloutWorker::make_env() const {
  const RolloutOptions& options = config_.rollout;
  return actions_.empty() ? config_.ruleset->make_overlapping_env(options.games, options.cpus)
                          : config_.ruleset->make_env(options.games);
}

Parcel RolloutWorker::collect(const RolloutSetup& setup, const std::stop_token& stop) {
  times_ = {};
  Stopwatch stopwatch(&times_);
  follow(setup);
  stopwatch.lap(Phase::wire);
  results_ = {.stats = std::vector<double>(env_->spec().stat_names.size())};
  while (trajectories_.closed() < config_.rollout.parcel && !stop.stop_requested()) {
    play_round(stopwatch);
    const double matches = std::reduce(results_.matches.begin(), results_.matches.end());
    if (trajectories_.batch().size() > 0 || matches < most_matches_without_a_choice) continue;
    throw FatalError(
        concat("no seat had a choice of moves in ", most_matches_without_a_choice, " matches; check the rules"));
  }
  Parcel parcel = trajectories_.pack();
  parcel.results = results_;
  parcel.results.host_restarts = env_->take_restarts();
  stopwatch.lap(Phase::wire);
  return parcel;
}

void RolloutWorker::follow(const RolloutSetup& setup) {
  if (setup.weights->since != since_) abandon_matches();
  since_ = setup.weights->since;
  if (setup.weights != rollout_setup_.weights) learner_.load(setup.weights->values);
  if (setup.mix != rollout_setup_.mix) {
    for (const auto& loaded : opponents_) loaded->opponent.share = 0;
    for (const Opponent& opponent : *setup.mix) {
      const auto known = std::ranges::find_if(opponents_, [&](const auto& loaded) {
        return loaded->opponent.kind == opponent.kind && same_player(loaded->opponent.contestant, opponent.contestant);
      });
      if (known != opponents_.end()) {
        (*known)->opponent.share += opponent.share;
      } else {
        load_opponent(opponent);
      }
    }
  }
  std::erase_if(opponents_, [](const auto& loaded) { return loaded->opponent.share == 0 && loaded.use_count() == 1; });
  rollout_setup_ = setup;
}

void RolloutWorker::load_opponent(const Opponent& opponent) {
  opponents_.push_back(std::make_shared<LoadedOpponent>(LoadedOpponent{
      opponent,
      make_player(opponent.contestant, *config_.game, *config_.ruleset, config_.rollout.backend, config_.precision),
      {}}));
}

void RolloutWorker::abandon_matches() {
  env_ = make_env();
  trajectories_ = TrajectoryBuilder(config_.encoding, config_.rollout.games, config_.ruleset->seat_teams);
  seatings_.clear();
}

void RolloutWorker::play_round(Stopwatch& stopwatch) {
  // Matches open one a round. Opened together, they would stay in step, and a batch would hold only openings
  // or only endings.
  if (std::ssize(seatings_) < env_->size()) {
    seatings_.emplace_back();
    deal(static_cast<int>(seatings_.size()) - 1);
  }
  env_->advance(turns_, endings_);
  ++rounds_;
  if (!env_->departures().empty()) end_departed();
  for (const Ending& ending : endings_) {
    finish(ending);
    deal(ending.env_id);
  }

  share_out_turns();
  stopwatch.lap(Phase::engine);
  Batch& batch = trajectories_.batch();
  const std::size_t first = batch.size();
  const auto& [log_probabilities, values, ratios] = learner_.play(*env_, learner_turns_, batch, stopwatch);
  for (std::size_t i = 0; i < learner_turns_.size(); ++i) {
    trajectories_.add(first + i, learner_turns_[i],
                      {.version = rollout_setup_.weights->version,
                       .log_probability = log_probabilities[i],
                       .value = values[i],
                       .ratio = ratios[i],
                       .simultaneous = i > 0 && learner_turns_[i - 1].env_id == learner_turns_[i].env_id});
  }
  log_actions(learner_turns_, batch.view(first));
  stopwatch.lap(Phase::wire);
  for (const auto& loaded : opponents_) {
    loaded->teaches() ? transcribe(*loaded) : loaded->agent->play(*env_, loaded->turns);
    if (!actions_.empty() && loaded->policy() != nullptr) log_actions(loaded->turns, loaded->policy()->rows());
    loaded->turns.clear();
    stopwatch.lap(Phase::opponents);
  }
}

void RolloutWorker::share_out_turns() {
  learner_turns_.clear();
  for (const Turn& turn : turns_) {
    const Seating& seating = seatings_[turn.env_id];
    (seating.network_plays(env_->spec().seat_teams[turn.seat]) ? learner_turns_ : seating.loaded->turns)
        .push_back(turn);
  }
}

void RolloutWorker::log_actions(std::span<const Turn> turns, const BatchView& rows) {
  if (actions_.empty()) return;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    std::vector<std::uint32_t>& log = actions_[turns[i].env_id];
    log.push_back(std::uint32_t{rows.actions[i].target} << 16 | rows.actions[i].choice);
    for (const float component : rows.components[i]) log.push_back(std::bit_cast<std::uint32_t>(component));
  }
}

void RolloutWorker::transcribe(LoadedOpponent& teacher) {
  const std::size_t first = trajectories_.batch().size();
  Transcript transcript(trajectories_.batch());
  env_->transcribe_to(&transcript);
  teacher.agent->play(*env_, teacher.turns);
  env_->transcribe_to(nullptr);
  learner_.add_states(*env_, transcript.turns(), &VectorEnv::RecurrentStates::pupil, trajectories_.batch());
  for (std::size_t i = 0; const float value : learner_.values_of(transcript.rows())) {
    trajectories_.add(first + i, transcript.turns()[i],
                      {.version = rollout_setup_.weights->version, .value = value, .from_teacher = true});
    ++i;
  }
  if (!transcript.turns().empty()) learner_.keep_states(*env_, transcript.turns(), &VectorEnv::RecurrentStates::pupil);
}

void RolloutWorker::end_departed() {
  std::vector<Turn> truncated;
  for (const auto& [turn, was_truncated] : env_->departures()) {
    if (!seatings_[turn.env_id].learns(env_->spec().seat_teams[turn.seat])) continue;
    if (was_truncated) {
      truncated.push_back(turn);
    } else if (!config_.encoding.traced) {  // a trace goes on through the other seats
      trajectories_.end(turn.env_id, turn.seat, turn.earned);
    }
  }
  Batch rows(config_.encoding);
  for (const Turn& turn : truncated) {
    using States = VectorEnv::RecurrentStates;
    const bool plays = seatings_[turn.env_id].network_plays(env_->spec().seat_teams[turn.seat]);
    env_->observe({&turn, 1}, rows);
    learner_.add_states(*env_, {&turn, 1}, plays ? &States::player : &States::pupil, rows);
  }
  for (auto turn = truncated.begin(); const float value : learner_.values_of(rows.view())) {
    trajectories_.end(turn->env_id, turn->seat, turn->earned, value);
    ++turn;
  }
}

void RolloutWorker::finish(const Ending& ending) {
  if (ending.dropped) {
    ++results_.dropped;
    return trajectories_.drop(ending.env_id);
  }
  const Seating& seating = seatings_[ending.env_id];
  const OpponentKind rival = seating.loaded ? seating.loaded->opponent.kind : OpponentKind::self;
  const EnvSpec& spec = env_->spec();
  expect(!config_.encoding.traced || is_zero_sum(ending, spec), "'ppo.critic' ", needs_zero_sum);
  for (Seat seat = 0; seat < spec.info.seats; ++seat) {
    if (!seating.learns(spec.seat_teams[seat])) continue;
    trajectories_.end(ending.env_id, seat, ending.earned[seat]);
    if (rival == OpponentKind::target) continue;  // the statistics are the policy's
    env_->add_stats(ending.env_id, seat, results_.stats);
    ++results_.seats;
    results_.returns += ending.earned[seat];
  }
  ++results_.matches[static_cast<std::size_t>(rival)];
  results_.points[static_cast<std::size_t>(rival)] += spec.points(ending, seating.learners);
}

void RolloutWorker::deal(int env_id) {
  seatings_[env_id] = {};
  double point = random_.uniform();
  for (const auto& loaded : opponents_) {
    point -= loaded->opponent.share;
    if (point >= 0) continue;
    seatings_[env_id] = {loaded, loaded->teaches() ? 0 : random_.below(env_->spec().team_count())};
    break;
  }
  seatings_[env_id].dealt_in = rounds_;
  if (!actions_.empty()) actions_[env_id].clear();
  start_match(env_id, derive_seed(random_.next(), 0));
}

void RolloutWorker::start_match(int env_id, std::uint64_t seed) { env_->reset(env_id, seed, derive_seed(seed, 1)); }

}  // namespace palestra
