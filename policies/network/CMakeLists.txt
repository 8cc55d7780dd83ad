palestra_library(network compute.cpp network.cpp network_player.cpp)
# Private: official LibTorch builds carry old Protobuf headers, which must never reach a target that uses Protobuf.
target_link_libraries(palestra_network PUBLIC palestra_policies PRIVATE torch)
