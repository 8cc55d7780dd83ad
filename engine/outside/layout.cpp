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
/// Bounds that are further apart, such as the largest floats, stand for none.
constexpr float widest_range = 1e6F;

int cells_along(int length, int side) { return length > most_channels ? (length + side - 1) / side : length; }

/// The cell of each pixel, with the smallest squares that make few enough cells.
std::vector<std::uint16_t> pooled_cells(const Space& image) {
  const auto cells_with = [&](int side) {
    return std::transform_reduce(image.shape.begin(), image.shape.end(), 1, std::multiplies(),
                                 [&](int length) { return cells_along(length, side); });
  };
  int side = 2;
  while (side < Space::max_size && cells_with(side) > Layout::most_pixels) ++side;
  expect(cells_with(side) <= Layout::most_pixels, "an image has too many channels");
  std::vector<std::uint16_t> cells = {0};
  for (const int length : image.shape) {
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

std::uint8_t as_byte(float pixel) { return static_cast<std::uint8_t>(std::clamp(pixel + 0.5F, 0.0F, 255.0F)); }

bool is_bounded(const Space& box, int index) { return box.high[index] - box.low[index] <= widest_range; }

bool is_one_of(const Space& discrete, int index, float value) {
  const double offset = double{value} - discrete.starts[index];
  return offset >= 0 && offset < discrete.sizes[index] && std::trunc(offset) == offset;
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
  const bool as_vector = std::ranges::any_of(
      agents_, [](const Agent& agent) { return agent.action.type == Type::box || agent.action.size > 1; });
  for (std::size_t seat = 0; const Agent& agent : agents_) {
    const std::size_t sees_as = std::ranges::find(agents_, agent.observation, &Agent::observation) - agents_.begin();
    const std::size_t acts_as = std::ranges::find(agents_, agent.action, &Agent::action) - agents_.begin();
    Place place = acts_as < seat ? places_[acts_as] : Place();
    if (acts_as == seat) place_outputs(agent, as_vector, place);
    if (sees_as == seat) inputs_.push_back(place_inputs(agent.observation));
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

Layout Layout::of_vocabulary(std::string game, std::string_view vocabulary) {
  const Json description = parse_json(vocabulary);
  return {std::move(game), description, member(description, "agent_input") == true};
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

std::vector<Layout::Field> Layout::place_inputs(const Space& observation) {
  std::vector<Field> fields;
  for (const Space* leaf : observation.leaves()) {
    int& count = leaf->type == Type::box ? encoding_.reals : encoding_.dense;
    Field& field = fields.emplace_back(Field{*leaf, count});
    if (leaf->type == Type::pixels && leaf->size > most_pixels && leaf->shape.size() > 1) {
      field.cells = pooled_cells(*leaf);
      field.pixels_in_cell.resize(field.cells.back() + 1);
      for (const std::uint16_t cell : field.cells) ++field.pixels_in_cell[cell];
      add_inputs(count, field.cells.back() + 1);
    } else if (leaf->type == Type::discrete) {
      for (const int size : leaf->sizes) add_inputs(count, size);
    } else {
      add_inputs(count, leaf->size);
    }
  }
  return fields;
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

std::optional<std::string> Layout::fault_in_observation(Seat seat, std::span<const float> observation) const {
  for (int index = 0; const Field& field : inputs_[places_[seat].inputs]) {
    const Space& space = field.space;
    for (int i = 0; i < space.size; ++i, ++index) {
      const float value = observation[index];
      if (!std::isfinite(value)) {
        return concat("value ", index, " of the observation is ", std::isnan(value) ? "NaN" : "infinite");
      }
      if (space.type != Type::discrete || is_one_of(space, i, value)) continue;
      return concat("value ", index, " of the observation is ", value, ", and must be a whole number from ",
                    space.starts[i], " to ", space.starts[i] + space.sizes[i] - 1);
    }
  }
  return std::nullopt;
}

std::optional<std::string> Layout::fault_in_mask(Seat seat, std::span<const std::uint8_t> mask) const {
  for (const int size : agents_[seat].action.sizes) {
    if (std::ranges::count(mask.first(size), 0) == size) return "the action mask allows no action";
    mask = mask.subspan(size);
  }
  return std::nullopt;
}

std::optional<std::string> Layout::fault_in_action(Seat seat, std::span<const float> action,
                                                   std::span<const std::uint8_t> mask) const {
  const Space& space = agents_[seat].action;
  if (std::ssize(action) != space.size) return concat("has ", action.size(), " numbers, and must have ", space.size);
  for (int i = 0; i < std::ssize(space.sizes); mask = mask.subspan(space.sizes[i++])) {
    if (!is_one_of(space, i, action[i])) return "is not in the action space";
    if (mask[static_cast<int>(action[i]) - space.starts[i]] == 0) return "is not legal under the mask";
  }
  return std::nullopt;
}

void Layout::add_observation(Seat seat, std::span<const float> observation, std::span<const std::uint8_t> mask,
                             Batch& batch) const {
  const Place& place = places_[seat];
  const std::span<std::uint8_t> bytes = batch.dense.add_row();
  const std::span<float> reals = batch.reals.add_row();
  if (inputs_.size() > 1) std::ranges::fill(reals, Encoding::absent);
  for (const auto& [space, first, cells, pixels_in_cell] : inputs_[place.inputs]) {
    const std::span<const float> values = observation.first(space.size);
    observation = observation.subspan(space.size);
    if (space.type == Type::box) {
      std::ranges::transform(values, &reals[first], [](float value) {
        return std::clamp(value, -Encoding::largest_real, Encoding::largest_real);
      });
    } else if (space.type == Type::discrete) {
      for (int i = 0, code = first; i < space.size; code += space.sizes[i++]) {
        bytes[code + static_cast<int>(values[i]) - space.starts[i]] = full_scale;
      }
    } else if (cells.empty()) {
      std::ranges::transform(values, &bytes[first], as_byte);
    } else {
      std::vector<float> sums(pixels_in_cell.size());
      for (int i = 0; i < space.size; ++i) sums[cells[i]] += values[i];
      std::ranges::transform(sums, pixels_in_cell, &bytes[first],
                             [](float sum, float pixels) { return as_byte(sum / pixels); });
    }
  }
  if (first_agent_input_) bytes[*first_agent_input_ + seat] = full_scale;
  batch.sparse.end_row();

  const Agent& agent = agents_[seat];
  std::span<std::uint8_t> legal = batch.choice_masks.add_row();
  if (!encoding_.components.empty()) {
    legal[0] = 1;
    legal = batch.component_masks.add_row();
  }
  std::ranges::transform(mask.first(agent.mask_size), &legal[place.first_output],
                         [](std::uint8_t allowed) { return allowed != 0 ? 1 : 0; });
  if (agent.action.type == Type::box) std::fill_n(&legal[place.first_output], 2 * agent.action.size, 1);
}

void Layout::write_action(Seat seat, const BatchView& rows, std::size_t row, std::span<float> action) const {
  const Place& place = places_[seat];
  const Space& space = agents_[seat].action;
  if (encoding_.components.empty()) {
    action[0] = static_cast<float>(rows.actions[row].choice - place.first_output + space.starts[0]);
    return;
  }
  for (int i = 0; i < space.size; ++i) {
    const float value = rows.components[row][place.first_component + i];
    if (space.type == Type::discrete) {
      action[i] = value + static_cast<float>(space.starts[i]);
    } else {
      const float scaled = is_bounded(space, i) ? std::lerp(space.low[i], space.high[i], (value + 1) / 2) : value;
      action[i] = std::clamp(scaled, space.low[i], space.high[i]);
    }
  }
}

void Layout::add_action(Seat seat, std::span<const float> action, Batch& batch) const {
  const Place& place = places_[seat];
  const Space& space = agents_[seat].action;
  Action& choice = batch.actions.emplace_back();
  batch.target_masks.end_row();
  if (encoding_.components.empty()) {
    choice.choice = static_cast<std::uint16_t>(static_cast<int>(action[0]) - space.starts[0] + place.first_output);
    return;
  }
  const std::span<float> components = batch.components.add_row().subspan(place.first_component);
  for (int i = 0; i < space.size; ++i) {
    if (space.type == Type::discrete) {
      components[i] = action[i] - static_cast<float>(space.starts[i]);
    } else if (const float value = std::clamp(action[i], space.low[i], space.high[i]); !is_bounded(space, i)) {
      components[i] = value;
    } else if (space.high[i] > space.low[i]) {
      components[i] = 2 * (value - space.low[i]) / (space.high[i] - space.low[i]) - 1;
    }
  }
}

}  // namespace palestra
