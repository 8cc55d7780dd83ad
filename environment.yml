# The toolchain and libraries that ./run installs. conda-forge has no CAF, so ./run unpacks the distribution's.
name: palestra
channels:
  - conda-forge
dependencies:
  # Build
  - gxx_linux-64=15
  - sysroot_linux-64=2.34  # the oldest glibc that the package runs on
  - cmake>=3.25
  - ninja
  - ccache
  # Libraries. LibTorch fixes the version of Protobuf.
  - libtorch=2.14.*=cpu_mkl*
  - libhwy=1
  - libprotobuf
  - zeromq=4.3
  - cppzmq=4
  - prometheus-cpp=1
  - libboost-headers
  - cli11=2
  - fmt
  - spdlog=1
  - libutf8proc=2
  - uriparser
  - tomlplusplus=3
  - nlohmann_json=3
  - zlib
  - zstd
  # Tests
  - gtest=1
  - gmock=1
  - python=3.13
  - pytest
  - coverage
  - gcovr
  - pytorch=2.14.*=cpu_mkl*  # for the Python examples
  - jsonschema
  - numpy
  - pyzmq
  - safetensors
  - pyyaml
  - psutil  # for the comparison with other trainers
  - compiler-rt22  # the sanitizers and libFuzzer, for clang-22
  # Linters. Without clang-22, clang-tidy finds no stddef.h.
  - clang-22
  - clang-tools=22
  - ruff
  - mypy
  - shellcheck
  - pip
  - pip:
      # The Python package, and its examples
      - nanobind==3.1.*
      - gymnasium==1.4.*
      - pettingzoo==1.28.*
      - open-spiel==2.0.*
      - mpe2==1.*
      - popgym==1.*
      - onnx==1.*
      - onnxruntime==1.*
      - optuna==4.*
      - pandas
      - tensorboard==2.*
      - pygame-ce==2.*
      - stable-baselines3==2.9.*
      - sb3-contrib==2.9.*
      # For deploy/grafana/
      - grafana-foundation-sdk==1769699379!11.6.0
