#include "engine/host/shared_arrays.hpp"

#include <atomic>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

#include <nlohmann/json.hpp>

namespace palestra::host {

SharedArrays::SharedArrays(int descriptor, const Layout& layout, int slots)
    : slots_(slots), seats_(layout.agents().size()) {
  constexpr std::size_t cache_line = 64;
  std::size_t size = cache_line;  // for the progress
  const auto place = [&](std::size_t item_size, const auto& width_of) {
    Array array{.offset = size};
    for (const Layout::Agent& agent : layout.agents())
      array.width = std::max<std::size_t>(array.width, width_of(agent));
    size += (slots * seats_ * array.width * item_size / cache_line + 1) * cache_line;
    return array;
  };
  const auto one = [](const Layout::Agent& /*agent*/) { return 1; };
  returns_ = place(sizeof(double), one);
  observations_ = place(sizeof(float), [](const Layout::Agent& agent) { return agent.observation.size; });
  actions_ = place(sizeof(float), [](const Layout::Agent& agent) { return agent.action.size; });
  masks_ = place(1, [](const Layout::Agent& agent) { return agent.mask_size; });
  statuses_ = place(1, one);

  void* first = ftruncate(descriptor, static_cast<off_t>(size)) == 0
                    ? mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0)
                    : MAP_FAILED;
  if (first == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot share memory with a host");
  memory_ = {static_cast<std::byte*>(first), [size](std::byte* mapped) { munmap(mapped, size); }};
}

Json SharedArrays::describe() const {
  const auto written = [](Array array) { return Json{{"offset", array.offset}, {"width", array.width}}; };
  return {{"slots", slots_},
          {"returns", written(returns_)},
          {"observations", written(observations_)},
          {"actions", written(actions_)},
          {"masks", written(masks_)},
          {"statuses", written(statuses_)}};
}

std::uint64_t SharedArrays::progress() const {
  return std::atomic_ref(*reinterpret_cast<std::uint64_t*>(memory_.get())).load(std::memory_order_relaxed);
}

}  // namespace palestra::host
