// The moves that a prover may play: those that exist in every drawing of an order type.
#pragma once

#include <vector>

#include "solver/order_type.hpp"

namespace mblab::solver {

struct SureMove {
  enum Kind : std::uint8_t {
    // Next to a, in the sector that follows the ray towards b, or the opposite ray. All of its
    // sides
    // are known.
    towards,
    away,
    // Next to the crossing of the segments ab and cd, and left of both. Some sides depend on the
    // drawing.
    corner
  };

  Kind kind;
  std::uint8_t a;
  std::uint8_t b;
  std::uint8_t c = 0;
  std::uint8_t d = 0;
};

std::vector<SureMove> lexicographic_moves(const OrderType& type);
std::vector<SureMove> corner_moves(const OrderType& type);

// Whether its points exist and differ, and its segments cross.
bool is_possible(const OrderType& type, SureMove move);
// The sides that it has in every drawing.
Sides region_of(const OrderType& type, SureMove move);

}  // namespace mblab::solver
