// The definitions, in plain GMP rationals and by trying every subset. The tests compare the engine
// with this, and the benchmarks use it as their baseline.
#pragma once

#include <set>
#include <vector>

#include "geometry/point.hpp"

namespace mblab::oracle {

struct Exact {
  mpq_class x;
  mpq_class y;
};
using Set = std::vector<Exact>;
using Subset = std::vector<Index>;  // increasing

Exact exact(const Point& p);
Set exact(Points points);

int orientation(const Exact& a, const Exact& b, const Exact& c);
// Whether p repeats no point and is collinear with no two.
bool is_legal(const Set& set, const Exact& p);

// Strictly convex, with no other point in its closed hull. The order does not matter.
bool is_hole(const Set& set, Subset subset);
std::set<Subset> holes(const Set& set, int k);
bool has_hole_at_last_point(const Set& set, int k);

// Whether the chain, from left to right, is a strip in the direction (shear, -1).
bool is_strip(const Set& set, const mpq_class& shear, std::span<const Index> chain);

}  // namespace mblab::oracle
