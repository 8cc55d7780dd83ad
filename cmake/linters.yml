# The linters that ./run lint installs beside those of environment.yml.
channels:
  - conda-forge
dependencies:
  - biome=2.4
