#include "policies/state_format.hpp"

#include <bit>
#include <charconv>
#include <cstdio>

#include "core/error.hpp"
#include "policies/policy.hpp"

namespace palestra {
namespace {

/// The text is words of 32 bits, in hexadecimal: two of the digest, and then each float's.
constexpr std::size_t digits = 8;
constexpr std::size_t digest_words = 2;

}  // namespace

StateFormat::StateFormat(const Policy& policy) : size_(policy.graph.state_size()) {
  if (is_needed())
    digest_ = checksum({reinterpret_cast<const char*>(policy.weights.data()), std::span(policy.weights).size_bytes()});
}

std::vector<float> StateFormat::read(std::optional<std::string_view> text) const {
  expect(text || !is_needed(),
         "this policy has a recurrent state. Give it an empty one at a seat's first decision of a match, and then the "
         "one that came with that seat's last move");
  if (!text || text->empty()) return {};
  expect(is_needed(), "this player has no recurrent state, so the state is another's");
  const std::size_t length = (digest_words + size_) * digits;
  expect(text->size() == length, "the state has ", text->size(), " characters, and this policy's have ", length);
  std::vector<std::uint32_t> words(digest_words + size_);
  for (const char* next = text->data(); std::uint32_t& word : words) {
    expect(std::from_chars(next, next + digits, word, 16).ptr == next + digits, "the state is damaged");
    next += digits;
  }
  expect((std::uint64_t{words[0]} << 32 | words[1]) == digest_, "the state is from another policy");
  std::vector<float> state(size_);
  std::ranges::transform(std::span(words).last(size_), state.begin(),
                         [](auto word) { return std::bit_cast<float>(word); });
  expect(std::ranges::all_of(state, is_recurrent_value), "the state is damaged");
  return state;
}

std::string StateFormat::write(std::span<const float> state) const {
  if (state.empty()) return {};
  std::string text;
  const auto add = [&](std::uint32_t word) {
    std::array<char, digits + 1> written{};
    text.append(written.data(), std::snprintf(written.data(), written.size(), "%08x", word));
  };
  add(static_cast<std::uint32_t>(digest_ >> 32));
  add(static_cast<std::uint32_t>(digest_));
  for (const float value : state) add(std::bit_cast<std::uint32_t>(value));
  return text;
}

}  // namespace palestra
