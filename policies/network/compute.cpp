#include "policies/network/compute.hpp"

#include <tuple>

#include <ATen/Context.h>
#include <ATen/Parallel.h>

namespace palestra {

void compute_with_threads(int threads) {
  // A thread's first use of its count resets it to the last one that any thread set, so get that over with.
  std::ignore = at::get_num_threads();
  at::set_num_threads(threads);
  ignore_denormals();
}

int compute_threads() { return at::get_num_threads(); }

void ignore_denormals() { at::Context::setFlushDenormal(true); }

}  // namespace palestra
