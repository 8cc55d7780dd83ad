palestra_messages(onnx_model)
palestra_library(onnx builder.cpp export.cpp layers.cpp observation.cpp)
target_link_libraries(palestra_onnx PUBLIC palestra_runtime PRIVATE palestra_onnx_model)
