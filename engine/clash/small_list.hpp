#pragma once

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

namespace palestra::clash {

/// A list that holds `Usual` items in place, and moves to the heap if it ever has more. Copying one costs only the
/// items in use, so an ordinary match is cheap to copy and never allocates, and an extraordinary one still fits.
template <class T, int Usual>
  requires std::is_trivially_copyable_v<T> && std::is_trivially_default_constructible_v<T>
class SmallList {
 public:
  SmallList() { items_ = local_.data(); }
  SmallList(const SmallList& other) : SmallList() { *this = other; }

  SmallList& operator=(const SmallList& other) {
    if (this == &other) return *this;
    reserve(other.size_);
    std::copy_n(other.items_, other.size_, items_);
    size_ = other.size_;
    return *this;
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }

  void push_back(T item) {
    reserve(size_ + 1);
    items_[size_++] = item;
  }

  /// Keeps the order of the rest.
  void erase(int index) {
    std::copy(begin() + index + 1, end(), begin() + index);
    --size_;
  }

 private:
  void reserve(int count) {
    if (count <= Usual || count <= std::ssize(spilled_)) return;
    std::vector<T> larger(std::max(count, 2 * size_));
    std::copy_n(items_, size_, larger.begin());
    spilled_ = std::move(larger);
    items_ = spilled_.data();
  }

  T* items_ = nullptr;
  int size_ = 0;
  std::vector<T> spilled_;
  std::array<T, Usual> local_;  // left unwritten beyond `size_`
};

}  // namespace palestra::clash
