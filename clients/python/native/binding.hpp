// The tools of the bindings. palestra/_native.pyi documents all that they bind.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "seeded_env.hpp"

namespace palestra::python {

namespace nb = nanobind;

void bind_cards(nb::module_& module);
void bind_clash(nb::module_& module);
void bind_ladder(nb::module_& module);
void bind_policy(nb::module_& module);

using Integers = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// Another thread may write to the array once the GIL is released, so what is checked and then used is a copy.
inline std::vector<std::int64_t> copy_of(const Integers& array) { return {array.data(), array.data() + array.size()}; }

using Flags = nb::ndarray<const bool, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

inline Renewed copy_of(const std::optional<Flags>& flags, std::size_t count) {
  if (!flags) return std::nullopt;
  expect_one_each(flags->size(), count);
  return Renewed(std::in_place, flags->data(), flags->data() + count);
}

/// A new NumPy array, which may be filled without the GIL.
template <class T>
class Output {
 public:
  explicit Output(std::initializer_list<std::size_t> shape) {
    std::size_t size = 1;
    for (const std::size_t extent : shape) size *= extent;
    items_ = {std::allocator<T>().allocate(size), size};
    const nb::capsule owner(items_.data(), [](void* items) noexcept { ::operator delete(items); });
    array_ = nb::ndarray<nb::numpy, T>(items_.data(), shape, owner).cast();
  }

  std::span<T> items() const { return items_; }
  const nb::object& array() const { return array_; }

 private:
  std::span<T> items_;
  nb::object array_;
};

/// A value that is used only with the GIL released, and by one thread at a time. No thread waits for the GIL while
/// it holds the lock, so the two cannot deadlock.
template <class T>
class Guarded {
 public:
  explicit Guarded(T value) : value_(std::move(value)) {}

  /// `work` must touch no Python object.
  auto use(const auto& work) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return work(value_);
  }

  /// Only for what never changes.
  const T& constants() const { return value_; }

 private:
  T value_;
  std::mutex mutex_;
};

using Histories = std::vector<SeededEnv::History>;

template <class Matches>
Histories histories_of(Guarded<Matches>& shared) {
  return shared.use([](const Matches& matches) {
    Histories all(matches.size());
    for (std::size_t index = 0; index < all.size(); ++index) all[index] = matches.history(index);
    return all;
  });
}

/// Unpickles: `matches` is new, and has a match for each history.
template <class Matches>
void restore(Guarded<Matches>* place, Matches matches, const Histories& histories) {
  const nb::gil_scoped_release released;
  for (std::size_t index = 0; index < histories.size(); ++index) matches.restore(index, histories[index]);
  new (place) Guarded<Matches>(std::move(matches));
}

/// Binds what every batch of matches has.
template <class Matches>
nb::class_<Guarded<Matches>> bind_matches(nb::module_& module, const char* name) {
  return nb::class_<Guarded<Matches>>(module, name)
      .def("__deepcopy__",
           [](Guarded<Matches>& self, nb::handle /*memo*/) {
             return self.use([](const Matches& matches) { return std::make_unique<Guarded<Matches>>(matches); });
           })
      .def("seed", [](Guarded<Matches>& self, std::size_t index,
                      std::uint64_t seed) { self.use([&](Matches& matches) { matches.seed(index, seed); }); })
      .def("record", [](Guarded<Matches>& self, std::size_t index) {
        return self.use([&](Matches& matches) { return matches.record(index).to_line(); });
      });
}

}  // namespace palestra::python
