#include "engine/clash/ladder/read_rules.hpp"

#include "config/toml.hpp"
#include "embedded/ladder_cards.hpp"
#include "embedded/ladder_match.hpp"
#include "embedded/ladder_units.hpp"
#include "engine/clash/ladder/names.hpp"
#include "engine/clash/ladder/section.hpp"

namespace palestra::clash::ladder {
namespace {

std::shared_ptr<const CardSet> read_over_built_in_cards(config::Settings changes) {
  static const config::Settings built_in = [] {
    config::Settings all = config::parse_toml(embedded::ladder_cards, "ladder/cards.toml");
    all.merge(config::parse_toml(embedded::ladder_units, "ladder/units.toml"));
    return all;
  }();
  config::Reader reader(std::move(changes));
  reader.underlay(built_in);
  auto set = read_card_set(reader);
  reader.finish();
  return set;
}

/// The built-in figures run to thousands, so only the changes to them join the resolved options.
std::shared_ptr<const CardSet> read_cards(config::Reader& reader) {
  config::Settings changes = reader.given();
  std::erase_if(changes, [](const auto& given) {
    return std::ranges::none_of(card_sections, [&](const char* section) { return given.first.starts_with(section); });
  });
  for (const auto& [key, setting] : changes) reader.resolve(key, setting.value);
  if (!changes.empty()) return read_over_built_in_cards(std::move(changes));
  static const auto unchanged = read_over_built_in_cards({});
  return unchanged;
}

void read_clock(Section in, Rules& rules) {
  rules.regular_ticks = in.get("seconds", measure::interval);
  rules.overtime_ticks = in.get("overtime_seconds", measure::seconds);
  rules.opening_wait = in.get("opening_wait_seconds", measure::seconds);
  rules.play_delay =
      in.get("play_delay_seconds", {{0, double{longest_play_delay} / ticks_per_second}, ticks_per_second});
}

void read_elixir(Section in, Rules& rules) {
  rules.one_elixir = in.get("seconds_each", measure::interval);
  rules.first_elixir = in.get("start", measure::amount) * rules.one_elixir;
  rules.most_elixir = in.get("most", measure::count) * rules.one_elixir;
  if (rules.first_elixir > rules.most_elixir) in.reader.fail("start", "must not be more than 'most'");
}

std::vector<Period> read_periods(Section in) {
  const std::vector<int> from = in.rising_times("from_seconds");
  if (from.front() != 0) in.reader.fail("from_seconds", "must begin with 0");
  const std::vector<int> rates = in.list("elixir_rate", measure::amount, from.size());
  const std::vector<int> refills = in.list("refill_seconds", measure::seconds, from.size());
  std::vector<Period> periods(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) periods[i] = {from[i], rates[i], refills[i]};
  return periods;
}

/// A list, or one text with commas between its items, as a command line gives it.
std::vector<std::string> read_items(Section& in, std::string_view key) {
  std::vector<std::string> items;
  for (const std::string& text : in.names(key)) {
    std::istringstream parts(text);
    for (std::string item; std::getline(parts, item, ',');) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
  }
  if (items.empty()) in.reader.fail(key, "names nothing");
  return items;
}

NamedDeck read_deck(Section in, const std::string& key, const CardSet& set) {
  const std::vector<std::string> cards = read_items(in, "cards");
  if (plain_name(key) == "random") in.reader.fail("cards", "needs another key: 'random' means eight cards at random");
  return {key, in.reader.take("name") ? in.text("name") : key,
          in.blame("cards", [&] { return make_deck(set, cards); })};
}

Deck deck_called(const Rules& rules, std::string_view name) {
  return plain_name(name) == "random" ? drawn_deck : find_deck(rules.decks, name);
}

std::vector<Deck> read_pool(Section in, const Rules& rules) {
  const auto listed = in.reader.take("pool");
  const auto single = in.reader.take("deck");
  const auto is_a_flag = [](const auto& setting) { return setting->origin == "--set"; };
  if (listed && single && is_a_flag(listed) == is_a_flag(single))
    in.reader.fail("pool", "cannot be given together with 'deck'");
  if (single && !(listed && is_a_flag(listed))) {
    const std::vector<std::string> items = read_items(in, "deck");
    return {in.blame(
        "deck", [&] { return items.size() == 1 ? deck_called(rules, items.front()) : make_deck(*rules.set, items); })};
  }
  std::vector<Deck> pool;
  if (listed) {
    for (const std::string& name : read_items(in, "pool")) {
      pool.push_back(in.blame("pool", [&] { return deck_called(rules, name); }));
    }
  } else {
    for (const NamedDeck& deck : rules.decks) pool.push_back(deck.cards);
  }
  return pool;
}

}  // namespace

Rules read_rules(config::Reader& reader) {
  static const config::Settings built_in = config::parse_toml(embedded::ladder_match, "ladder/match.toml");
  reader.underlay(built_in);
  const Section in(reader);
  Rules rules;
  rules.set = read_cards(reader);
  read_clock(in.section("match"), rules);
  read_elixir(in.section("elixir"), rules);
  rules.periods = read_periods(in.section("periods"));
  const Section decks = in.section("decks");
  for (const std::string& key : decks.reader.sections()) {
    rules.decks.push_back(read_deck(decks.section(key), key, *rules.set));
  }
  rules.pools = {read_pool(in.section("seat0"), rules), read_pool(in.section("seat1"), rules)};
  return rules;
}

Rules load_rules(std::span<const std::filesystem::path> files) {
  config::Settings given;
  for (const std::filesystem::path& file : files) {
    config::Settings layer = config::load_toml(file);
    if (const auto base = layer.extract("base");
        base && lower_case(config::to_toml(base.mapped().value)) != R"("ladder")") {
      throw UsageError(base.mapped().origin + ": 'base' must be ladder");
    }
    if (layer.empty()) throw UsageError(file.string() + " sets nothing");
    for (const auto& [key, setting] : layer) given.insert_or_assign(key, setting);
  }
  config::Reader reader(std::move(given));
  Rules rules = read_rules(reader);
  reader.finish();
  return rules;
}

}  // namespace palestra::clash::ladder
