# The toolchain and libraries that the program needs. conda-forge has no CAF, so ./run unpacks the distribution's.
# It adds cmake/python.yml for a game in Python, and cmake/development.yml for the tests and linters.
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
  - gtest=1
  - gmock=1
