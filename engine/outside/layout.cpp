// Placing the agents' spaces among a network's inputs and outputs.
#include "engine/outside/layout.hpp"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/limits.hpp"

namespace palestra {
namespace {

using Type = Space::Type;

/// Longer axes of an image are its height and width, and shorter ones its channels or frames.
constexpr int most_channels = 16;

int cells_along(int length, int side) { return length > most_channels ? (length + side - 1) / side : length; }

/// The cell of each pixel, with the smallest squares that make few enough cells. `shape` becomes the cells'.
std::vector<std::uint16_t> pooled_cells(const Space& image, std::vector<int>& shape) {
  const auto cells_with = [&](int side) {
    return std::transform_reduce(image.shape.begin(), image.shape.end(), 1, std::multiplies(),
                                 [&](int length) { return cells_along(length, side); });
  };
  int side = 2;
  while (side < Space::max_size && cells_with(side) > Layout::most_pixels) ++side;
  expect(cells_with(side) <= Layout::most_pixels, "an image has too many channels");
  std::vector<std::uint16_t> cells = {0};
  shape.clear();
  for (const int length : image.shape) {
    shape.push_back(cells_along(length, side));
    std::vector<std::uint16_t> finer;
    for (const int cell : cells) {
      for (int i = 0; i < length; ++i) {
        finer.push_back(cell * cells_along(length, side) + (length > most_channels ? i / side : i));
      }
    }
    cells = std::move(finer);
  }
  return cells;
}

/// Two axes are a grey picture, or else a list of entities. Of three, the height and width are the two that are equal,
/// or else the longer two. Four are frames of pictures.
std::optional<Field> field_of(const std::vector<int>& shape, Field::Source source, int first) {
  Field field{.source = source, .first = first};
  if (shape.size() == 2 && source == Field::Source::reals) {
    field = Field::entities(first, shape[0], shape[1]);
    field.source = source;
    return shape[0] <= max_entities ? std::optional(field) : std::nullopt;
  }
  std::vector<int> axes = shape;
  const bool has_planes =
      shape.size() == 4 || (shape.size() == 3 && shape[0] != shape[1] && (shape[1] == shape[2] || shape[0] < shape[2]));
  if (shape.size() < 2 || shape.size() > 4) return std::nullopt;
  if (!has_planes) axes.insert(axes.begin(), 1);
  axes.resize(4, 1);
  std::tie(field.planes, field.height, field.width, field.depth) = std::tie(axes[0], axes[1], axes[2], axes[3]);
  return field;
}

Layout::Agent read_agent(const Json& description) {
  Layout::Agent agent{as_text(member(description, "name"), "name"), Space::read(member(description, "observation")),
                      Space::read(member(description, "action"))};
  Space& action = agent.action;
  expect((action.type == Type::discrete || action.type == Type::box) && action.size > 0 &&
             action.size <= max_encoding_size,
         "an action must be discrete or a box, of 1 to ", max_encoding_size, " values");
  const std::int64_t mask_size = std::accumulate(action.sizes.begin(), action.sizes.end(), std::int64_t{0});
  expect(mask_size <= max_encoding_size, "an action's sizes may add up to at most ", max_encoding_size);
  agent.mask_size = static_cast<int>(mask_size);
  if (action.type == Type::box && action.low.empty()) {
    action.low.assign(action.size, -INFINITY);
    action.high.assign(action.size, INFINITY);
  }
  return agent;
}

void add_inputs(int& count, int more) {
  count += more;
  expect(count <= max_encoding_size, "its observations make more than ", max_encoding_size,
         " inputs. Wrap the environment so that they are smaller");
}

}  // namespace

Layout::Layout(std::string game, const Json& description, bool agent_input) : game_(std::move(game)) {
  const Json& agents = member(description, "agents");
  expect(agents.is_array() && !agents.empty() && agents.size() <= max_agents, "it has ", agents.size(),
         " agents, and must have from 1 to ", max_agents);
  for (const Json& agent : agents) agents_.push_back(read_agent(agent));
  std::vector<int> board;
  if (description.contains("board")) {
    for (const Json& length : as_list(description["board"], "board", 3, 3))
      board.push_back(static_cast<int>(as_integer(length, "board", 1, max_encoding_size)));
    board.push_back(1);
  }
  const bool as_vector = std::ranges::any_of(
      agents_, [](const Agent& agent) { return agent.action.type == Type::box || agent.action.size > 1; });
  for (std::size_t seat = 0; const Agent& agent : agents_) {
    const std::size_t sees_as = std::ranges::find(agents_, agent.observation, &Agent::observation) - agents_.begin();
    const std::size_t acts_as = std::ranges::find(agents_, agent.action, &Agent::action) - agents_.begin();
    Place place = acts_as < seat ? places_[acts_as] : Place();
    if (acts_as == seat) place_outputs(agent, as_vector, place);
    if (sees_as == seat) inputs_.push_back(place_inputs(agent.observation, board));
    place.inputs = sees_as < seat ? places_[sees_as].inputs : inputs_.size() - 1;
    places_.push_back(place);
    ++seat;
  }
  if (agent_input) first_agent_input_ = encoding_.dense;
  add_inputs(encoding_.dense, agent_input ? static_cast<int>(agents_.size()) : 0);
  encoding_.dense = std::max(1, encoding_.dense);
  encoding_.choices = std::max(1, encoding_.choices);
  const bool shows_all = description.contains("shows_all") && description["shows_all"] == true;
  if (const int widest =
          std::ranges::max(agents_, {}, [](const Agent& one) { return one.observation.size; }).observation.size;
      shows_all) {
    add_inputs(encoding_.hidden, widest * (static_cast<int>(agents_.size()) - 1));
  }
  encoding_.vocabulary = to_line({{"agents", agents}, {"agent_input", agent_input}, {"shows_all", shows_all}});
}

Layout Layout::of_vocabulary(std::string game, std::string_view vocabulary, std::vector<Field> fields) {
  const Json description = parse_json(vocabulary);
  Layout layout(std::move(game), description, member(description, "agent_input") == true);
  layout.encoding_.fields = std::move(fields);
  check_fields(layout.encoding_);
  return layout;
}

Layout Layout::of_encoding(std::string game, const Encoding& encoding) {
  expect(encoding.sparse == 0 && encoding.targets == 0, "the observations and actions of ", game,
         " are more than an array and a choice");
  Json agent = {{"name", "agent"}};
  agent["observation"] = {{"type", "pixels"}, {"shape", Json::array({encoding.dense})}};
  agent["action"] = {{"type", "discrete"},
                     {"shape", Json::array()},
                     {"sizes", Json::array({encoding.choices})},
                     {"starts", Json::array({0})}};
  Layout layout(std::move(game), {{"agents", Json::array({agent})}}, false);
  layout.encoding_ = encoding;
  return layout;
}

std::vector<Layout::Leaf> Layout::place_inputs(const Space& observation, const std::vector<int>& board) {
  std::vector<Leaf> leaves;
  for (const Space* leaf : observation.leaves()) {
    int& count = leaf->type == Type::box ? encoding_.reals : encoding_.dense;
    Leaf& placed = leaves.emplace_back(Leaf{*leaf, count});
    std::vector<int> shape = board.empty() ? leaf->shape : board;
    if (leaf->type == Type::pixels && leaf->size > most_pixels && leaf->shape.size() > 1) {
      placed.cells = pooled_cells(*leaf, shape);
      placed.pixels_in_cell.resize(placed.cells.back() + 1);
      for (const std::uint16_t cell : placed.cells) ++placed.pixels_in_cell[cell];
      add_inputs(count, placed.cells.back() + 1);
    } else if (leaf->type == Type::discrete) {
      for (const int size : leaf->sizes) add_inputs(count, size);
    } else {
      add_inputs(count, leaf->size);
    }
    const auto size = std::accumulate(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
    expect(board.empty() || size == count - placed.first, "'board' does not fit the observation");
    if (leaf->type == Type::discrete || leaf->size == 0 || std::ssize(encoding_.fields) == max_fields) continue;
    const auto source = leaf->type == Type::box ? Field::Source::reals : Field::Source::dense;
    if (const auto field = field_of(shape, source, placed.first)) encoding_.fields.push_back(*field);
  }
  return leaves;
}

void Layout::place_outputs(const Agent& agent, bool as_vector, Place& place) {
  std::vector<std::uint16_t>& components = encoding_.components;
  place.first_component = static_cast<int>(components.size());
  place.first_output = as_vector ? encoding_.component_outputs() : encoding_.choices;
  if (as_vector) {
    components.insert(components.end(), agent.action.sizes.begin(), agent.action.sizes.end());
    components.resize(place.first_component + agent.action.size, Encoding::continuous);
  } else {
    encoding_.choices += agent.mask_size;
  }
  expect(std::max(encoding_.choices, encoding_.component_outputs()) <= max_encoding_size, "its actions make more than ",
         max_encoding_size, " outputs");
}

bool Layout::tells_apart(Seat one, Seat other) const {
  return one != other && (first_agent_input_ || places_[one].inputs != places_[other].inputs ||
                          places_[one].first_output != places_[other].first_output);
}

}  // namespace palestra
