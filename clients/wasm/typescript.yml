# What ./run lint checks the npm package's types with. It brings Node.
channels:
  - conda-forge
dependencies:
  - typescript=5.9
