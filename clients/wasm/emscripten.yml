# All that ./run build palestra_wasm needs. Emscripten brings Clang and Node.
channels:
  - conda-forge
dependencies:
  - ccache
  - cmake>=3.25
  - emscripten=4.0.9
  - ninja
