// Between our own types and their messages. Every `decode` checks what it reads, and throws on anything unusable.
#pragma once

#include "actors/transport/protocol.hpp"
#include "learner/options.hpp"
#include "learner/rollout/rollout_setup.hpp"

namespace palestra::pb {
class Delivery;
class OpponentMix;
class Weights;
}  // namespace palestra::pb

namespace palestra::transport {

/// How the parcels of one session are sent.
struct Envelope {
  std::uint64_t session = 0;
  enum class Form : std::uint8_t { plain, compressed, local };
  Form form = Form::plain;
};

/// The most that a message to the learner may hold, compressed or not.
std::int64_t max_bytes_to_learner(const PlayConfig& config);

/// The two frames of a parcel's message.
struct EncodedParcel {
  std::string header;
  Parcel::Bytes columns;
  std::shared_ptr<const Parcel> local;  ///< In place of the columns, and of all the header but its timing.
};

/// Each gives a whole message, ready to send.
EncodedParcel encode(const Parcel& parcel, const Encoding& encoding, const Envelope& envelope,
                     const Timing& timing = {});
/// Unless the precision is float32, the matrices are rounded to bf16. A worker reports the probabilities that it played
/// by.
std::string encode(const Weights& weights, const PlayConfig& config);
std::string encode(const OpponentMix& mix);

Parcel decode(const pb::Delivery& delivery, const Parcel::Bytes& columns, const PlayConfig& config);
Timing timing_of(const pb::Delivery& delivery);
Weights decode(const pb::Weights& weights, const PlayConfig& config);
OpponentMix decode(const pb::OpponentMix& mix, const PlayConfig& config);

}  // namespace palestra::transport
