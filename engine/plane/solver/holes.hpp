// Finds the holes of an order type. A triangle is empty if no point is left of all three edges.
#pragma once

#include <span>

#include "plane/solver/order_type.hpp"

namespace mblab::solver {

using Polygon = std::span<const int>;  // counterclockwise

inline Mask vertices_of(Polygon polygon) { return static_cast<Mask>(graph::mask_of(polygon)); }

// Visits the holes that have from `least` to `most` vertices, of which one is a given point and the
// others are in a given set. If `visit` returns false, the walk stops and returns false.
template <class Visit>
class HoleWalk {
 public:
  HoleWalk(const OrderType& type, int least, int most, Visit visit)
      : type_(type), least_(least), most_(most), visit_(visit) {}

  bool at(int centre, Mask others) {
    return !has(type_.usable, centre) || from(centre, type_.left[centre], others & ~bit(centre));
  }

  // Visits the holes that a new point would make. That point has the next unused label.
  bool at_new(const Sides& point) { return from(type_.size, point, type_.all()); }

  // Visits each hole that has a vertex in the set, once.
  bool touching(Mask set) {
    Mask others = type_.all();
    for (const int centre : Each{set}) {
      if (!at(centre, others &= ~bit(centre))) return false;
    }
    return true;
  }

 private:
  bool from(int centre, const Sides& sides, Mask others) {
    chain_[0] = centre;
    sides_ = sides.data();
    others &= type_.usable;
    for (const int second : Each{others}) {
      chain_[1] = second;
      const Mask ahead = others & sides[second];
      if (2 + size_of(ahead) >= least_ && !extend(2, ahead)) return false;
    }
    return true;
  }

  // `ahead` has the points that are left of every edge of the chain so far.
  bool extend(int size, Mask ahead) {
    const Mask beyond_last = sides_[chain_[size - 1]];
    const Sides& left = type_.left[chain_[size - 1]];
    // The next vertices are selected without branches, which would be hard to predict.
    unsigned good = 0;
    for (const int next : Each{ahead}) {
      const bool is_empty = (beyond_last & left[next] & ~sides_[next]) == 0;
      const bool has_room = size + 1 + size_of(ahead & left[next] & sides_[next]) >= least_;
      good |= static_cast<unsigned>(is_empty) * static_cast<unsigned>(has_room) << next;
    }
    for (const int next : Each{good}) {
      chain_[size] = next;
      if (size + 1 >= least_ && !visit_(Polygon(chain_.data(), size + 1))) return false;
      const Mask further = ahead & left[next] & sides_[next];
      if (size + 1 < most_ && further != 0 && !extend(size + 1, further)) return false;
    }
    return true;
  }

  const OrderType& type_;
  int least_;
  int most_;
  Visit visit_;
  const Mask* sides_ = nullptr;  // the sides of the chain's first vertex
  std::array<int, max_size> chain_;
};

inline bool has_hole_touching(const OrderType& type, int size, Mask set) {
  return !HoleWalk(type, size, size, [](Polygon) { return false; }).touching(set);
}

inline bool makes_hole(const OrderType& type, int size, const Sides& point) {
  return !HoleWalk(type, size, size, [](Polygon) { return false; }).at_new(point);
}

// Narrows a region to the inside of the hole. Returns false if two of its sides then contradict.
inline bool narrow(Sides& region, Polygon hole) {
  int before = hole.back();
  for (const int vertex : hole) {
    if (has(region[vertex], before)) return false;
    region[before] |= bit(vertex);
    before = vertex;
  }
  return true;
}

inline bool is_inside(Polygon hole, const Sides& point) {
  int before = hole.back();
  for (const int vertex : hole) {
    if (!has(point[before], vertex)) return false;
    before = vertex;
  }
  return true;
}

}  // namespace mblab::solver
