// From the settings that a user typed to rules and two strategies that can play by them.
#pragma once

#include "plane/expectation.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {

struct Contestant {
  const Strategy* strategy;
  Arguments arguments;
};

struct Setup {
  Rules rules;
  Contestant maker;
  Contestant breaker;
  std::int64_t bound = empty;       // proved, on Maker's rounds
  std::int64_t hole_bound = empty;  // proved, on the holes that survive Breaker's turns
  std::optional<Expectation> expectation = {};
  CellRecord record = {};

  bool has_outside_player() const {
    return maker.strategy->is_outside() || breaker.strategy->is_outside();
  }
};

// The start files read so far: many cells share one.
using StartFiles = std::map<std::pair<std::string, Variant>, std::shared_ptr<const Start>>;

// Throws SettingError. The setup points into the registry.
Setup read_setup(Settings settings, const std::vector<Strategy>& registry, StartFiles& starts);

}  // namespace mblab::plane
