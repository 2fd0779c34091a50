// Finds the place where the most holes overlap.
#pragma once

#include "geometry/hole_range.hpp"
#include "plane/placing.hpp"

namespace mblab::plane {

// Returns a legal point that is inside as many of the holes as possible, with ties broken at
// random. There must be at least one hole. The search uses floating point, so it may miss an
// overlap narrower than about 2^-30 of an edge. But the point is inside some hole, exactly.
Point point_in_most_holes(const PointSet& set, HoleRange holes, Random& random);

}  // namespace mblab::plane
