#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace palestra::mus {

/// A list with room for the longest hand that the rules allow. Making or copying one touches little more than the
/// items in use, which are usually a few.
template <class T, int capacity>
class ShortList {
 public:
  ShortList() {}  // NOLINT(modernize-use-equals-default): a defaulted one would let `{}` clear all the room
  ShortList(const ShortList& other) { *this = other; }
  ShortList& operator=(const ShortList& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    // A copy of a fixed size is a few instructions, where one of any size is a call.
    constexpr int few = std::min(capacity, 16);
    std::memcpy(items_.data(), other.items_.data(), few * sizeof(T));
    if constexpr (capacity > few) {
      if (size_ > few) std::copy_n(other.items_.begin() + few, size_ - few, items_.begin() + few);
    }
    return *this;
  }

  void push_back(T item) { items_[size_++] = item; }
  void clear() { size_ = 0; }

  int size() const { return size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return begin() + size_; }
  T* begin() { return items_.data(); }
  T* end() { return begin() + size_; }

 private:
  std::uint16_t size_ = 0;
  std::array<T, capacity> items_;
};

}  // namespace palestra::mus
