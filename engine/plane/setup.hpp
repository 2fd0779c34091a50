// From the settings that a user typed to rules and two strategies that can play by them.
#pragma once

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
  std::int64_t bound;
  CellRecord record;
};

// The start files read so far, by path: many cells share one.
using StartFiles = std::map<std::string, std::shared_ptr<const Start>>;

std::vector<SettingInfo> known_settings();

// Throws SettingError. The setup points into the registry.
Setup read_setup(const Settings& settings, const std::vector<Strategy>& registry,
                 StartFiles& starts);

}  // namespace mblab::plane
