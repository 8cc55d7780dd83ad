// Answers views through the C interface alone, on whatever system it was built for: explain_lines POLICY_FILE. Each
// line in is a seed, a space and a view. Each line out is palestra_explain's reply.
#include <cstdint>
#include <fstream>
#include <iostream>
#include <palestra.h>
#include <sstream>
#include <stdexcept>
#include <string>

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: explain_lines POLICY_FILE");
  std::string reply(PALESTRA_ANSWER_SIZE, '\0');
  const auto check = [&](palestra_status status) {
    if (status != PALESTRA_OK) throw std::runtime_error(reply.data());
  };
  std::ostringstream file;
  file << std::ifstream(argv[1], std::ios::binary).rdbuf();
  const std::string policy = file.str();
  palestra_player* player = nullptr;
  check(palestra_open_policy(policy.data(), policy.size(), nullptr, &player, reply.data(), reply.size()));

  std::uint64_t seed = 0;
  for (std::string view; std::cin >> seed && std::getline(std::cin, view);) {
    check(palestra_explain(player, view.c_str(), seed, reply.data(), reply.size()));
    std::cout << reply.data() << '\n';
  }
  palestra_close(player);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
