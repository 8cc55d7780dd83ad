#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <type_traits>

namespace palestra::clash::ladder {

/// A list that never allocates and never moves its items. Making or copying one costs only the items in use.
template <class T, int Capacity>
  requires std::is_trivially_copyable_v<T>
class FixedList {
 public:
  FixedList() {}  // NOLINT(modernize-use-equals-default): the items must stay unwritten
  FixedList(const FixedList& other) { *this = other; }

  FixedList& operator=(const FixedList& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    std::memcpy(static_cast<void*>(begin()), other.begin(), sizeof(T) * size_);
    return *this;
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }
  T* begin() { return storage_.items.data(); }
  T* end() { return begin() + size_; }
  const T* begin() const { return storage_.items.data(); }
  const T* end() const { return begin() + size_; }
  T& operator[](int index) { return begin()[index]; }
  const T& operator[](int index) const { return begin()[index]; }

  /// The list must not be full.
  T& push_back(const T& item) { return *std::construct_at(begin() + size_++, item); }

  /// Likewise, for the caller to fill.
  T& add_unwritten() { return *new (begin() + size_++) T; }

  /// Keeps the order. `keep` may change its item, and may add items, which it is then shown in their turn.
  void keep_if(const auto& keep) {
    int kept = 0;
    for (int i = 0; i < size_; ++i) {
      if (!keep(begin()[i])) continue;
      if (kept != i) begin()[kept] = begin()[i];
      ++kept;
    }
    size_ = kept;
  }

 private:
  union Storage {
    Storage() {}  // NOLINT(modernize-use-equals-default): likewise
    std::array<T, Capacity> items;
  };

  int size_ = 0;
  Storage storage_;
};

}  // namespace palestra::clash::ladder
