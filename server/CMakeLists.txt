find_package(uriparser CONFIG REQUIRED)
find_package(utf8proc REQUIRED)

# The web table, and under each game's name the drawing that it shares with its replay page. A folder changes when a file
# is added to it.
file(GLOB drawings ${PROJECT_SOURCE_DIR}/engine/*/web)
foreach(web ${PROJECT_SOURCE_DIR}/clients/web ${drawings})
  string(REGEX MATCH "/engine/([^/]+/)web$" in_a_game ${web})
  set(prefix ${CMAKE_MATCH_1})
  file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE ${web} ${web}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web})
  foreach(entry IN LISTS entries)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/${entry})
    if(entry MATCHES "\\.(html|css|js|svg|json)$")
      file(READ ${web}/${entry} text)
      string(APPEND files "{\"${prefix}${entry}\", R\"embedded(${text})embedded\"},\n")
    endif()
  endforeach()
endforeach()
file(CONFIGURE OUTPUT web_files.cpp @ONLY CONTENT [[
#include "server/web_files.hpp"
const std::map<std::string_view, std::string_view>& palestra::server::web_files() {
  static const std::map<std::string_view, std::string_view> files = {@files@};
  return files;
}
]])

palestra_messages(calls)
palestra_library(server
  access.cpp bot_memory_store.cpp explanations.cpp http.cpp http_routes.cpp metrics.cpp names.cpp platform.cpp
  player_registry.cpp requests.cpp response.cpp router.cpp server.cpp session_manager.cpp stateless.cpp table.cpp
  table_advice.cpp table_file.cpp table_invitations.cpp table_session.cpp zeromq.cpp ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
palestra_embed(palestra_server openapi openapi.json)
target_link_libraries(palestra_server PUBLIC palestra_net palestra_runtime
  PRIVATE palestra_caf_support palestra_calls boost_headers fmt::fmt prometheus-cpp::core uriparser::uriparser utf8proc::utf8proc)
