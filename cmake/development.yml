# What ./run adds to environment.yml and python.yml for its commands test, lint, build and package.
channels:
  - conda-forge
dependencies:
  # Tests
  - pytest
  - coverage
  - gcovr
  - pytorch=2.14.*=cpu_mkl*  # for the Python examples, and torchrun
  - jsonschema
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
      - onnx==1.*
      - onnxruntime==1.*
      - optuna==4.*
      - pandas
      - tensorboard==2.*
      - stable-baselines3==2.9.*
      - sb3-contrib==2.9.*
      # For deploy/grafana/
      - grafana-foundation-sdk==1769699379!11.6.0
