#include "policies/growth.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "core/error.hpp"
#include "engine/outside/layout.hpp"

namespace palestra {
namespace {

/// For each place along an axis of the old network, that along the new one's.
using Moves = std::vector<int>;

Moves in_place(std::int64_t count) {
  Moves moves(count);
  std::iota(moves.begin(), moves.end(), 0);
  return moves;
}

/// Where the old places went, by their names or, with none, by their order.
Moves matched(const std::vector<std::string>& before, const std::vector<std::string>& now, std::pair<int, int> counts,
              std::string_view kind) {
  if (before.empty() || now.empty()) {
    expect(counts.first <= counts.second, "it has ", counts.first, ' ', kind, ", and the game has only ",
           counts.second);
    return in_place(counts.first);
  }
  expect(std::ssize(before) == counts.first && std::ssize(now) == counts.second, "the game's names do not fit its ",
         kind);
  std::map<std::string_view, int> places;
  for (int place = 0; const std::string& name : now) places.emplace(name, place++);
  Moves moves;
  moves.reserve(before.size());
  for (const std::string& name : before) {
    expect(places.contains(name), "the game no longer has ", quote(name), " among its ", kind);
    moves.push_back(places.at(name));
  }
  return moves;
}

Meanings meanings_of(const Ruleset& ruleset, std::string_view vocabulary) {
  return ruleset.layout ? Layout::of_vocabulary(ruleset.layout->game(), vocabulary).meanings()
                        : ruleset.meanings(vocabulary);
}

class Growth {
 public:
  Growth(const Graph& before, const Graph& now, const Meanings& old_names, const Meanings& names)
      : before_(before),
        now_(now),
        dense_(matched(old_names.dense, names.dense, {before.encoder.dense, now.encoder.dense}, "inputs")),
        sparse_(matched(old_names.sparse, names.sparse, {before.encoder.sparse, now.encoder.sparse}, "features")),
        reals_(matched(old_names.reals, names.reals, {before.encoder.reals, now.encoder.reals}, "inputs")),
        choices_(matched(old_names.choices, names.choices, {before.heads.choices, now.heads.choices}, "actions")),
        components_(matched(old_names.components, names.components, {before.heads.components, now.heads.components},
                            "actions")) {
    expect(before.heads.targets <= now.heads.targets, "the game has fewer targets");
    const auto has_grown = [](const Field& old, const Field& field) {
      return old.kind == field.kind && old.source == field.source && old.planes <= field.planes &&
             old.depth <= field.depth &&
             (old.kind == Field::Kind::entities || (old.height == field.height && old.width == field.width));
    };
    expect(std::ranges::equal(before.encoder.fields, now.encoder.fields, has_grown),
           "the game's boards or sets have other shapes");
  }

  /// Of the first axis.
  Moves rows(const Parameter& old) const {
    const std::string& name = old.name;
    if (name.starts_with("normalization.") && !name.ends_with("value_scale")) return reals_;
    if (name == "choice_embedding" || name.starts_with("critic_advantage_head.")) return choices_;
    if (name.ends_with("embedding")) return sparse_;
    if (name.starts_with("component_head.")) return components_;
    if (!name.starts_with("head.")) return in_place(old.shape.front());
    Moves with_value = choices_;
    with_value.push_back(now_.heads.choices);
    return with_value;
  }

  /// Of the second. A critic starts again on secrets that have changed.
  Moves columns(const Parameter& old) const {
    const std::string& name = old.name;
    if (name == "hidden.0.weight") return plain(Field::Source::dense, dense_);
    if (name == "reals.weight") return plain(Field::Source::reals, reals_);
    if (name == "critic_hidden.weight" && before_.heads.secrets != now_.heads.secrets)
      return in_place(before_.encoder.hidden.back());
    for (std::size_t index = 0; index < before_.encoder.fields.size(); ++index) {
      if (name == before_.encoder.name_of(index) + ".stem.0.weight") return channels(index);
    }
    return in_place(old.shape.size() == 2 ? old.shape[1] : 1);
  }

 private:
  Moves plain(Field::Source source, const Moves& inputs) const {
    const std::vector<int> kept = now_.encoder.plain(source);
    Moves moves = before_.encoder.plain(source);
    for (int& input : moves) {
      const auto found = std::ranges::lower_bound(kept, inputs[input]);
      expect(found != kept.end() && *found == inputs[input], "one of its inputs is now part of a board or a set");
      input = static_cast<int>(found - kept.begin());
    }
    return moves;
  }

  Moves channels(std::size_t index) const {
    const Field& old = before_.encoder.fields[index];
    const Field& field = now_.encoder.fields[index];
    Moves moves = in_place(std::int64_t{Graph::Convolutions::taps} * old.channels());
    for (int& place : moves) {
      const int channel = place % old.channels();
      place = place / old.channels() * field.channels() + channel / old.depth * field.depth + channel % old.depth;
    }
    return moves;
  }

  const Graph& before_;
  const Graph& now_;
  Moves dense_;
  Moves sparse_;
  Moves reals_;
  Moves choices_;
  Moves components_;
};

void copy_over(const Growth& growth, const Parameter& old, std::span<const float> from, const Parameter& parameter,
               std::span<float> to) {
  const Moves columns = growth.columns(old);
  const std::int64_t width = parameter.size / parameter.shape.front();
  const std::int64_t old_width = old.size / old.shape.front();
  for (std::int64_t old_row = 0; const int row : growth.rows(old)) {
    for (std::size_t column = 0; row < parameter.shape.front() && column < columns.size(); ++column)
      to[row * width + columns[column]] = from[old_row * old_width + column];
    ++old_row;
  }
}

/// A set's new places are normalised as its first is, and its sum keeps its scale.
void give_room(const Field& old, std::size_t index, Policy& grown) {
  const Graph::Encoder& encoder = grown.graph.encoder;
  const Field& field = encoder.fields[index];
  const Normalization statistics(std::span(grown.weights), encoder.reals, false);
  for (const std::span<float> part : {statistics.means, statistics.deviations, statistics.counts, statistics.active}) {
    for (int cell = 1; field.source == Field::Source::reals && cell < field.cells(); ++cell)
      std::copy_n(&part[field.input(0, 0)], field.depth, &part[field.input(cell, 0)]);
  }
  const std::vector<Parameter> parameters = grown.graph.parameters();
  const Parameter& output = *std::ranges::find(parameters, encoder.name_of(index) + ".output.weight", &Parameter::name);
  const float scale = std::sqrt(static_cast<float>(field.cells()) / static_cast<float>(old.cells()));
  for (std::int64_t i = 0; i < output.size; ++i) {
    if (i % output.shape[1] < encoder.width_of(field)) grown.weights[output.offset + i] *= scale;
  }
}

}  // namespace

Policy grown_to_fit(const Policy& policy, const Ruleset& ruleset) {
  const auto misfit = policy.misfit(ruleset);
  if (!misfit) return policy;
  const Encoding& encoding = ruleset.encoding;
  expect(policy.game == ruleset.info.name && policy.encoder_version == encoding.version, *misfit);
  const Meanings names = meanings_of(ruleset, encoding.vocabulary);
  expect(!names.choices.empty() || encoding.vocabulary.starts_with(policy.vocabulary), *misfit);
  Policy grown = Policy::untrained(ruleset, policy.graph.fitted(encoding), 0);
  grown.decisions = policy.decisions;
  const Growth growth(policy.graph, grown.graph, meanings_of(ruleset, policy.vocabulary), names);
  const std::vector<Parameter> before = policy.graph.parameters();
  for (const Parameter& parameter : grown.graph.parameters()) {
    const std::span<float> values = std::span(grown.weights).subspan(parameter.offset, parameter.size);
    const auto old = std::ranges::find(before, parameter.name, &Parameter::name);
    const bool takes_inputs = parameter.name == "reals.weight" || parameter.name == "sparse_embedding";
    if (takes_inputs || (old != before.end() && parameter.shape.size() == 2)) std::ranges::fill(values, 0);
    if (old != before.end()) copy_over(growth, *old, std::span(policy.weights).subspan(old->offset), parameter, values);
  }
  for (std::size_t index = 0; const Field& old : policy.graph.encoder.fields) {
    if (old.kind == Field::Kind::entities) give_room(old, index, grown);
    ++index;
  }
  return grown;
}

std::string variant_of(const Policy& policy, const GameEntry& game) {
  if (game.variants.empty() || policy.game != game.name) return "";
  return std::string(game.read_rules(config::Reader(policy.rules))->info.variant);
}

}  // namespace palestra
