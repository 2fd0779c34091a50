// The number of holes of every size in a point set, in O(n²) expected time for uniform points and
// O(n) memory. Each hole is counted in the fan of its lexicographically first vertex.
#pragma once

#include "geometry/chain_counter.hpp"

namespace mblab {

struct Census {
  HoleCounts counts;
  Hole largest;  // empty if there is no hole; the same for any number of threads
  std::int64_t collinear_triples = 0;
};

// The points are distinct, and may be collinear. With one thread, OpenMP starts no others.
Census take_census(Points points, Colours colours = {}, int threads = 1);

// Only the holes that have this vertex. Collinear triples are still those of the whole set.
Census take_census_at(Points points, Index vertex, Colours colours = {}, int threads = 1);

// Calls `visit` with every hole of this size.
void list_holes(Points points, int size, Colours colours,
                const std::function<void(const Hole&)>& visit);

// sum += factor · counts
void add_counts(HoleCounts& sum, const HoleCounts& counts, int factor = 1);

}  // namespace mblab
