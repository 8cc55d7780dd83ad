// A parcel's columns, as they cross between processes.
//
// Most of them are masks and inputs that are either off or on. Each such column goes as bits, a row at a time, which
// leaves Zstandard a fifth as much to work through, and a third as much to send.
#pragma once

#include "learner/data/parcel.hpp"

namespace palestra::transport {

/// Of a parcel that is packed.
Parcel::Bytes compress(const Parcel& parcel, const Encoding& encoding);
/// Throws unless they are the columns of a parcel of that shape, and it is no larger than `max_bytes`.
Parcel decompress(std::span<const std::byte> bytes, const Encoding& encoding, Parcel::Shape shape,
                  std::uint64_t max_bytes);

}  // namespace palestra::transport
