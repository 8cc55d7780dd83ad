// Ties a game to its bots:
//
//     GameEntry entry = game_entry<Truco>();
//     add_bot<Truco>(entry, "bully", [](config::Reader&) { return Bully{}; });
//     catalogue.add(entry);
#pragma once

#include "engine/ruleset_of.hpp"
#include "policies/catalogue.hpp"

namespace palestra {

/// A scripted player: a function of the view, and of the generator that it is handed.
template <class B, class G>
concept Bot = requires(B bot, const G::View& view, Random& random) {
  { bot.choose(view, random) } -> std::same_as<typename G::Move>;
};

/// A bot that can also choose aloud: it makes the same move from the same draws, and adds its reasons to an object.
template <class B, class G>
concept ExplainingBot = requires(const B bot, const G::View& view, Random& random, Json& reasons) {
  { bot.explain(view, random, reasons) } -> std::same_as<typename G::Move>;
};

/// A bot whose `guarded()` is false makes its own moves, even where the game has a guard.
template <class B>
bool is_guarded(const B& bot) {
  if constexpr (requires { bot.guarded(); }) return bot.guarded();
  return true;
}

/// A bot's move, or what the guard puts in its place. The reasons, if any are wanted, then name the struck move.
template <Game G>
G::Move guard_move(const typename G::View& view, const typename G::Move& move, Json* reasons = nullptr) {
  const std::optional<typename G::Move> instead = instead_of<G>(view, move);
  if (instead && reasons != nullptr) (*reasons)["guard"] = {{"struck", write_move<G>(view, move)}};
  return instead.value_or(move);
}

/// `Player::explain` for a bot, whose `choose(view, random, reasons)` returns a move.
template <Game G>
Json explain_turn(const VectorEnv& env, const Turn& turn, const auto& choose) {
  const G& game = dynamic_cast<const VectorEnvOf<G>&>(env).game(turn.env_id);
  Random random = env.random(turn);
  Json reasons = Json::object();
  const typename G::Move move = choose(game.view(turn.seat), random, &reasons);
  reasons["move"] = game.spell(turn.seat, move);
  return reasons;
}

/// Likewise `Player::answer`. `choose` gets null for its reasons if none are wanted.
template <Game G>
void answer_each(std::span<Question> questions, const auto& choose) {
  for (Question& question : questions) {
    const auto& view = dynamic_cast<const SeatViewOf<G>&>(*question.view).view();
    question.move = write_move<G>(view, choose(view, question.random, question.reasons));
  }
}

template <Game G, Bot<G> B>
class BotPlayer final : public Player {
 public:
  explicit BotPlayer(B bot) : bot_(std::move(bot)) {}

  void play(VectorEnv& env, std::span<const Turn> turns) override {
    dynamic_cast<VectorEnvOf<G>&>(env).play_each(turns, [&](const G::View& view, const Turn& turn) {
      return checked(view, bot_.choose(view, env.random(turn)));
    });
  }

  Json explain(const VectorEnv& env, const Turn& turn) const override {
    return explain_turn<G>(env, turn, std::bind_front(&BotPlayer::choose_alone, this));
  }

  void answer(std::span<Question> questions) const override {
    answer_each<G>(questions, std::bind_front(&BotPlayer::choose_alone, this));
  }

 private:
  G::Move checked(const G::View& view, const G::Move& move, Json* reasons = nullptr) const {
    return is_guarded(bot_) ? guard_move<G>(view, move, reasons) : move;
  }

  G::Move choose_alone(const G::View& view, Random& random, [[maybe_unused]] Json* reasons) const {
    if constexpr (ExplainingBot<B, G>) {
      if (reasons != nullptr) return checked(view, bot_.explain(view, random, *reasons), reasons);
    }
    return checked(view, B(bot_).choose(view, random), reasons);
  }

  B bot_;
};

/// `make` reads the bot's options, if it has any, and returns the bot.
template <Game G, std::invocable<config::Reader&> Make>
void add_bot(GameEntry& entry, const std::string& name, Make make) {
  entry.bots[name] = [make = std::move(make)](config::Reader& reader) -> std::unique_ptr<Player> {
    return std::make_unique<BotPlayer<G, decltype(make(reader))>>(make(reader));
  };
}

template <Game G>
struct RandomBot {
  static bool guarded() { return false; }
  static G::Move choose(const G::View& view, Random& random) { return G::random_move(view, random); }
};

/// The game, with `random` as its only bot so far.
template <Game G>
GameEntry game_entry() {
  GameEntry entry{std::string(G::info.name), RulesetOf<G>::read, {}};
  entry.variant = G::info.variant;
  add_bot<G>(entry, "random", [](config::Reader& /*reader*/) { return RandomBot<G>{}; });
  return entry;
}

}  // namespace palestra
