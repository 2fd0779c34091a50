// Placing points in a frame that has an apex, where "deep" means "near the apex".
#pragma once

#include "plane/placing.hpp"

namespace mblab::plane {

// A legal point strictly between the rays from the apex through `left` and `right`, which turn
// clockwise by less than a half-turn. It is nearer to the apex than they are, and so near that it
// is `deep_enough`, which must hold for all points near enough.
Point point_in_wedge(const PointSet& set, const Point& apex, const Point& left, const Point& right,
                     const Region& deep_enough, Random& random);

// One inside the triangle of those three.
Point point_under_edge(const PointSet& set, const Point& apex, const Point& left,
                       const Point& right, Random& random);

}  // namespace mblab::plane
