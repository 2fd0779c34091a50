// Counts a fan's holes of every size without listing them. A chain of s edges that ends with an
// edge e continues a chain of s - 1 edges that ends with an edge before e. Those edges are the
// first few into the tail of e, so running sums over siblings give each count with one addition.
#pragma once

#include <array>

#include "geometry/fan.hpp"

namespace mblab {

// The number of holes of each size, up to the largest.
using HoleCounts = std::vector<mpz_class>;

// The fan must come from `build_after`. Returns 0 if it has no hole.
int largest_hole_size(const Fan& fan);

// Reuse one object: it keeps its memory between fans.
class ChainCounter {
 public:
  // The fan must come from `build_after`. Returns the size of its largest hole, or 0.
  int add_holes(const Fan& fan, HoleCounts& counts);

  // The counts for chains of 1 to 16 edges, which fill one cache line.
  struct alignas(64) Lanes {
    std::array<std::uint32_t, 16> counts;
  };

 private:
  int add_size_by_size(std::span<const Fan::Edge> edges, HoleCounts& counts);

  std::vector<Lanes> lanes_;
  std::vector<mp_limb_t> shorter_;
  std::vector<mp_limb_t> longer_;
};

}  // namespace mblab
