find_package(hwy 1.3 REQUIRED GLOBAL)

set(float_code native/adam.cpp native/attend.cpp native/gru.cpp native/layers.cpp native/product.cpp native/softmax.cpp)
set(integer_code native/int16_product.cpp native/terms.cpp)
set(bf16_code native/bf16_product.cpp native/first_layer.cpp native/peak_rates.cpp)
palestra_library(network backend.cpp compute.cpp native/amx_product.cpp native/attention_backward.cpp native/components.cpp
  native/convolution_backward.cpp native/core_backward.cpp native/pass_backward.cpp native/simd_kernels.cpp
  ${float_code} ${integer_code} ${bf16_code}
  libtorch/device.cpp libtorch/executor.cpp libtorch/fields.cpp
  libtorch/gpu_requirements.cpp libtorch/inputs.cpp libtorch/network.cpp)
target_link_libraries(palestra_network PUBLIC palestra_runtime PRIVATE palestra_process hwy::hwy)
palestra_use_torch(palestra_network)
# This leaves SSE2, AVX2 and AVX-512 on x86, and NEON on Arm; and AVX-512's later forms for the code that gains by them.
# All of it keeps vectors in arrays, which those of unknown length cannot be.
set(unused "HWY_SCALAR|HWY_EMU128|HWY_SSSE3|HWY_SSE4|HWY_AVX10_2|HWY_ALL_SVE|HWY_RVV")
foreach(code_and_more "bf16_code;0" "integer_code;HWY_AVX3_ZEN4|HWY_AVX3_SPR" "float_code;HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR")
  list(POP_FRONT code_and_more code)
  set_source_files_properties(${${code}} PROPERTIES COMPILE_DEFINITIONS "HWY_DISABLED_TARGETS=(${unused}|${code_and_more})")
endforeach()
set_source_files_properties(native/adam.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
# GCC's partial redundancy elimination would copy each integer sum from register to register at every step.
set_source_files_properties(${integer_code} ${bf16_code} PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>)
# A square root is then one instruction.
set_source_files_properties(native/layers.cpp PROPERTIES COMPILE_OPTIONS -fno-math-errno)
if(TARGET torch_cuda)
  target_link_libraries(palestra_network PRIVATE torch::cudart)
  set_source_files_properties(libtorch/device.cpp PROPERTIES COMPILE_DEFINITIONS PALESTRA_CUDA)
endif()
