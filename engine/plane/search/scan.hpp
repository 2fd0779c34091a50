// A scan weighs 256 moves at once: 32 evenly spaced ones on each of 8 segments.
//
// A line cuts a segment once, so one division tells which of its 32 moves are right of the line.
// That gives each line a set of 256 bits. A few bitwise operations for each edge then tell which
// moves pierce a hole and which extend it. The results are estimates, from floating point.
#pragma once

#include "plane/search/local_position.hpp"

namespace mblab::plane::search {

// A place is given from a nearby point, so that it is precise even in a tight cluster.
struct Place {
  int origin = 0;
  Vector offset;
  // These span the part of the plane in which the place was drawn.
  Vector along;
  Vector across;
};

inline constexpr int segments_in_scan = 8;
inline constexpr int moves_on_segment = 32;
inline constexpr int moves_in_scan = segments_in_scan * moves_on_segment;

// A segment is centred on its place, and its length is `along`.
using Segments = std::array<Place, segments_in_scan>;

// Returns the segment's move number `step`.
Place place_on(Place segment, int step);

// What stands after each move, by its step and then its segment.
struct alignas(32) Prospects {
  template <class Number>
  using Row = std::array<Number, segments_in_scan>;

  std::array<Row<float>, moves_on_segment> potential;  // the sum of the holes' weights
  std::array<Row<int>, moves_on_segment> largest;      // the size of the largest hole
};

// `weights` is indexed by a hole's size, and `usable` says whether the moves can be vertices.
void scan(const LocalPosition& local, const Segments& segments, std::span<const float> weights,
          bool usable, Prospects& prospects);

}  // namespace mblab::plane::search
