#pragma once

#include "config/reader.hpp"
#include "core/error.hpp"

namespace palestra::config {

/// What a `Reader` throws for a number that is outside its option's range.
class OutOfRange : public UsageError {
 public:
  OutOfRange(const std::string& message, std::string full_key, Range allowed)
      : UsageError(message), key(std::move(full_key)), range(allowed) {}

  std::string key;
  Range range;
};

}  // namespace palestra::config
