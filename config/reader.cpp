#include "config/reader.hpp"

#include <cmath>
#include <iomanip>
#include <set>

#include "config/out_of_range.hpp"
#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/parse.hpp"
#include "core/reals.hpp"

namespace palestra::config {
namespace {

std::string describe(Range range) { return concat(std::setprecision(16), "from ", range.least, " to ", range.most); }

std::string shown(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? "the text " + quote(*text) : to_toml(value).substr(0, 80);
}

std::optional<std::int64_t> count_in(const Value& value) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return *integer;
  if (const auto* text = std::get_if<std::string>(&value)) return parse_count(*text);
  const auto* number = std::get_if<double>(&value);  // 25e6 is a whole number too
  if (number == nullptr || std::trunc(*number) != *number || std::abs(*number) >= 0x1p63) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::optional<double> number_in(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto count = count_in(value)) return static_cast<double>(*count);
  const auto* text = std::get_if<std::string>(&value);
  return text == nullptr ? std::nullopt : parse_real(*text);
}

bool is_finite(const Value& value) {
  if (const auto* list = std::get_if<List>(&value)) return std::ranges::all_of(*list, is_finite);
  return !std::holds_alternative<double>(value) || std::isfinite(std::get<double>(value));
}

std::string_view last_part(std::string_view key) { return key.substr(key.rfind('.') + 1); }

/// A key with the right name in the wrong section is a likelier slip than a misspelling.
std::string suggestion(std::string_view key, const std::vector<std::string>& known) {
  std::vector<std::string> namesakes;
  std::ranges::copy_if(known, std::back_inserter(namesakes),
                       [&](const std::string& other) { return last_part(other) == last_part(key); });
  return nearest(key, namesakes.empty() ? known : namesakes);
}

/// "FILE:LINE: 'KEY' " and the complaint.
std::string message_about(const Settings& given, const std::string& section, const std::string& key,
                          std::string_view complaint) {
  // A key that was left out has no line of its own: point to its section instead.
  const Settings candidates = given.contains(key) ? Settings{{"", given.at(key)}} : under(given, section);
  const std::string origin = candidates.empty() ? "" : candidates.begin()->second.origin + ": ";
  return concat(origin, quote(key), ' ', complaint);
}

}  // namespace

struct Reader::Shared {
  Settings given;
  Settings resolved;
  std::set<std::string> known;
};

Reader::Reader(Settings given) : shared_(std::make_shared<Shared>()) { shared_->given = std::move(given); }

Reader Reader::section(std::string_view name) const {
  Reader inner = *this;
  inner.section_ = full(name);
  return inner;
}

void Reader::read(std::string_view key, bool& value) {
  const Value given = given_or(key, value);
  if (!std::holds_alternative<bool>(given)) fail(key, "must be true or false, not " + shown(given));
  value = std::get<bool>(given);
  resolve(key, value);
}

void Reader::read(std::string_view key, std::string& value) {
  value = checked_text(key, given_or(key, value));
  resolve(key, value);
}

void Reader::read(std::string_view key, std::vector<std::string>& values, Range length) {
  const List items = checked_list(key, given_or(key, List(values.begin(), values.end())), length);
  values.clear();
  for (const Value& item : items) values.push_back(checked_text(key, item));
  resolve(key, items);
}

std::optional<Setting> Reader::take(std::string_view key) {
  shared_->known.insert(full(key));
  return has(key) ? std::optional(shared_->given.at(full(key))) : std::nullopt;
}

Settings Reader::given() const { return under(shared_->given, section_); }

Settings Reader::read_any(std::string_view except) {
  Settings all = under(shared_->given, section_);
  std::erase_if(all, [&](const auto& one) { return one.first.starts_with(concat(except, '.')); });
  for (auto& [key, setting] : all) {
    const auto inner = shared_->given.lower_bound(full(key) + '.');
    if (key == except || (inner != shared_->given.end() && inner->first.starts_with(full(key) + '.'))) {
      fail(key, "is a section");
    }
    if (key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") != std::string::npos ||
        concat('.', key, '.').find("..") != std::string::npos) {
      fail(key, "must be named with letters, digits, '_' and '-'");
    }
    if (!is_finite(setting.value)) fail(key, "must be finite. For text, put it in quotes");
    setting.keeps_case = true;
    setting.spelling = written_key(key, setting);
    shared_->known.insert(full(key));
    shared_->resolved[full(key)] = setting;
  }
  return all;
}

void Reader::underlay(const Settings& defaults) {
  for (const auto& [key, setting] : defaults) shared_->given.emplace(full(key), setting);
}

bool Reader::has(std::string_view key) const { return shared_->given.contains(full(key)); }

void Reader::require(std::string_view key) const {
  if (!has(key)) fail(key, "is missing");
}

std::vector<std::string> Reader::sections() const {
  std::set<std::string> names;
  for (const auto& [key, setting] : under(shared_->given, section_)) {
    const auto dot = key.find('.');
    if (dot == std::string::npos) continue;
    if (dot == 0 || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != dot) {
      fail(key, "must be in a section named with letters, digits, '_' and '-'");
    }
    names.insert(key.substr(0, dot));
  }
  return {names.begin(), names.end()};
}

void Reader::fail(std::string_view key, std::string_view complaint) const {
  throw UsageError(message_about(shared_->given, section_, full(key), complaint));
}

void Reader::finish() const {
  for (const auto& [key, setting] : under(shared_->given, section_)) {
    if (shared_->known.contains(full(key))) continue;
    const std::string other = suggestion(full(key), {shared_->known.begin(), shared_->known.end()});
    fail(key, other.empty() ? "is not a known key: there are no options here"
                            : concat("is not a known key; did you mean '", other, "'?"));
  }
}

Settings Reader::resolved() const { return under(shared_->resolved, section_); }

std::string Reader::full(std::string_view key) const {
  return section_.empty() ? std::string(key) : concat(section_, '.', key);
}

Value Reader::given_or(std::string_view key, Value fallback) {
  const auto given = take(key);
  if (given) return given->value;
  return fallback;
}

void Reader::resolve(std::string_view key, Value value) {
  Setting setting = take(key).value_or(Setting{{}, "default", {}});
  setting.value = std::move(value);
  shared_->resolved[full(key)] = std::move(setting);
}

std::size_t Reader::read_word(std::string_view key, std::span<const std::string> words, std::size_t current) {
  const Value given = given_or(key, words[current]);
  const auto* text = std::get_if<std::string>(&given);
  const auto word = text != nullptr ? std::ranges::find(words, lower_case(trim(*text))) : words.end();
  if (word == words.end()) fail(key, concat("must be one of ", join(words), ", not ", shown(given)));
  resolve(key, *word);
  return word - words.begin();
}

std::int64_t Reader::checked_integer(std::string_view key, const Value& value, Range range) const {
  const auto count = count_in(value);
  if (!count) fail(key, concat("must be ", count_examples, ", not ", shown(value)));
  checked_number(key, *count, range);
  return *count;
}

double Reader::checked_number(std::string_view key, const Value& value, Range range) const {
  const auto number = number_in(value);
  if (!number) fail(key, "must be a number, not " + shown(value));
  if (std::isnan(*number) || *number < range.least || *number > range.most) {
    const std::string complaint = concat("must be ", describe(range), ", not ", shown(value));
    throw OutOfRange(message_about(shared_->given, section_, full(key), complaint), full(key), range);
  }
  return *number;
}

std::string Reader::checked_text(std::string_view key, const Value& value) const {
  if (!std::holds_alternative<std::string>(value)) fail(key, "must be text in quotes, not " + shown(value));
  return std::get<std::string>(value);
}

List Reader::checked_list(std::string_view key, const Value& value, Range length) const {
  List items = std::holds_alternative<List>(value) ? std::get<List>(value) : List(1, value);
  const auto size = static_cast<double>(items.size());
  if (size < length.least || size > length.most) {
    const std::string wanted = length.least == length.most ? concat(length.least) : describe(length);
    fail(key, concat("must list ", wanted, " values, not ", items.size()));
  }
  return items;
}

}  // namespace palestra::config
