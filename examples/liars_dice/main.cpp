#include "cli/cli.hpp"
#include "embedded/preset.hpp"
#include "policies/own_games.hpp"

int main(int argc, char** argv) {
  palestra::Catalogue catalogue;
  palestra::add_own_games(catalogue);
  return palestra::cli::run(argc, argv, catalogue, {{"liars_dice", palestra::embedded::preset}});
}
