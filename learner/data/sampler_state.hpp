// What a serial run keeps beside a checkpoint, so that it resumes with the same bits: the matches in progress, and the
// experience that it has not yet trained on. docs/formats.md describes the file.
#pragma once

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "learner/data/parcel.hpp"

namespace palestra::sampler_state {

std::string to_bytes(const Json& state);
/// Throws unless the file is whole.
Json parse(std::string_view bytes);

/// A parcel without its results. The reader checks its rows.
Json write(const Parcel& parcel, const Encoding& encoding);
Parcel read(const Json& json, const Encoding& encoding);

}  // namespace palestra::sampler_state
