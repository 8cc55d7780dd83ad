# What `pip install` builds: the Python package alone, with the headers of vendor/ and no other library.
set(PALESTRA_PYTHON ON)
set(PALESTRA_TRAINING OFF)
set(PALESTRA_TESTS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
