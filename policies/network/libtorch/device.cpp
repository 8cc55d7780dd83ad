#include "policies/network/libtorch/device.hpp"

#include <ATen/Context.h>
#include <ATen/ops/empty.h>
#include <c10/core/impl/VirtualGuardImpl.h>
#include <c10/util/env.h>
#ifdef PALESTRA_CUDA
#include <ATen/cuda/CUDAContextLight.h>
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDACachingAllocator.h>
#include <torch/version.h>
#endif

#include "core/error.hpp"
#include "core/machine.hpp"
#include "policies/network/libtorch/gpu_requirements.hpp"

namespace palestra {
namespace {

/// A launcher may show each rank all the GPUs, or only its own.
at::DeviceIndex own_gpu() {
  const auto named = c10::utils::get_env("LOCAL_RANK").value_or(c10::utils::get_env("SLURM_LOCALID").value_or(""));
  return static_cast<at::DeviceIndex>(std::strtoul(named.c_str(), nullptr, 10) % at::getNumGPUs());
}

#ifdef PALESTRA_CUDA
/// Asks CUDA itself, since LibTorch takes a driver that is too old for a machine without a GPU.
CudaMachine survey_machine() {
  CudaMachine machine{.built_for = CUDART_VERSION};
  cudaDriverGetVersion(&machine.driver_supports);
  if (cudaGetDeviceCount(&machine.gpus) != cudaSuccess) machine.gpus = 0;
  if (machine.gpus == 0) return machine;
  const cudaDeviceProp& gpu = *at::cuda::getDeviceProperties(own_gpu());
  machine.name = gpu.name;
  machine.compute_capability = 10 * gpu.major + gpu.minor;
  return machine;
}

/// A graph holds the address of cuBLAS's workspace. LibTorch keeps one for each stream and, from 2.12, frees it when
/// any graph of that stream is destroyed (pytorch/pytorch#193402). With none to find, a capture makes one in the
/// graph's own memory, which lasts as long as the graph; and once that is forgotten too, nothing else comes to use it.
void forget_workspaces() {
#if TORCH_VERSION_MAJOR > 2 || TORCH_VERSION_MINOR >= 12
  at::cuda::clearCublasWorkspacesForStream(c10::cuda::getCurrentCUDAStream());
#endif
}
#endif

}  // namespace

void require(Backend backend) {
  if (backend != Backend::cuda) return;
#ifdef PALESTRA_CUDA
  static const std::optional<std::string> unmet = unmet_requirement(survey_machine());
  if (unmet) throw UsageError("the configuration asks for the device \"cuda\", and " + *unmet);
#else
  throw UsageError("the configuration asks for the device \"cuda\", and this build has no CUDA: see docs/cluster.md");
#endif
}

double megabytes_for([[maybe_unused]] Backend backend) {
#ifdef PALESTRA_CUDA
  if (backend == Backend::cuda)
    return static_cast<double>(at::cuda::getDeviceProperties(own_gpu())->totalGlobalMem) / 1e6;
#endif
  return usable_megabytes();
}

Device::Device(Backend backend, Role role) {
  if (backend != Backend::cuda) return;
  require(backend);
  place_ = at::Device(at::kCUDA, own_gpu());
  at::globalContext().lazyInitDevice(at::kCUDA);
  at::globalContext().setAllowTF32CuBLAS(true);
  // Taken once, because a pool hands out the same few in turn. NCCL takes its own from that of low priority.
  const c10::impl::VirtualGuardImpl cuda(at::kCUDA);
  constexpr bool high_priority = true;
  static const std::array streams = {cuda.getStreamFromGlobalPool(place_, !high_priority),
                                     cuda.getStreamFromGlobalPool(place_, high_priority)};
  work_ = streams[static_cast<std::size_t>(role)];
}

at::Tensor Device::staging(at::IntArrayRef shape, at::ScalarType type) const {
  return at::empty(shape, at::TensorOptions(type).pinned_memory(place_.is_cuda()));
}

void Device::upload(const std::vector<at::Tensor*>& tensors) const {
  constexpr bool non_blocking = true;
  for (at::Tensor* tensor : tensors) *tensor = tensor->to(place_, non_blocking);
}

void CapturedWork::run(const Device& device, const std::function<void()>& work) {
  // Libraries set themselves up in their first calls, which a graph cannot hold.
  constexpr int warm_up = 3;
  if (replay_) return replay_();
  if (!device.place().is_cuda() || ++runs_ <= warm_up) return work();
#ifdef PALESTRA_CUDA
  forget_workspaces();
  c10::cuda::CUDACachingAllocator::emptyCache();  // frees the memory of earlier graphs, which a capture cannot do
  const auto graph = std::make_shared<at::cuda::CUDAGraph>();
  graph->capture_begin({0, 0}, cudaStreamCaptureModeThreadLocal);  // workers' threads may be using the GPU too
  work();
  graph->capture_end();
  forget_workspaces();
  replay_ = [graph] { graph->replay(); };
  replay_();
#endif
}

}  // namespace palestra
