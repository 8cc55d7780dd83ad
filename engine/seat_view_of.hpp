#pragma once

#include "engine/seat_view.hpp"
#include "engine/vector_env_of.hpp"

namespace palestra {

/// A game that is not `TurnBased` says how a seat's move is written without the match at hand.
template <class G>
concept SpeltByView = requires(const G::View& view, const G::Move& move, std::string_view text) {
  { G::write_move(view, move) } -> std::same_as<std::string>;
  { G::read_move(view, text) } -> std::same_as<typename G::Move>;
};

template <Game G>
std::string write_move(const typename G::View& view, const typename G::Move& move) {
  if constexpr (SpeltByView<G>) {
    return G::write_move(view, move);
  } else {
    return G::spell(view.seat, move);
  }
}

template <Game G>
G::Move read_move([[maybe_unused]] const typename G::View& view, std::string_view text) {
  if constexpr (SpeltByView<G>) {
    return G::read_move(view, text);
  } else {
    return G::parse_move(text);
  }
}

template <Game G>
class SeatViewOf final : public SeatView {
 public:
  explicit SeatViewOf(G::View view) : view_(std::move(view)) {}

  const G::View& view() const { return view_; }

  void observe(Batch& batch) const override { add_observation<G>(view_, batch); }
  void mask_targets(int choice, std::span<std::uint8_t> mask) const override { G::mask_targets(view_, choice, mask); }
  void guard_choices(const Encoding& encoding, std::span<std::uint8_t> mask) const override {
    palestra::guard_choices<G>(view_, encoding, mask);
  }
  void guard_targets(std::uint16_t choice, std::span<std::uint8_t> mask) const override {
    palestra::guard_targets<G>(view_, choice, mask);
  }
  std::string spell(Action action) const override { return write_move<G>(view_, G::move_of(view_, action).value()); }
  void add_to_answer([[maybe_unused]] std::string_view move, [[maybe_unused]] Json& answer) const override {
    if constexpr (requires { &G::add_to_answer; }) G::add_to_answer(view_, read_move<G>(view_, move), answer);
  }
  bool forces_only_moves() const override {
    return !std::same_as<decltype(std::declval<const G&>().forced_move(0)), std::nullopt_t>;
  }

 private:
  G::View view_;
};

}  // namespace palestra
