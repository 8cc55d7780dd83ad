#include "engine/clash/ladder/names.hpp"

#include "core/error.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int suggestions = 3;

template <class Named>
const std::string& shown_name(const Named& item) {
  if constexpr (requires { item.name; }) {
    return item.name;
  } else {
    return item.key;
  }
}

template <class Named>
const Named* find_named(std::span<const Named> items, std::string_view name) {
  const std::string wanted = plain_name(name);
  const auto found = std::ranges::find_if(items, [&](const Named& item) {
    return plain_name(item.key) == wanted || plain_name(shown_name(item)) == wanted;
  });
  return found == items.end() ? nullptr : &*found;
}

/// Names that contain what was typed come first, and then those that are fewest edits away.
template <class Named>
[[noreturn]] void refuse(std::span<const Named> items, std::string_view name, std::string_view what) {
  const std::string wanted = plain_name(name);
  std::vector<std::string> others;
  for (const Named& item : items) others.push_back(plain_name(shown_name(item)));
  std::vector<std::string> closest;
  while (closest.size() < suggestions && !others.empty()) {
    auto next = std::ranges::find_if(others, [&](const auto& other) { return other.find(wanted) != other.npos; });
    if (next == others.end()) next = std::ranges::find(others, nearest(wanted, others));
    closest.push_back(shown_name(*find_named(items, *next)));
    others.erase(next);
  }
  throw UsageError(concat("there is no ", what, ' ', quote(name), "; the nearest are ", join(closest)));
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(trim(name));
  std::erase_if(plain, [](char letter) { return letter == '.' || letter == ' ' || letter == '-' || letter == '_'; });
  return plain;
}

int find_card(const CardSet& set, std::string_view name) {
  if (const Card* card = find_named<Card>(set.cards, name)) return static_cast<int>(card - set.cards.data());
  for (const MissingCard& card : set.missing) {
    if (plain_name(card.name) != plain_name(name)) continue;
    throw UsageError(
        concat(card.name, " cannot be played: it needs a mechanic that the engine lacks (", card.needs, ')'));
  }
  refuse<Card>(set.cards, name, "card");
}

const Unit& find_unit(const CardSet& set, std::string_view name) {
  if (const Unit* unit = find_named<Unit>(set.units, name)) return *unit;
  refuse<Unit>(set.units, name, "unit");
}

const Deck& find_deck(std::span<const NamedDeck> decks, std::string_view name) {
  if (const NamedDeck* deck = find_named(decks, name)) return deck->cards;
  refuse(decks, name, "deck");
}

Deck make_deck(const CardSet& set, std::span<const std::string> cards) {
  if (cards.size() != deck_size) throw UsageError(concat("a deck has ", deck_size, " cards, not ", cards.size()));
  Deck deck{};
  for (int count = 0; const std::string& name : cards) {
    const int card = find_card(set, name);
    if (std::count(deck.begin(), deck.begin() + count, card) != 0) {
      throw UsageError(concat("a deck cannot hold ", set.cards[card].name, " twice"));
    }
    deck[count++] = card;
  }
  return deck;
}

}  // namespace palestra::clash::ladder
