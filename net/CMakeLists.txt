find_package(cppzmq REQUIRED)

palestra_library(net address.cpp event_fd.cpp keys.cpp page_server.cpp resolver.cpp socket.cpp zap_authenticator.cpp)
target_link_libraries(palestra_net PUBLIC palestra_process cppzmq PRIVATE palestra_config boost_headers)
