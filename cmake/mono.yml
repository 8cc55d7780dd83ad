# The C# compiler and runtime that ./run lint and ./run test --system use.
channels:
  - conda-forge
dependencies:
  - mono=6.12
