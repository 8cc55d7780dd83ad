#include "policies/bots/mus/profesional.hpp"

#include "policies/game_entry.hpp"

namespace palestra::mus {
namespace {

/// For each game of a finished match. Only showdowns are read, so nothing is learnt that the table did not see.
std::vector<std::vector<Deed>> deeds_by_game(const Record& record) {
  config::Reader reader(record.rules);
  const Rules rules = Rules::read(reader);
  std::vector<std::vector<Deed>> games(1);
  int hands_read = 0;
  const auto read_showdown = [&](const Mus& game) {
    if (game.hands_finished() == std::exchange(hands_read, game.hands_finished())) return;
    add_deeds(*game.showdown(), game.view(0).house.target, games.back());
    if (game.showdown()->ended_game && !game.winner()) games.emplace_back();
  };
  read_showdown(
      replay<Mus>(rules, record, [&](const Mus& game, Seat /*seat*/, const Move& /*move*/) { read_showdown(game); }));
  return games;
}

}  // namespace

Recall Profesional::recall_at(int env_id) const {
  Recall recall{.critique = &profiles_->critique};
  const auto sitting = sittings_.find(env_id);
  if (sitting == sittings_.end()) return recall;
  for (Seat seat = 0; const std::string& name : sitting->second.names) {
    const auto known = profiles_->players.find(name);
    recall.models[seat++] = known == profiles_->players.end() ? nullptr : &known->second;
  }
  return recall;
}

void Profesional::play(VectorEnv& env, std::span<const Turn> turns) {
  dynamic_cast<VectorEnvOf<Mus>&>(env).play_each(turns, [&](const View& view, const Turn& turn) {
    const auto sitting = sittings_.find(turn.env_id);
    if (view.hand.phase() != Phase::betting) return guard_move<Mus>(view, orchestrator_.choose(view, env.random(turn)));
    const Deliberation deliberation = orchestrator_.deliberate(view, recall_at(turn.env_id), env.random(turn));
    if (sitting != sittings_.end()) sitting->second.forecasts[turn.seat].push_back(deliberation.forecast);
    return guard_move<Mus>(view, deliberation.ruling.choice().move);
  });
}

Json Profesional::explain(const VectorEnv& env, const Turn& turn) const {
  return explain_turn<Mus>(env, turn, [&](const View& view, Random& random, Json* reasons) {
    return guard_move<Mus>(view, orchestrator_.explain(view, random, *reasons, recall_at(turn.env_id)), reasons);
  });
}

void Profesional::answer(std::span<Question> questions) const {
  answer_each<Mus>(questions, [&](const View& view, Random& random, Json* reasons) {
    const Move move =
        reasons != nullptr ? orchestrator_.explain(view, random, *reasons) : orchestrator_.choose(view, random);
    return guard_move<Mus>(view, move, reasons);
  });
}

std::unique_ptr<Player> Profesional::twin() {
  auto other = std::make_unique<Profesional>(remembers_);
  other->profiles_ = profiles_;
  return other;
}

void Profesional::begin_game(int env_id, std::span<const std::string> names) {
  names = names.first(std::min<std::size_t>(names.size(), seats));
  if (remembers_) sittings_[env_id] = {.names = {names.begin(), names.end()}};
}

void Profesional::end_game(int env_id, const Record& record) {
  const auto sitting = sittings_.extract(env_id);
  if (sitting.empty()) return;
  const auto games = deeds_by_game(record);
  for (const std::vector<Deed>& deeds : games) study_players(sitting.mapped(), deeds);
  criticise_self(sitting.mapped(), games);
}

void Profesional::study_players(const Sitting& sitting, std::span<const Deed> deeds) {
  std::map<std::string, std::vector<Deed>> by_name;
  // An órdago can end a game before a seat's first turn, and that seat has played the game too.
  for (const std::string& name : sitting.names) by_name.try_emplace(name);
  for (const Deed& deed : deeds) {
    if (deed.seat < std::ssize(sitting.names)) by_name[sitting.names[deed.seat]].push_back(deed);
  }
  by_name.erase("");
  for (const auto& [name, own_deeds] : by_name) profiles_->players[name].add_game(own_deeds);
}

void Profesional::criticise_self(const Sitting& sitting, std::span<const std::vector<Deed>> games) {
  for (const Seat seat : everybody) {
    std::vector<Deed> bets;
    for (const std::vector<Deed>& deeds : games) {
      std::ranges::copy_if(deeds, std::back_inserter(bets),
                           [&](const Deed& deed) { return deed.seat == seat && deed.in_betting(); });
    }
    const std::vector<double>& forecasts = sitting.forecasts[seat];
    if (forecasts.size() != bets.size()) continue;  // somebody else played the seat, for part of the match at least
    for (std::size_t i = 0; i < bets.size(); ++i) profiles_->critique.add(forecasts[i], bets[i]);
  }
}

}  // namespace palestra::mus
