// The page holds no rules: the engine plays the record, and the page shows the scenes.
#pragma once

#include <nlohmann/json.hpp>

#include "engine/json.hpp"
#include "engine/record.hpp"

namespace palestra::clash {

class ReplayPage {
 public:
  /// `interval` is the most frames between two moments.
  ReplayPage(const Record& record, int interval);

  /// Takes the next moment, as the scenes of both seats.
  void add(Json first_seat, Json second_seat);
  std::string html() const;

 private:
  Json match_;
  Json last_;
};

}  // namespace palestra::clash
