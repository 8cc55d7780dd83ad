// Naming a network's inputs and outputs after the agents' spaces.
#include "core/text.hpp"
#include "engine/outside/layout.hpp"

namespace palestra {
namespace {

/// In the order of `Space::leaves`.
void add_paths(const Space& space, const std::string& path, std::vector<std::string>& paths) {
  if (space.items.empty() && !space.leaves().empty()) paths.push_back(path);
  for (std::size_t i = 0; i < space.items.size(); ++i)
    add_paths(space.items[i], concat(path, '/', space.keys.empty() ? std::to_string(i) : space.keys[i]), paths);
}

/// Of one of a space's floats, by its index along each axis.
std::string name_in(const Space& space, const std::string& path, int index) {
  std::string name;
  for (auto length = space.shape.rbegin(); length != space.shape.rend(); index /= *length++)
    name = concat('[', index % *length, ']', name);
  return path + name;
}

/// A discrete float has a name for each of its values, and any other `each` names. The first agent to ask names them.
void name_values(const Space& space, const std::string& path, int each, std::string* names) {
  for (int index = 0; index < space.size; ++index) {
    const bool is_discrete = space.type == Space::Type::discrete;
    for (int value = 0; value < (is_discrete ? space.sizes[index] : each); ++value, ++names) {
      if (names->empty())
        *names = concat(name_in(space, path, index), '=', value + (is_discrete ? space.starts[index] : 0));
    }
  }
}

}  // namespace

Meanings Layout::meanings() const {
  using Names = std::vector<std::string>;
  Meanings all{.dense = Names(encoding_.dense),
               .reals = Names(encoding_.reals),
               .choices = Names(encoding_.choices),
               .components = Names(encoding_.component_outputs())};
  for (Seat seat = 0; const Agent& agent : agents_) {
    Names paths;
    add_paths(agent.observation, agent.name, paths);
    for (auto path = paths.begin(); const Leaf& leaf : leaves(seat)) {
      std::string* names = (leaf.space.type == Space::Type::box ? all.reals : all.dense).data() + leaf.first;
      if (leaf.cells.empty()) name_values(leaf.space, *path, 1, names);
      for (std::size_t cell = 0; cell < leaf.pixels_in_cell.size(); ++cell) {
        if (names[cell].empty()) names[cell] = concat(*path, " cell ", cell, " of ", leaf.pixels_in_cell.size());
      }
      ++path;
    }
    if (first_agent_input_) all.dense[*first_agent_input_ + seat] = "is " + agent.name;
    Names& outputs = encoding_.components.empty() ? all.choices : all.components;
    name_values(agent.action, agent.name, 2, &outputs[places_[seat++].first_output]);
  }
  return all;
}

}  // namespace palestra
