find_package(CLI11 REQUIRED)

foreach(preset bench clash clash-gpu clash-ladder kuhn leduc mus truco truco-gpu truco-pairs)
  set(file ${PROJECT_SOURCE_DIR}/config/${preset}.toml)
  file(READ ${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  string(APPEND presets "{\"${preset}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT presets.cpp @ONLY CONTENT [[
#include "cli/presets.hpp"
palestra::cli::Presets palestra::cli::builtin_presets() { return {@presets@}; }
]])

set(commit ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_command(OUTPUT ${commit} DEPFILE ${commit}.d COMMENT "Looking up the commit" VERBATIM
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit} -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)

palestra_library(cli
  arguments.cpp bench.cpp bench_learner.cpp bench_network.cpp bench_samples.cpp cli.cpp console.cpp evaluate.cpp
  exploit.cpp export.cpp keygen.cpp league.cpp match.cpp outputs.cpp
  play.cpp play/menu.cpp play/narrator.cpp players.cpp profile.cpp program.cpp record_reports.cpp replay.cpp report.cpp review.cpp
  report/charts.cpp report/comparison_page.cpp report/html.cpp report/league_page.cpp report/tournament_views.cpp
  serve.cpp stop_signals.cpp tournament.cpp train.cpp worker.cpp
  completion/completion.cpp config.cpp configurations.cpp ${CMAKE_CURRENT_BINARY_DIR}/presets.cpp ${commit})
palestra_embed(palestra_cli report_style report/page.css)
palestra_embed(palestra_cli bash_completion completion/bash.sh)
palestra_embed(palestra_cli fish_completion completion/fish.fish)
palestra_embed(palestra_cli zsh_completion completion/zsh.zsh)
target_compile_definitions(palestra_cli PRIVATE PALESTRA_VERSION="${PROJECT_VERSION}")
target_link_libraries(palestra_cli PUBLIC palestra_policies PRIVATE palestra_actors palestra_onnx palestra_outside palestra_server
  CLI11::CLI11 fmt::fmt)

add_executable(palestra main.cpp)
target_link_libraries(palestra PRIVATE palestra_cli palestra_bots)
