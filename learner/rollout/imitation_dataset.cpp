#include "learner/rollout/imitation_dataset.hpp"

#include "core/error.hpp"

namespace palestra {

ImitationDataset::ImitationDataset(const TrainConfig& config, const Catalogue& catalogue)
    : config_(config),
      catalogue_(catalogue),
      file_(config.imitation.records),
      policy_(make_executor(Backend::native, config.play.graph, config.play.encoding,
                            std::vector<float>(config.play.graph.weight_count())),
              config.play.encoding),
      trajectories_(config.play.encoding, 1, config.play.ruleset->seat_teams) {}

Parcel ImitationDataset::collect(const Weights& weights, const std::stop_token& stop) {
  policy_.load(weights.values);
  while (trajectories_.closed() < config_.play.rollout.parcel && !stop.stop_requested())
    add_next_record(weights.version);
  return trajectories_.pack();
}

void ImitationDataset::check_first_record() {
  try {
    while (!found_a_move_) add_next_record(0);
  } catch (const std::runtime_error& error) {
    throw UsageError(concat("cannot use 'imitation.records': ", error.what()));
  }
}

void ImitationDataset::skip_to(std::int64_t line) {
  while (file_.line_number() < line && file_.next_line()) found_a_move_ = true;
}

void ImitationDataset::add_next_record(std::int64_t version) {
  const std::filesystem::path& records = config_.imitation.records;
  const std::string& only = config_.imitation.only;
  const auto line = file_.next_line();
  if (!line) {
    if (!found_a_move_) {
      throw std::runtime_error(concat(records.string(), " holds no moves", only.empty() ? "" : " by " + quote(only)));
    }
    file_ = RecordFile(records);
    found_a_move_ = false;
    return;
  }
  try {
    add_record(Record::parse(*line), version);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat(records.string(), ':', file_.line_number(), ": ", error.what()));
  }
}

void ImitationDataset::add_record(const Record& record, std::int64_t version) {
  const std::size_t first = trajectories_.batch().size();
  Transcript transcript(trajectories_.batch());
  const Ending ending = ruleset_of(record).transcribe(record, transcript);
  add_states(transcript);
  const std::vector<float>& values = policy_.values_of(transcript.rows());
  for (std::size_t row = 0; row < values.size(); ++row) {
    const Turn& turn = transcript.turns()[row];
    if (!is_imitated(record, turn.seat)) continue;
    trajectories_.add(first + row, turn, {.version = version, .value = values[row], .from_teacher = true});
    found_a_move_ = true;
  }
  for (Seat seat = 0; seat < config_.play.ruleset->info.seats; ++seat)
    trajectories_.end(ending.env_id, seat, ending.earned[seat]);
}

void ImitationDataset::add_states(const Transcript& transcript) {
  std::vector<int> last(config_.play.ruleset->info.seats, -1);
  std::vector<int> previous(transcript.turns().size());
  for (int row = 0; row < std::ssize(previous); ++row)
    previous[row] = std::exchange(last[transcript.turns()[row].seat], row);
  const Grid<float> states = policy_.states_along(transcript.rows(), previous);
  Batch& batch = trajectories_.batch();
  batch.states.truncate(batch.size() - previous.size());
  batch.states.add_row(states.items);
}

/// A record is played under its own rules, which must meet a network as the run's do.
const Ruleset& ImitationDataset::ruleset_of(const Record& record) {
  const GameEntry& game = catalogue_.game(record.game);
  if (&game != config_.play.game) {
    throw std::runtime_error(concat("it is a match of ", game.name, ", not ", config_.play.game->name));
  }
  if (!ruleset_ || record.rules != written_rules_) {
    ruleset_ = game.read_rules(config::Reader(record.rules));
    written_rules_ = record.rules;
  }
  const Ruleset& wanted = *config_.play.ruleset;
  if (ruleset_->fingerprint() != wanted.fingerprint() || ruleset_->encoding.vocabulary != wanted.encoding.vocabulary) {
    throw std::runtime_error("its rules give other inputs or actions than the run's");
  }
  return *ruleset_;
}

bool ImitationDataset::is_imitated(const Record& record, Seat seat) const {
  const std::string& only = config_.imitation.only;
  return only.empty() || (seat < std::ssize(record.players) && lower_case(record.players[seat]) == lower_case(only));
}

}  // namespace palestra
