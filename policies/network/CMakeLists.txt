find_package(hwy 1.3 REQUIRED GLOBAL)

set(vector_code native/adam.cpp native/attend.cpp native/first_layer.cpp native/gru.cpp native/layers.cpp
  native/product.cpp native/softmax.cpp)
palestra_library(network backend.cpp compute.cpp native/components.cpp native/pass_backward.cpp ${vector_code}
  libtorch/device.cpp libtorch/executor.cpp libtorch/fields.cpp
  libtorch/gpu_requirements.cpp libtorch/inputs.cpp libtorch/network.cpp)
target_link_libraries(palestra_network PUBLIC palestra_runtime PRIVATE palestra_process hwy::hwy)
palestra_use_torch(palestra_network)
# This leaves SSE2, AVX2 and AVX-512 on x86, and NEON on Arm. Their later forms add nothing that the code uses, as long
# as it does without CompressStore. It keeps vectors in arrays, which those of unknown length cannot be.
set_source_files_properties(${vector_code} PROPERTIES COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV)")
set_source_files_properties(native/adam.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
if(TARGET torch_cuda)
  target_link_libraries(palestra_network PRIVATE torch::cudart)
  set_source_files_properties(libtorch/device.cpp PROPERTIES COMPILE_DEFINITIONS PALESTRA_CUDA)
endif()
