// One labelling for all copies of an order type, mirror images included.
//
// Start at a vertex of the hull, and number the other points by their angle there, either way
// round. The counts of points left of each line then determine the order type (Goodman and
// Pollack), and the canonical labelling is the one that makes them greatest. The first count
// compared is the start's *ear*: the points on its side of the line through its two neighbours on
// the hull.
#pragma once

#include "solver/order_type.hpp"

namespace mblab::solver {

struct Labelling {
  std::array<std::uint8_t, max_size> point;  // by its new label
  bool is_mirrored;
};

struct Canonical {
  Labelling labelling;
  int symmetries;  // how many labellings are as good
  Mask starts;     // the points that they begin with
};

Canonical canonical(const OrderType& type);
// Whether the point is among the `starts`. Quicker when it is not.
bool is_canonical_start(const OrderType& type, int point);

OrderType relabelled(const OrderType& type, const Labelling& labelling);

// The whole labelled order type, with its usable points. It is no hash: equal keys are equal types.
using Key = std::array<std::uint64_t, 7>;
Key key_of(const OrderType& type, const Labelling& labelling);
inline Key key_of(const OrderType& type) { return key_of(type, canonical(type).labelling); }
inline int size_of(const Key& key) { return static_cast<int>(key[0] & 31); }

struct KeyHash {
  std::size_t operator()(const Key& key) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : key) hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
    return hash;
  }
};

}  // namespace mblab::solver
