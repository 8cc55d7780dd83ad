#pragma once

#include <algorithm>
#include <concepts>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "config/settings.hpp"

namespace palestra::config {

/// Both ends are allowed.
struct Range {
  double least;
  double most;
};

template <class T>
concept Number = std::floating_point<T> || (std::integral<T> && !std::same_as<T, bool>);

/// Turns settings into checked values. Each layer declares its options by reading them: a variable keeps its default
/// where the user gave nothing, and either way its value joins `resolved()`.
///
///     reader.section("ppo").read("clip", options.clip, {0.01, 1});
///
/// Every error is a `UsageError` that names the file, line and key. A reader and its sections share their state.
class Reader {
 public:
  explicit Reader(Settings given = {});

  Reader section(std::string_view name) const;

  void read(std::string_view key, bool& value);
  void read(std::string_view key, std::string& value);

  template <Number T>
  void read(std::string_view key, T& value, Range range) {
    value = checked<T>(key, given_or(key, stored(value)), range);
    resolve(key, stored(value));
  }

  /// Lists: `length` bounds the number of items, and a lone item may go without brackets.
  void read(std::string_view key, std::vector<std::string>& values, Range length);

  template <Number T>
  void read(std::string_view key, std::vector<T>& values, Range range, Range length) {
    const List items = checked_list(key, given_or(key, stored(values)), length);
    values.clear();
    for (const Value& item : items) values.push_back(checked<T>(key, item, range));
    resolve(key, stored(values));
  }

  /// One of a few words, in any letter case.
  template <class T>
  void read(std::string_view key, T& value, std::initializer_list<std::pair<std::string_view, T>> words) {
    std::vector<std::string> names;
    std::size_t current = 0;
    for (const auto& [word, meaning] : words) {
      if (meaning == value) current = names.size();
      names.emplace_back(word);
    }
    value = words.begin()[read_word(key, names, current)].second;
  }

  /// A setting for the caller to interpret, such as the name of a file to `underlay`. It does not join `resolved()`.
  std::optional<Setting> take(std::string_view key);

  /// Adds a value that the caller has checked to `resolved()`.
  void resolve(std::string_view key, Value value);

  /// This section's settings as they were given, for another reader to check.
  Settings given() const;

  /// Whatever this section holds outside its section `except`, unchecked, and with keys that keep their letter case.
  Settings read_any(std::string_view except);

  /// Supplies values for the keys of this section that have none yet.
  void underlay(const Settings& defaults);

  bool has(std::string_view key) const;
  void require(std::string_view key) const;

  /// The names of the sections inside this one, sorted. Refuses one that is not letters, digits, '_' and '-'.
  std::vector<std::string> sections() const;

  /// Refuses a value for a reason of the caller's: "FILE:LINE: 'KEY' " followed by `complaint`.
  [[noreturn]] void fail(std::string_view key, std::string_view complaint) const;

  /// Refuses any key of this section that nothing has read, and suggests the nearest that something has.
  void finish() const;

  /// Every option read in this section, defaults included. Reading these again gives the same values.
  Settings resolved() const;

 private:
  struct Shared;

  template <Number T>
  static Value stored(T number) {
    return static_cast<std::conditional_t<std::integral<T>, std::int64_t, double>>(number);
  }

  template <Number T>
  static Value stored(const std::vector<T>& numbers) {
    List list(numbers.size());
    std::ranges::transform(numbers, list.begin(), [](T number) { return stored(number); });
    return list;
  }

  template <Number T>
  T checked(std::string_view key, const Value& value, Range range) const {
    if constexpr (std::integral<T>) {
      return static_cast<T>(checked_integer(key, value, range));
    } else {
      return static_cast<T>(checked_number(key, value, range));
    }
  }

  std::string full(std::string_view key) const;
  Value given_or(std::string_view key, Value fallback);
  std::size_t read_word(std::string_view key, std::span<const std::string> words, std::size_t current);
  std::int64_t checked_integer(std::string_view key, const Value& value, Range range) const;
  double checked_number(std::string_view key, const Value& value, Range range) const;
  std::string checked_text(std::string_view key, const Value& value) const;
  List checked_list(std::string_view key, const Value& value, Range length) const;

  std::shared_ptr<Shared> shared_;
  std::string section_;
};

}  // namespace palestra::config
