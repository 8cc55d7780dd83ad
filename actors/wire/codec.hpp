// Between our own types and their messages. Every `decode` checks what it reads, and throws on anything unusable.
#pragma once

#include "learner/options.hpp"
#include "learner/orders.hpp"

namespace palestra::pb {
class Lineup;
class Parcel;
class Weights;
}  // namespace palestra::pb

namespace palestra::wire {

/// Each gives a whole message, ready to send.
std::string encode(const Experience& parcel, std::uint64_t session);
std::string encode(const Weights& weights);
std::string encode(const Lineup& lineup);

Experience decode(const pb::Parcel& parcel, const PlayConfig& config);
Weights decode(const pb::Weights& weights, const PlayConfig& config);
Lineup decode(const pb::Lineup& lineup, const PlayConfig& config);

}  // namespace palestra::wire
