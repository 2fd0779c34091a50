// The registry of strategies. Help, validation, `mblab list` and the conformance test read it.
// To add a strategy, write a file that returns its `Strategy`, and list it in registry.cpp.
#pragma once

#include <functional>
#include <memory>

#include "core/family.hpp"
#include "core/random.hpp"
#include "plane/player.hpp"

namespace mblab::plane {

struct Strategy {
  std::string name;
  Side side;
  int version = 1;  // raise it whenever the moves change: stored games are checked against it
  std::string summary;
  std::vector<Parameter> parameters = {};

  // For a Maker: whether she builds strips, and so can claim them.
  bool builds_strips = false;
  // Why the strategy cannot play by these rules, with the cure; empty if it can.
  std::function<std::string(const Rules&, const Arguments&)> refusal = {};
  // The round by which Maker is proved to win, or `empty`; and the same in words.
  std::function<std::int64_t(const Rules&)> bound = {};
  std::string bound_text = {};
  // A move's rough cost for each point on the board, if it grows with them.
  double nanoseconds_per_point = 0;

  std::function<std::unique_ptr<Player>(const Rules&, const Arguments&, Random)> make;
};

std::vector<Strategy> built_in_strategies();

}  // namespace mblab::plane
