#include "policies/bots/mus/signing.hpp"

namespace palestra::mus {
namespace {

constexpr std::array most_telling_first = {Sign::duples,      Sign::treinta_y_una, Sign::medias_reyes, Sign::dos_reyes,
                                           Sign::medias_ases, Sign::medias,        Sign::juego,        Sign::dos_ases,
                                           Sign::pares,       Sign::treinta,       Sign::veintinueve,  Sign::ciego};

bool may_tell_partner(const View& view) {
  return view.signs.by(view.seat).empty() && view.watchers().contains(partner_of(view.seat));
}

}  // namespace

Sign careless_sign(const View& view, Random& random) {
  if (!may_tell_partner(view) || !random.chance(0.5)) return Sign::none;
  const auto [pares, total] = view.holding->signs;
  if (pares == Sign::none) return total;
  return total == Sign::none || random.chance(0.5) ? pares : total;
}

Sign sign_to_partner(const View& view, bool discreet) {
  if (!may_tell_partner(view) || (discreet && view.watchers() != SeatSet::only(partner_of(view.seat)))) {
    return Sign::none;
  }
  return *std::ranges::find_if(most_telling_first, [&](Sign sign) { return view.holding->signs.contains(sign); });
}

}  // namespace palestra::mus
