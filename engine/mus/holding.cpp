#include "engine/mus/holding.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace palestra::mus {
namespace {

using Ranks = std::array<std::uint8_t, cards_each>;
using Faces = std::array<int, cards_each>;

/// Compares as the digits do, from the first. Each is below 16.
std::uint16_t in_turn(int first, int second, int third, int fourth) {
  return static_cast<std::uint16_t>(first << 12 | second << 8 | third << 4 | fourth);
}

Pares pares_of(const Ranks& ranks) {
  const auto [a, b, c, d] = ranks;
  if (a == b && c == d) return Pares::duples;
  if (a == c || b == d) return Pares::medias;
  return a == b || b == c || c == d ? Pares::par : Pares::none;
}

std::uint16_t pares_order(const Holding& holding) {
  const int low_pair = holding.pares == Pares::duples ? holding.ranks.back() : 0;
  return in_turn(0, static_cast<int>(holding.pares), holding.paired_rank, low_pair);
}

bool is_real31(const Ranks& ranks, const HouseRules& house) {
  const bool figure_counts = house.real31_any_figure ? ranks[0] >= sota : ranks[0] == sota;
  return house.real31 && figure_counts && ranks[1] == 7 && ranks[3] == 7;
}

std::uint16_t juego_order(const Holding& holding, const HouseRules& house) {
  constexpr std::array worst_first = {33, 34, 35, 36, 37, 40, 32, 31};
  if (!holding.has_juego()) return 0;
  if (is_real31(holding.ranks, house)) return worst_first.size() + 1;
  return std::ranges::find(worst_first, holding.total) - worst_first.begin() + 1;
}

Sign sign_for_pares(const Holding& holding) {
  const auto by_rank = [&](Sign kings, Sign aces, Sign others) {
    if (holding.paired_rank == king) return kings;
    return holding.paired_rank == ace ? aces : others;
  };
  switch (holding.pares) {
    case Pares::duples: return Sign::duples;
    case Pares::medias: return by_rank(Sign::medias_reyes, Sign::medias_ases, Sign::medias);
    case Pares::par: return by_rank(Sign::dos_reyes, Sign::dos_ases, Sign::pares);
    default: return Sign::none;
  }
}

Sign sign_for_total(const Holding& holding) {
  if (holding.total > least_juego) return Sign::juego;
  if (holding.total == least_juego) return Sign::treinta_y_una;
  if (holding.total == 30) return Sign::treinta;
  if (holding.total == 29) return Sign::veintinueve;
  return holding.has_pares() ? Sign::none : Sign::ciego;
}

/// All but the percentiles.
Holding appraise(const Faces& held, const HouseRules& house) {
  Holding holding{};
  for (int i = 0; i < cards_each; ++i) holding.ranks[i] = rank_of(static_cast<Card>(held[i] * suits), house.kings);
  std::ranges::sort(holding.ranks, std::greater());
  for (const int rank : holding.ranks) holding.total += std::min(rank, sota);
  holding.pares = pares_of(holding.ranks);
  if (holding.has_pares()) holding.paired_rank = *std::ranges::adjacent_find(holding.ranks);
  holding.signs = {sign_for_pares(holding), sign_for_total(holding)};
  holding.traits = trait_of(holding.signs.pares) | trait_of(holding.signs.total) |
                   (holding.has_pares() ? pares_trait : 0) | (holding.has_juego() ? juego_trait : 0);

  const auto [a, b, c, d] = holding.ranks;
  constexpr int above_all = king + 1;
  holding.order[Lance::grande] = in_turn(a, b, c, d);
  holding.order[Lance::chica] = in_turn(above_all - d, above_all - c, above_all - b, above_all - a);
  holding.order[Lance::pares] = pares_order(holding);
  holding.order[Lance::juego] = juego_order(holding, house);
  holding.order[Lance::punto] = holding.has_juego() ? 0 : holding.total;
  return holding;
}

/// The ways to deal these faces one card after another.
int ways_to_deal(const Faces& held) {
  std::array<int, faces> taken{};
  int ways = 1;
  for (const int face : held) ways *= suits - taken[face]++;
  return ways;
}

void set_percentiles(Lance lance, std::span<Holding> holdings, std::span<const int> ways) {
  struct Place {
    double equal = 0;
    double below = 0;
  };
  std::map<int, Place> by_order;
  for (std::size_t i = 0; i < holdings.size(); ++i) by_order[holdings[i].order[lance]].equal += ways[i];
  by_order.erase(0);
  double all = 0;
  for (auto& [order, place] : by_order) place.below = std::exchange(all, all + place.equal);
  for (Holding& holding : holdings) {
    if (holding.order[lance] == 0) continue;
    const auto [equal, below] = by_order[holding.order[lance]];
    holding.percentile[lance] = static_cast<std::uint8_t>(1 + 255 * (below + equal / 2) / all);
    holding.tie_margin[lance] = static_cast<std::uint8_t>(255 * equal / 2 / all);
  }
}

}  // namespace

Ranking::Ranking(const HouseRules& house) {
  std::vector<int> ways;
  for (int code = 0; code < faces * faces * faces * faces; ++code) {
    Faces held = {code / (faces * faces * faces), code / (faces * faces) % faces, code / faces % faces, code % faces};
    // Of all the orders of some faces, the rising one comes first.
    if (std::ranges::is_sorted(held)) {
      indices_.push_back(static_cast<std::uint16_t>(holdings_.size()));
      holdings_.push_back(appraise(held, house));
      ways.push_back(0);
    } else {
      std::ranges::sort(held);
      indices_.push_back(static_cast<std::uint16_t>(index(held[0], held[1], held[2], held[3])));
    }
    ways[indices_.back()] += ways_to_deal(held);
  }
  for (const Lance lance : lances) {
    set_percentiles(lance, holdings_, ways);
    set_mean_percentiles(lance, ways);
    std::multimap<int, std::uint16_t> places;
    for (std::uint16_t place = 0; const Holding& holding : holdings_) places.emplace(holding.order[lance], place++);
    for (const auto& [order, place] : places) {
      if (order > 0) by_order_[lance].push_back(place);
    }
  }
}

void Ranking::set_mean_percentiles(Lance lance, std::span<const int> ways) {
  std::array<double, sign_pairs> sums{};
  std::array<double, sign_pairs> deals{};
  for (std::size_t i = 0; i < holdings_.size(); ++i) {
    if (holdings_[i].order[lance] == 0) continue;
    const Signs both = holdings_[i].signs;
    for (const std::size_t made :
         std::set{place_of({}), place_of({.pares = both.pares}), place_of({.total = both.total}), place_of(both)}) {
      sums[made] += static_cast<double>(ways[i]) * holdings_[i].percentile[lance];
      deals[made] += ways[i];
    }
  }
  for (std::size_t made = 0; made < sign_pairs; ++made) {
    if (deals[made] > 0) mean_percentiles_[made][lance] = static_cast<std::uint8_t>(sums[made] / deals[made]);
  }
}

const Ranking& Ranking::under(const HouseRules& house) {
  const auto with_kings = [](int kings) {
    return std::array{Ranking({.kings = kings}), Ranking({.kings = kings, .real31 = true}),
                      Ranking({.kings = kings, .real31 = true, .real31_any_figure = true})};
  };
  static const std::array all = {with_kings(4), with_kings(8)};
  return all[house.kings == 8 ? 1 : 0][house.real31 ? 1 + static_cast<int>(house.real31_any_figure) : 0];
}

}  // namespace palestra::mus
