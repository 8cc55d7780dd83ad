# The linters that ./run lint installs beside those of development.yml.
channels:
  - conda-forge
dependencies:
  - biome=2.4
