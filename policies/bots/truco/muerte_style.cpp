#include "policies/bots/truco/muerte_style.hpp"

#include "config/toml.hpp"
#include "core/text.hpp"
#include "embedded/muerte_toml.hpp"
#include "engine/truco/moves.hpp"
#include "engine/truco/rules.hpp"

namespace palestra::truco {
namespace {

using config::Range;
using config::Reader;
using Names = std::span<const std::string_view>;
using Style = MuerteStyle;

constexpr std::string_view built_in_name = "built-in muerte.toml";

constexpr Range probability = {0, 1};
constexpr Range points = {0, most_target};
constexpr Range envido_or_flor = {0, 39};  // one past the best flor, which means never
constexpr Range strength = {0, Style::strongest};

constexpr std::array<std::string_view, 5> envido_bands = {"great", "good", "fair", "poor", "nothing"};
constexpr auto strength_bands = MuerteStyle::categories;
constexpr std::array<std::string_view, 7> truco_rows = {"near_strong",    "near_decent", "excelente", "buena",
                                                        "behind_regular", "decent",      "near_weak"};

/// What is laid first wins: the designer's values, then the level's, then the normal ones.
void underlay_level(Reader& reader, Level level) {
  config::Settings built_in = config::parse_toml(embedded::muerte_toml, built_in_name);
  if (level == Level::easy) reader.underlay(config::under(built_in, "level.easy"));
  if (level == Level::expert) reader.underlay(config::under(built_in, "level.expert"));
  if (level >= Level::hard) reader.underlay(config::under(built_in, "level.hard"));
  std::erase_if(built_in, [](const auto& setting) { return setting.first.starts_with("level."); });
  reader.underlay(built_in);
}

/// Refuses values that conflict, at the line of whichever is the designer's own.
[[noreturn]] void refuse_either(Reader& reader, std::initializer_list<std::string_view> keys, const std::string& why) {
  const auto edited = std::ranges::find_if(keys, [&](std::string_view key) {
    const auto setting = reader.take(key);
    return setting && !setting->origin.starts_with(built_in_name);
  });
  reader.fail(edited != keys.end() ? *edited : *keys.begin(), "does not fit: " + why);
}

std::vector<int> read_bands(Reader reader, Names bands, Range range) {
  std::vector<int> starts(bands.size() - 1);
  for (std::size_t i = 0; i < starts.size(); ++i) {
    reader.read(bands[i], starts[i], range);
    if (i > 0 && starts[i] > starts[i - 1]) {
      refuse_either(reader, {bands[i], bands[i - 1]},
                    concat(quote(bands[i]), " must not be above ", quote(bands[i - 1])));
    }
  }
  return starts;
}

Style::Odds read_odds(const Reader& root, const std::string& rule) {
  Reader reader = root.section(rule);
  Style::Odds odds{rule};
  reader.read("chance", odds.chance, probability);
  reader.read("near", odds.near, probability);
  reader.read("behind", odds.behind, probability);
  return odds;
}

Style::Opening read_opening(const Reader& root, std::string_view section, Names bands) {
  Reader reader = root.section(section);
  Style::Opening opening;
  reader.read("near_need", opening.near_need, points);
  reader.read("behind_deficit", opening.behind_deficit, points);
  for (const std::string_view band : bands) opening.by_band.push_back(read_odds(root, concat(section, '.', band)));
  return opening;
}

Style::Falta read_falta(Reader reader) {
  Style::Falta falta;
  reader.read("chance", falta.chance, probability);
  reader.read("from", falta.from, envido_or_flor);
  reader.read("lead", falta.lead, {-most_target, most_target});
  return falta;
}

/// Only the `raises` that the rules allow over the call have keys.
std::vector<Style::EnvidoAnswer> read_answers_to(const Reader& root, std::string_view call, MoveSet raises) {
  std::vector<Style::EnvidoAnswer> by_band;
  for (const std::string_view band : envido_bands) {
    Style::EnvidoAnswer answer{read_odds(root, concat("answer_envido.", call, '.', band))};
    Reader reader = root.section(answer.accept.rule);
    if (raises.contains(Move::envido)) reader.read("envido", answer.envido, probability);
    if (raises.contains(Move::real_envido)) reader.read("real_envido", answer.real_envido, probability);
    if (raises.contains(Move::falta_envido)) reader.read("falta_when_near", answer.falta_when_near, probability);
    if (const double sum = answer.envido + answer.real_envido + answer.falta_when_near; sum > 1 + 1e-9) {
      refuse_either(reader, {"envido", "real_envido", "falta_when_near"},
                    concat("the chances of the raises add up to ", sum, ", which is more than 1"));
    }
    by_band.push_back(answer);
  }
  return by_band;
}

Style::EnvidoAnswers read_envido_answers(const Reader& root) {
  Reader reader = root.section("answer_envido");
  Style::EnvidoAnswers table;
  reader.read("near_margin", table.near_margin, points);
  reader.read("behind_deficit", table.behind_deficit, points);
  table.to_envido = read_answers_to(root, "envido", envido_calls);
  table.to_second_envido = read_answers_to(root, "second_envido", {Move::real_envido, Move::falta_envido});
  table.to_real_envido = read_answers_to(root, "real_envido", {Move::falta_envido});
  table.to_falta_envido = read_answers_to(root, "falta_envido", {});
  return table;
}

Style::TrucoAnswer read_truco_row(const Reader& root, const std::string& rule) {
  using enum Style::When;
  Reader reader = root.section(rule);
  Style::TrucoAnswer row{read_odds(root, rule)};
  reader.read("when", row.when, {{"always", always}, {"near", near}, {"behind", behind}});
  reader.read("from", row.from, strength);
  reader.read("to", row.to, strength);
  if (row.from > row.to) refuse_either(reader, {"from", "to"}, "'from' must not be above 'to'");
  reader.read("retruco", row.retruco, probability);
  reader.read("vale_cuatro", row.vale_cuatro, probability);
  return row;
}

Style::TrucoAnswers read_truco_answers(const Reader& root) {
  Reader reader = root.section("answer_truco");
  Style::TrucoAnswers table;
  reader.read("near_margin", table.near_margin, points);
  reader.read("behind_deficit", table.behind_deficit, points);
  for (const std::string_view row : truco_rows)
    table.rows.push_back(read_truco_row(root, concat("answer_truco.", row)));
  return table;
}

Style::Folding read_folding(Reader reader) {
  Style::Folding fold;
  reader.read("least_stake", fold.least_stake, points);
  reader.read("least_need", fold.least_need, points);
  reader.read("first_trick.below", fold.first_trick.below, strength);
  reader.read("first_trick.chance", fold.first_trick.chance, probability);
  reader.read("second_trick.below", fold.second_trick.below, strength);
  reader.read("second_trick.chance", fold.second_trick.chance, probability);
  return fold;
}

Style::CardPlay read_card_play(Reader reader) {
  Style::CardPlay cards;
  reader.read("lead_low_below", cards.lead_low_below, strength);
  reader.read("widest_gap", cards.widest_gap, {0, top_rank - 1});
  reader.read("win_second_cheaply", cards.win_second_cheaply);
  reader.read("press_sure_win", cards.press_sure_win);
  return cards;
}

}  // namespace

MuerteStyle MuerteStyle::read(Reader& reader, Level level) {
  underlay_level(reader, level);
  MuerteStyle style;
  style.envido_bands = read_bands(reader.section("envido_bands"), truco::envido_bands, envido_or_flor);
  style.strength_bands = read_bands(reader.section("strength_bands"), truco::strength_bands, strength);
  reader.read("strength.weights", style.weights, {1, 100}, {cards_each, cards_each});
  reader.read("strength.rescale", style.rescale);
  style.open_envido = read_opening(reader, "open_envido", truco::envido_bands);
  style.open_falta = read_falta(reader.section("open_envido.falta"));
  style.answer_envido = read_envido_answers(reader);
  reader.read("answer_flor.plain_from", style.answer_flor.plain_from, envido_or_flor);
  reader.read("answer_flor.raised_from", style.answer_flor.raised_from, envido_or_flor);
  style.call_truco = read_opening(reader, "call_truco", truco::strength_bands);
  reader.read("call_truco.last_trick", style.last_trick_to_call, {0, cards_each});
  style.answer_truco = read_truco_answers(reader);
  style.fold = read_folding(reader.section("fold"));
  style.cards = read_card_play(reader.section("cards"));
  reader.read("guard", style.guard);
  return style;
}

}  // namespace palestra::truco
