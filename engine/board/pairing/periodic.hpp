// A pairing of an infinite grid that repeats with a lattice, and Breaker's periodic replies to it.
// Each reply bounds its score per set from above. Lower bounds are in certificate.hpp.
#pragma once

#include "board/pairing/lattice.hpp"
#include "board/pairing/problem.hpp"

namespace mblab::board::pairing {

struct PeriodicPairing {
  PeriodicPairing(const Grid& on, int needed, Lattice lattice)
      : grid(&on), s(needed), period(lattice), partners(lattice.size(on)) {}

  std::optional<Site> partner(Site site) const;
  // Pairs these two, and all their translates. They must not be translates of each other.
  void link(Site a, Site b);
  // Lists one pair from each class under the period.
  std::vector<std::array<Site, 2>> pairs() const;
  // Lists one set from each class, each with its vertices in increasing order.
  std::vector<std::vector<Site>> sets() const;
  // Returns the pairing on a lattice's rectangle, with that lattice's numbers for the elements. If
  // it wraps to a torus, that must be a sublattice. If not, the pairs that leave it are dropped.
  Pairing on(const Lattice& cut, bool wraps) const;
  Choices choices(const Lattice& torus) const;

  friend bool operator==(const PeriodicPairing&, const PeriodicPairing&) = default;

  const Grid* grid;
  int s;
  Lattice period;
  std::vector<std::optional<Site>> partners;  // for each vertex of the period's rectangle
};

// Breaker's best reply among those that repeat with one sublattice.
struct PeriodicReply {
  Lattice period;
  mpq_class score;  // per set
};

// Finds Breaker's best reply on the tori of up to 16 periods and `max_pairs` pairs, skipping those
// that are too wide to sweep. It returns early with any reply that scores at most `enough`.
PeriodicReply best_periodic_reply(const PeriodicPairing& pairing, int max_pairs,
                                  const mpq_class& enough);
// Lists the vertices that the reply leaves to Maker in the rectangle of its period.
std::vector<Site> left_by(const PeriodicPairing& pairing, const PeriodicReply& reply);

mpq_class fraction(std::int64_t numerator, std::int64_t denominator);

}  // namespace mblab::board::pairing
