# What ./run adds to environment.yml when a game or a player is first one in Python.
channels:
  - conda-forge
dependencies:
  - python=3.13
  - numpy
  - pip
  - pip:
      - gymnasium==1.4.*
      - pettingzoo==1.28.*
      - open-spiel==2.0.*
      - mpe2==1.*
      - popgym==1.*
      - pygame-ce==2.*
