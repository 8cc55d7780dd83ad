#include "actors/transport/codec.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include <messages.pb.h>

#include "actors/transport/compression.hpp"
#include "config/toml.hpp"
#include "core/error.hpp"
#include "policies/style_bias.hpp"

namespace palestra::transport {
namespace {

constexpr int most_opponents = 64;
constexpr double longest_timing = 1e6;
constexpr std::string_view misfit_weights = "the weights do not fit the network";

template <class T>
void put(google::protobuf::RepeatedField<T>* field, const auto& items) {
  field->Assign(items.begin(), items.end());
}

template <class T>
void get(std::vector<T>& items, const google::protobuf::RepeatedField<T>& field) {
  items.assign(field.data(), field.data() + field.size());
}

template <std::size_t size>
void get(std::array<double, size>& items, const google::protobuf::RepeatedField<double>& field) {
  expect(field.size() == size, "its results are invalid");
  std::ranges::copy(field, items.begin());
}

bool is_rounded(const Parameter& parameter, const PlayConfig& config) {
  return config.precision != Precision::float32 && parameter.shape.size() == 2;
}

/// To the nearest, and to the even one of two.
std::uint16_t to_bf16(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

float from_bf16(const char* bytes) {
  std::uint16_t bits = 0;
  std::memcpy(&bits, bytes, sizeof bits);
  return std::bit_cast<float>(std::uint32_t{bits} << 16);
}

Contestant decode_contestant(const pb::OpponentMix::Opponent& opponent, const PlayConfig& config) {
  Contestant contestant{.name = opponent.name(), .bot = opponent.bot()};
  if (opponent.policy().empty()) {
    contestant.bot_options = config::parse_toml(opponent.bot_options(), "the learner's options for a bot");
    contestant.make_bot(config.game->under(*config.ruleset));  // checks the name and the options
  } else {
    contestant.policy = std::make_shared<const Policy>(Policy::parse(opponent.policy()));
    expect(opponent.level() >= 0 && opponent.level() <= expert_level, "an opponent's level is invalid");
    contestant.level = opponent.level();
    if (!opponent.style().empty()) {
      contestant.style = parse_style(opponent.style());
      expect_style(contestant.style, config.game->under(*config.ruleset), config.ruleset->encoding);
    }
    expect(!contestant.policy->misfit(*config.ruleset), "an opponent's policy does not fit the game");
  }
  return contestant;
}

/// The round that fills a parcel can close a decision for every seat, and a traced match adds a row to bootstrap from.
std::int64_t most_rows(const PlayConfig& config) {
  return config.rollout.parcel + config.rollout.games * (config.ruleset->info.seats + (config.encoding.traced ? 1 : 0));
}

}  // namespace

std::int64_t max_bytes_to_learner(const PlayConfig& config) {
  constexpr std::int64_t for_the_rest = 1 << 16;
  constexpr std::int64_t for_numbers = 64;
  constexpr std::int64_t for_features = 1024 * sizeof(Feature);
  const Encoding& shape = config.encoding;
  const auto for_floats =
      static_cast<std::int64_t>(sizeof(float) * (shape.reals + shape.state + shape.components.size()));
  return for_the_rest +
         most_rows(config) * (for_numbers + for_floats + shape.component_outputs() + shape.dense + shape.hidden +
                              shape.standing + shape.choices + shape.targets + (shape.sparse > 0 ? for_features : 0));
}

EncodedParcel encode(const Parcel& any, const Encoding& encoding, const Envelope& envelope, const Timing& timing) {
  pb::ToLearner message;
  message.set_session(envelope.session);
  pb::Delivery& out = *message.mutable_delivery();
  out.set_waited(timing.waited.count());
  out.set_played(timing.played.count());
  put(out.mutable_times(), timing.times.seconds);
  if (envelope.form == Envelope::Form::local)
    return {message.SerializeAsString(), {}, std::make_shared<const Parcel>(any)};

  const Parcel parcel = any.packed(encoding);
  out.set_rows(parcel.size());
  out.set_features(parcel.decisions.sparse.items.size());
  out.set_target_mask_bytes(parcel.decisions.target_masks.items.size());
  out.set_compressed(envelope.form == Envelope::Form::compressed);
  for (const Segment& segment : parcel.segments) {
    out.add_segment_lengths(segment.length);
    out.add_segment_versions(segment.version);
    out.add_segment_next_values(segment.next_value);
    out.add_segment_from_teacher(segment.from_teacher);
    out.add_segment_continues(segment.continues);
    out.add_segment_bootstrap(segment.bootstrap);
  }
  put(out.mutable_matches(), parcel.results.matches);
  put(out.mutable_points(), parcel.results.points);
  out.set_seats(parcel.results.seats);
  put(out.mutable_stats(), parcel.results.stats);
  out.set_returns(parcel.results.returns);
  out.set_dropped(parcel.results.dropped);
  out.set_host_restarts(parcel.results.host_restarts);
  return {message.SerializeAsString(), out.compressed() ? compress(parcel, encoding) : parcel.bytes};
}

Parcel decode(const pb::Delivery& delivery, const Parcel::Bytes& columns, const PlayConfig& config) {
  const Parcel::Shape shape{delivery.rows(), delivery.features(), delivery.target_mask_bytes()};
  Parcel parcel = delivery.compressed() ? decompress(columns.data, config.encoding, shape, max_bytes_to_learner(config))
                                        : Parcel(config.encoding, shape, columns);
  const int segments = delivery.segment_lengths_size();
  expect(delivery.segment_versions_size() == segments && delivery.segment_next_values_size() == segments &&
             delivery.segment_from_teacher_size() == segments && delivery.segment_continues_size() == segments &&
             delivery.segment_bootstrap_size() == segments,
         "its segments' columns differ in length");
  for (int i = 0; i < segments; ++i) {
    parcel.segments.push_back({delivery.segment_lengths(i), delivery.segment_versions(i),
                               delivery.segment_next_values(i), delivery.segment_from_teacher(i),
                               delivery.segment_continues(i), delivery.segment_bootstrap(i)});
  }
  get(parcel.results.matches, delivery.matches());
  get(parcel.results.points, delivery.points());
  parcel.results.seats = delivery.seats();
  get(parcel.results.stats, delivery.stats());
  parcel.results.returns = delivery.returns();
  parcel.results.dropped = delivery.dropped();
  parcel.results.host_restarts = delivery.host_restarts();

  expect(std::ssize(parcel) <= most_rows(config), "it is larger than a credit allows");
  parcel.check(*config.ruleset, config.encoding);
  return parcel;
}

Timing timing_of(const pb::Delivery& delivery) {
  // It only steers the sender's own credit and the metrics, so a wild figure is tamed and the parcel kept. Both
  // functions skip NaN.
  const auto tamed = [](double seconds) { return Seconds(std::fmin(std::fmax(seconds, 0.0), longest_timing)); };
  Timing timing{tamed(delivery.waited()), tamed(delivery.played())};
  for (int i = 0; i < delivery.times_size() && i < std::ssize(phase_names); ++i)
    timing.times.seconds[i] = tamed(delivery.times(i)).count();
  return timing;
}

std::string encode(const Weights& weights, const PlayConfig& config) {
  pb::ToWorker message;
  pb::Weights& out = *message.mutable_weights();
  out.set_version(weights.version);
  out.set_since(weights.since);
  std::vector<std::uint16_t> rounded;
  for (const Parameter& parameter : config.graph.parameters()) {
    const auto values = std::span(weights.values).subspan(parameter.offset, parameter.size);
    if (is_rounded(parameter, config)) {
      std::ranges::transform(values, std::back_inserter(rounded), to_bf16);
    } else {
      out.mutable_values()->Add(values.begin(), values.end());
    }
  }
  out.set_rounded(rounded.data(), std::span(rounded).size_bytes());
  return message.SerializeAsString();
}

Weights decode(const pb::Weights& weights, const PlayConfig& config) {
  Weights out{.version = weights.version(), .since = weights.since()};
  std::span<const float> exact(weights.values());
  std::string_view rounded = weights.rounded();
  for (const Parameter& parameter : config.graph.parameters()) {
    const auto size = static_cast<std::size_t>(parameter.size);
    expect(is_rounded(parameter, config) ? 2 * size <= rounded.size() : size <= exact.size(), misfit_weights);
    if (is_rounded(parameter, config)) {
      for (std::size_t i = 0; i < size; ++i) out.values.push_back(from_bf16(&rounded[2 * i]));
      rounded.remove_prefix(2 * size);
    } else {
      std::ranges::copy(exact.first(size), std::back_inserter(out.values));
      exact = exact.subspan(size);
    }
  }
  expect(out.since >= 0 && out.version >= out.since, "the weights' version is invalid");
  expect(exact.empty() && rounded.empty(), misfit_weights);
  expect(std::ranges::all_of(out.values, [](float value) { return std::isfinite(value); }), "a weight is not finite");
  return out;
}

std::string encode(const OpponentMix& mix) {
  pb::ToWorker message;
  pb::OpponentMix& out = *message.mutable_mix();
  for (const auto& [contestant, kind, share] : mix) {
    pb::OpponentMix::Opponent& opponent = *out.add_opponents();
    opponent.set_name(contestant.name);
    opponent.set_kind(static_cast<std::uint32_t>(kind));
    opponent.set_share(share);
    if (contestant.policy) opponent.set_policy(contestant.policy->to_bytes());
    opponent.set_level(contestant.level);
    if (contestant.style != Style::none) opponent.set_style(spell_style(contestant.style));
    opponent.set_bot(contestant.bot);
    opponent.set_bot_options(to_toml(contestant.bot_options));
  }
  return message.SerializeAsString();
}

OpponentMix decode(const pb::OpponentMix& mix, const PlayConfig& config) {
  expect(mix.opponents_size() <= most_opponents, "there are too many opponents");
  OpponentMix out;
  for (const pb::OpponentMix::Opponent& opponent : mix.opponents()) {
    expect(opponent.kind() < opponent_kind_names.size() && opponent.share() >= 0 && opponent.share() <= 1,
           "an opponent is invalid");
    out.push_back({decode_contestant(opponent, config), static_cast<OpponentKind>(opponent.kind()), opponent.share()});
  }
  return out;
}

}  // namespace palestra::transport
