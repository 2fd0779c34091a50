// Where the most holes overlap.
#pragma once

#include "geometry/fan.hpp"
#include "plane/placing.hpp"

namespace mblab::plane {

// A legal point inside as many of the holes as any point is; there is at least one hole. Ties are
// broken at random. The search aims with floating point, so it may pass over an overlap that is
// narrower than about 2^-30 of an edge. That the point is inside a hole is exact.
Point point_in_most_holes(const PointSet& set, std::span<const Hole> holes, Random& random);

}  // namespace mblab::plane
