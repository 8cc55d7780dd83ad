#include "engine/limits.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"

namespace palestra {
namespace {

void check_size(std::string_view name, int size, int least) {
  expect(size >= least && size <= max_encoding_size, "'", name, "' is ", size, ", and must be from ", least, " to ",
         max_encoding_size);
}

void check_length(std::string_view name, std::size_t length, int wanted) {
  expect(length == 0 || std::cmp_equal(length, wanted), "'", name, "' has ", length, " items, and must have ", wanted,
         " or none");
}

void check_encoding(const Encoding& encoding) {
  check_size("dense", encoding.dense, 0);
  check_size("sparse", encoding.sparse, 0);
  check_size("hidden", encoding.hidden, 0);
  check_size("standing", encoding.standing, 0);
  check_size("choices", encoding.choices, 1);
  const bool takes_targets = std::ranges::any_of(encoding.targeted, [](std::uint8_t flag) { return flag != 0; });
  check_size("targets", encoding.targets, takes_targets ? 1 : 0);
  check_length("targeted", encoding.targeted.size(), encoding.choices);
  check_length("target_regions", encoding.target_regions.size(), encoding.targets);
  check_length("initial_logits", encoding.initial_logits.size(), encoding.choices);
  check_length("choice_names", encoding.choice_names.size(), encoding.choices);
  check_length("boldness", encoding.boldness.size(), encoding.choices);
  expect(std::ranges::all_of(encoding.boldness, [](float bold) { return bold >= 0 && std::isfinite(bold); }),
         "'boldness' must be finite, and not negative");
  expect(encoding.reals == 0 && encoding.components.empty(), "'reals' and 'components' are for outside environments");
  expect(std::ranges::all_of(encoding.target_regions, [](int region) { return region < max_encoding_size; }),
         "'target_regions' must be under ", max_encoding_size);
  expect(std::ranges::all_of(encoding.initial_logits, [](float logit) { return std::isfinite(logit); }),
         "'initial_logits' must be finite");
}

void check_target_field(const Encoding& encoding) {
  const int index = encoding.target_field;
  expect(index == -1 ||
             (index >= 0 && index < std::ssize(encoding.fields) && encoding.fields[index].cells() == encoding.targets),
         "'target_field' must be -1, or a field with a cell or an entity for each target");
}

void check_stat_names(std::span<const std::string> names) {
  expect(std::ssize(names) <= max_stats, "it has ", names.size(), " stats, and may have ", max_stats);
  for (std::set<std::string_view> seen; const std::string& name : names) {
    expect(seen.insert(name).second, "two stats are called ", quote(name));
  }
}

}  // namespace

void check_fields(const Encoding& encoding) {
  expect(std::ssize(encoding.fields) <= max_fields, "it has ", encoding.fields.size(), " fields, and may have ",
         max_fields);
  for (std::size_t index = 0; const Field& field : encoding.fields) {
    std::int64_t size = 1;
    for (const int length : {field.planes, field.height, field.width, field.depth}) {
      size *= std::max(0, length);
      expect(size > 0 && size <= max_encoding_size, "field ", index, " must have from 1 to ", max_encoding_size,
             " values");
    }
    const bool is_set = field.kind == Field::Kind::entities;
    expect(!is_set || (field.planes == 1 && field.width == 1 && field.height <= max_entities), "field ", index,
           " must be a list of at most ", max_entities, " entities");
    const int room = field.source == Field::Source::reals ? encoding.reals : encoding.dense;
    expect(field.source == Field::Source::sparse ? is_set && field.first == 0 && encoding.sparse > 0
                                                 : field.first >= 0 && field.first + size <= room,
           "field ", index, " lies outside the observation");
    for (const Field& earlier : std::span(encoding.fields).first(index)) {
      expect(earlier.source != field.source || earlier.first + earlier.size() <= field.first, "field ", index,
             " must start after the fields before it end");
    }
    ++index;
  }
}

void check_limits(const GameInfo& info, const Encoding& encoding, std::span<const std::string> stat_names) {
  try {
    expect(is_supported_seat_count(info.seats), "'seats' is ", info.seats, ", and must be from 1 to ", max_seats);
    check_encoding(encoding);
    check_fields(encoding);
    check_target_field(encoding);
    check_stat_names(stat_names);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat("the game ", quote(info.name), " is not supported: ", error.what()));
  }
}

void check_teams(const GameInfo& info, std::span<const Team> seat_teams, bool named) {
  const std::set<Team> all(seat_teams.begin(), seat_teams.end());
  const std::string refusal = concat("the game ", quote(info.name), " is not supported: ");
  expect(named || info.seats == 1 || info.seats % teams == 0, refusal, "an odd number of seats needs team_of_seat");
  expect(*all.begin() == 0 && *all.rbegin() == std::ssize(all) - 1, refusal,
         "team_of_seat must number the teams from 0, and leave none out");
}

}  // namespace palestra
