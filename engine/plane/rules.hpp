// The Erdős–Szekeres game. Maker and Breaker place points, no three on a line, and Maker wants a
// k-hole. A round is one Maker point and Breaker's points before her next.
#pragma once

#include <cstdint>
#include <memory>

namespace mblab::plane {

enum class Side : std::uint8_t { maker, breaker };

inline const char* name_of(Side side) { return side == Side::maker ? "maker" : "breaker"; }

enum class Ending : std::uint8_t {
  first_hole,  // the real game: over the moment a k-hole exists, whoever completed it
  claim        // what the theorems count: over when Maker shows t parallel k-strips
};

struct Start;

struct Rules {
  int k = 3;
  std::int64_t t = 1;
  Ending ending = Ending::first_hole;
  std::int64_t max_rounds = 1000;
  std::shared_ptr<const Start> start = {};  // null for the empty board

  // The turn order. Everything that depends on it asks here.
  static std::int64_t breaker_points_after(std::int64_t rounds) { return rounds; }
  static std::int64_t points_after(std::int64_t rounds) {
    return rounds + breaker_points_after(rounds);
  }
};

}  // namespace mblab::plane
