// Counts the holes of every size in a point set, in O(n²) expected time for uniform points and in
// O(n) memory. Each hole is counted in the fan of its lexicographically first vertex.
#pragma once

#include "geometry/chain_counter.hpp"

namespace mblab {

struct Census {
  HoleCounts counts;
  Hole largest;  // empty if there is no hole; the same for any number of threads
  std::int64_t collinear_triples = 0;
};

// The points must be distinct, but may be collinear. With one thread, OpenMP starts no others.
Census take_census(Points points, Colours colours = {}, int threads = 1);

// Leaves the counts empty, which is far quicker if there are large holes.
Census take_census_without_counts(Points points, Colours colours = {}, int threads = 1);

inline Hole find_largest_hole(Points points, Colours colours = {}) {
  return take_census_without_counts(points, colours).largest;
}

// Counts only the holes at this vertex, but still the collinear triples of the whole set.
Census take_census_at(Points points, Index vertex, Colours colours = {}, int threads = 1);

// Calls `visit` with every hole of this size.
void list_holes(Points points, int size, Colours colours,
                const std::function<void(const Hole&)>& visit);

// Adds factor · counts to the sum.
void add_counts(HoleCounts& sum, const HoleCounts& counts, int factor = 1);

}  // namespace mblab
