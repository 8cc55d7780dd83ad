# Playing a policy with no library: the native executor over its portable kernels.
set(native ../network/native)
palestra_library(runtime runtime_player.cpp ../act.cpp ../adaptive_player.cpp ../advice.cpp
  ../contestant_sampling.cpp ../handicap.cpp ../offered_player.cpp ../policy_player.cpp ../policy_reasons.cpp
  ../policy_states.cpp ${native}/attention_pass.cpp ${native}/convolution_pass.cpp
  ${native}/core_pass.cpp ${native}/executor.cpp ${native}/parameters.cpp ${native}/pass.cpp ${native}/portable_kernels.cpp)
target_link_libraries(palestra_runtime PUBLIC palestra_policies)
# Its loops are several times slower unless they are vectorised, even in a build that is meant to be small.
set_source_files_properties(${native}/portable_kernels.cpp PROPERTIES COMPILE_OPTIONS
  $<$<CONFIG:MinSizeRel>:$<IF:$<BOOL:${MSVC}>,/O2,-O3>>)
