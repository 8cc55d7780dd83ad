# shellcheck shell=bash
# Installs LibTorch for CUDA into $deps/cuda. Sourced by ./run, after setup.sh.
: "${root:?}" "${deps:?}"

cuda_torch="torch==2.11.*"
cuda_packages=$deps/cuda/packages
cuda_toolkit=$deps/cuda/toolkit/targets/x86_64-linux

# The libraries are run with the CUDA that PyTorch's package brings, and not with the toolkit's.
# shellcheck disable=SC2034 # for ./run
cuda_options=(-DCMAKE_PREFIX_PATH="$cuda_packages/torch;$deps/env" -DNCCL_ROOT="$cuda_packages/nvidia/nccl"
  -DCUDA_TOOLKIT_ROOT_DIR="$cuda_toolkit" -DCUDAToolkit_ROOT="$cuda_toolkit"
  -DCMAKE_CUDA_COMPILER="$deps/cuda/toolkit/bin/nvcc"
  -DCMAKE_CUDA_HOST_COMPILER="$deps/env/bin/x86_64-conda-linux-gnu-g++"
  -DCMAKE_BUILD_RPATH="$cuda_packages/torch/lib;$cuda_packages/nvidia/cu13/lib;$deps/env/lib")

install_cuda_torch() {
  say "installing $cuda_torch for CUDA, whose package holds LibTorch, into $cuda_packages (about 5 GB)"
  rm -rf "$cuda_packages"
  quietly "$deps/env/bin/python" -m pip install --no-compile --target "$cuda_packages" "$cuda_torch"
}

install_cuda() {
  mkdir -p "$deps/cuda"
  once "$deps/cuda/toolkit.done" "$deps $(<"$root/cmake/cuda-toolkit.yml")" \
    install_conda_programs "$root/cmake/cuda-toolkit.yml" "$deps/cuda/toolkit"
  once "$deps/cuda/packages.done" "$cuda_torch" install_cuda_torch
}
