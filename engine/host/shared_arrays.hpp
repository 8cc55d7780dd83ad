#pragma once

#include <memory>

#include "engine/outside/layout.hpp"

namespace palestra::host {

enum class Status : std::uint8_t { waiting, due, terminated, truncated };

/// The memory that a worker shares with one host: a row of each array for each seat of each slot. Only the pages that
/// are used take any room.
class SharedArrays {
 public:
  /// Sizes and maps the file.
  SharedArrays(int descriptor, const Layout& layout, int slots);

  /// Where the arrays lie, for the host.
  Json describe() const;
  int slots() const { return slots_; }

  /// The host adds one after each step and reset.
  std::uint64_t progress() const;
  double earned(int slot, Seat seat) const { return row<double>(returns_, slot, seat)[0]; }
  Status status(int slot, Seat seat) const { return row<Status>(statuses_, slot, seat)[0]; }
  std::span<const float> observation(int slot, Seat seat) const { return row<float>(observations_, slot, seat); }
  std::span<const std::uint8_t> mask(int slot, Seat seat) const { return row<std::uint8_t>(masks_, slot, seat); }
  std::span<float> action(int slot, Seat seat) const { return row<float>(actions_, slot, seat); }

 private:
  struct Array {
    std::size_t offset = 0;
    std::size_t width = 0;
  };

  template <class T>
  std::span<T> row(Array array, int slot, Seat seat) const {
    return {reinterpret_cast<T*>(memory_.get() + array.offset) + (slot * seats_ + seat) * array.width, array.width};
  }

  int slots_;
  std::size_t seats_;
  Array returns_;
  Array observations_;
  Array actions_;
  Array masks_;
  Array statuses_;
  std::shared_ptr<std::byte> memory_;
};

}  // namespace palestra::host
