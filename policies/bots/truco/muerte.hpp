#pragma once

#include <utility>

#include "engine/json.hpp"
#include "engine/truco/pairs/moves.hpp"
#include "policies/bots/truco/muerte_style.hpp"
#include "policies/bots/truco/situation.hpp"

namespace palestra::truco {

/// La Muerte: a rule-based opponent with no memory, who bets by tables of odds.
class Muerte {
 public:
  struct Verdict {
    Move move;
    std::string_view rule;  ///< The key in her data that decided. It lasts as long as she does.
  };

  explicit Muerte(MuerteStyle style) : style_(std::move(style)) {}

  bool guarded() const { return style_.guard; }

  /// By her tables alone. The view's seat must be due.
  Verdict decide(const Situation& now, Random& random) const;
  Verdict decide(const View& view, Random& random) const { return decide(Situation(view), random); }
  Move choose(const View& view, Random& random) const { return decide(view, random).move; }
  /// Adds the `strength` that she bets by, from 0 to 100, its `category`, her `envido`, and the `rule` that decided.
  Move explain(const View& view, Random& random, Json& reasons) const;

  /// In a pair. She makes all her signs if her partner is looking and no rival is, and otherwise none.
  pairs::AnyMove choose(const pairs::View& view, Random& random) const;
  pairs::AnyMove explain(const pairs::View& view, Random& random, Json& reasons) const;

  /// The weighted sum of the ranks of up to three cards.
  int strength(MoveSet cards) const;

 private:
  std::optional<Verdict> open_envido(const Situation& now, Random& random) const;
  std::optional<Verdict> call_truco(const Situation& now, Random& random) const;
  std::optional<Verdict> fold(const Situation& now, Random& random) const;
  Verdict play_card(const Situation& now) const;
  Verdict answer_envido(const Situation& now, Random& random) const;
  Verdict answer_flor(const Situation& now) const;
  Verdict answer_truco(const Situation& now, Random& random) const;
  Verdict press_sure_win(const Situation& now) const;
  void give_reasons(const Situation& now, std::string_view rule, Json& reasons) const;
  int betting_strength(const Situation& now, bool with_partner = true) const;

  MuerteStyle style_;
};

}  // namespace palestra::truco
