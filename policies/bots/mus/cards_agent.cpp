#include "policies/bots/mus/cards_agent.hpp"

#include "policies/bots/mus/pile.hpp"

namespace palestra::mus {
namespace {

constexpr int refills_tried = 30;

double count(const Holding& holding, int lowest, int highest) {
  return static_cast<double>(
      std::ranges::count_if(holding.ranks, [&](int rank) { return rank >= lowest && rank <= highest; }));
}

double grande_strength(const Holding& holding) {
  const bool two_high = holding.ranks[0] == king && holding.ranks[1] >= caballo;
  return 0.15 + 0.25 * count(holding, king, king) + (two_high ? 0.08 : 0);
}

double pares_strength(const Holding& holding) {
  const double rank = static_cast<double>(holding.paired_rank) / king;
  switch (holding.pares) {
    case Pares::par: return 0.25 + 0.35 * rank;
    case Pares::medias: return 0.60 + 0.25 * rank;
    case Pares::duples: return 0.85 + 0.15 * rank;
    default: return 0;
  }
}

double juego_strength(const Holding& holding) {
  constexpr int plain_31 = 8;  // its order, which only the real one exceeds
  return holding.has_juego() ? 1 - 0.11 * (plain_31 - holding.order[Lance::juego]) : 0;
}

Strengths tabulate(const HouseRules& house) {
  Strengths table;
  for (const Holding& holding : Ranking::under(house).holdings()) {
    table.hand_values.push_back(hand_value(holding));
    for (const Lance lance : lances) {
      std::vector<double>& levels = table.levels[lance];
      const auto level = std::ranges::find(levels, strength(holding, lance));
      table.level_of[lance].push_back(static_cast<std::uint8_t>(level - levels.begin()));
      if (level == levels.end()) levels.push_back(strength(holding, lance));
    }
  }
  return table;
}

}  // namespace

double strength(const Holding& holding, Lance lance) {
  switch (lance) {
    case Lance::grande: return std::min(1.0, grande_strength(holding));
    case Lance::chica: return std::min(1.0, 0.10 + 0.25 * count(holding, ace, ace) + 0.06 * count(holding, ace, 4));
    case Lance::pares: return std::min(1.0, pares_strength(holding));
    case Lance::juego: return std::min(1.0, juego_strength(holding));
    default: return std::clamp((holding.total - 20) / 10.0, 0.0, 1.0);
  }
}

double hand_value(const Holding& holding) {
  const auto of = [&](Lance lance) { return strength(holding, lance); };
  return 0.30 * of(Lance::grande) + 0.15 * of(Lance::chica) + 0.30 * of(Lance::pares) +
         (holding.has_juego() ? 0.35 * of(Lance::juego) : 0.05 * of(Lance::punto));
}

const Strengths& Strengths::under(const HouseRules& house) {
  static const std::array tables = {tabulate({.kings = 4}), tabulate({.kings = 8})};
  return tables[house.kings == 8 ? 1 : 0];
}

CardSet heuristic_discard(const View& view) {
  const auto& ranks = view.holding->ranks;
  CardSet unpaired;
  CardSet useless;
  for (int place = 0; place < cards_each; ++place) {
    if (std::ranges::count(ranks, ranks[place]) > 1) continue;
    unpaired = unpaired.with(view.cards.held[place]);
    if (ranks[place] != king) useless = useless.with(view.cards.held[place]);
  }
  if (!useless.empty()) return useless;
  return unpaired.empty() ? CardSet().with(view.cards.held.back()) : unpaired;
}

CardSet simulated_discard(const View& view, CardSet unseen, Random& random) {
  constexpr unsigned discards = (1U << cards_each) - 1;
  const Ranking& ranking = Ranking::under(view.house);
  const std::vector<double>& values = Strengths::under(view.house).hand_values;
  Pile pile(unseen);
  // Every discard is tried against the same draws, so that luck does not choose between them.
  std::array<double, discards> sums{};
  for (int refill = 0; refill < refills_tried; ++refill) {
    const Faces drawn = pile.peek(0, random);
    for (unsigned places = 1; places <= discards; ++places) {
      const auto face = [&](int i) { return (places >> i & 1U) != 0 ? drawn[i] : face_of(view.cards.held[i]); };
      sums[places - 1] += values[ranking.index(face(0), face(1), face(2), face(3))];
    }
  }
  return cards_at(view.cards.held, std::ranges::max_element(sums) - sums.begin() + 1);
}

}  // namespace palestra::mus
