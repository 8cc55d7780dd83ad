#include "server/requests.hpp"

#include "core/error.hpp"

namespace palestra::server {
namespace {

std::optional<std::int64_t> read_seed(const Json& object) try {
  return optional_count(object, "seed");
} catch (const std::runtime_error& error) {
  throw RequestError(422, "out_of_range", error.what(), {{"key", "seed"}, {"least", 0}, {"most", INT64_MAX}});
}

SeatChoice read_seat(const Json& seat) {
  check_keys(seat, "a seat", {"person", "invite", "player", "level", "style", "adaptation"});
  const bool is_human = seat.contains("person") || seat.contains("invite");
  expect(is_human ? seat.size() == 1 : seat.contains("player"),
         "a seat has a 'person' or else a 'player', or is only {\"invite\": true}");
  expect(!seat.contains("invite") || seat["invite"] == true, "'invite' must be true");
  if (!is_human) return {.player = PlayerChoice::read(seat)};
  return {.person = optional_text(seat, "person").value_or(""), .invited = seat.contains("invite")};
}

}  // namespace

OpenTable read_open_table(const Json& object) {
  OpenTable table{as_text(member(object, "game"), "game"), optional_member(object, "rules"), read_seed(object)};
  expect(member(object, "seats").is_array(), "'seats' must be a list");
  for (const Json& seat : object["seats"]) table.seats.push_back(read_seat(seat));
  if (const Json& hints = optional_member(object, "hints"); !hints.is_null()) {
    expect(hints.is_boolean(), "'hints' must be true or false");
    table.hints = hints.get<bool>();
  }
  return table;
}

Json write_seats(const OpenTable& table) {
  Json seats;
  for (const auto& [person, player, invited] : table.seats) {
    if (player) {
      seats.push_back(player->write());
    } else {
      seats.push_back(invited ? Json{{"invite", true}} : Json{{"person", person}});
    }
  }
  return seats;
}

std::string checked_name(std::string_view name, std::string_view key) {
  if (trim(name).size() <= max_name_bytes) return std::string(trim(name));
  throw RequestError(422, "name_too_long", concat(quote(key), " may be at most ", max_name_bytes, " bytes long"),
                     {{"most", max_name_bytes}});
}

}  // namespace palestra::server
