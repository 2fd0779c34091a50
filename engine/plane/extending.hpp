// Making a hole one vertex larger. That always takes just one move.
#pragma once

#include "plane/placing.hpp"

namespace mblab::plane {

// A point that makes a hole together with these vertices, and comes after the last of them in
// counterclockwise order. They are a hole, or two points.
Point point_extending(const Position& position, std::span<const Index> hole, Random& random);

// The largest hole that a Maker finishes: one whose newest vertex is oldest. There must be a hole.
Hole hole_to_finish(const Position& position);

}  // namespace mblab::plane
