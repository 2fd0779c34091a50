// A growing set of points in general position. While all of them are on the parabola
// (parabola.hpp), a new one is checked in O(1). Otherwise the check is O(n), and just as exact.
#pragma once

#include <optional>
#include <vector>

#include "geometry/point.hpp"
#include "geometry/residue_set.hpp"

namespace mblab {

// A conflict is the reason that a point cannot be added: it is on the line through these two
// points. If they are the same point, the new one repeats it.
struct Conflict {
  Index first;
  Index second;

  bool is_repeat() const { return first == second; }
};

class PointSet {
 public:
  // Half of the residues stay unused, so that a player finds one quickly.
  static constexpr std::size_t max_size = parabola::prime / 2;

  explicit PointSet(std::size_t expected_size = 0) : used_x_(expected_size) {
    points_.reserve(expected_size);
  }

  // Removes all points, and keeps the memory.
  void clear(std::size_t expected_size) {
    points_.clear();
    points_.reserve(expected_size);
    used_x_.clear_for(expected_size);
    on_parabola_ = true;
    x_residues_.clear();
    y_residues_.clear();
    known_residues_ = 0;
    known_legal_.reset();
  }

  Points points() const { return points_; }
  const Point& operator[](Index i) const { return points_[i]; }
  Index size() const { return static_cast<Index>(points_.size()); }
  bool is_on_parabola() const { return on_parabola_; }

  std::optional<Conflict> conflict_with(const Point& p) const;
  bool is_legal(const Point& p) const { return !conflict_with(p); }

  // Returns the point at the dyadic x whose y is nudged onto the parabola within [low, low +
  // 2^span). Returns nothing if that point is illegal, or would make later checks slower.
  std::optional<Point> nudged(Rational x, const Rational& low, int span) const {
    const parabola::Residue r = parabola::residue(x);
    Point p{std::move(x), parabola::nudged_y(r, low, span)};
    if (!accepts_nudged(p, r)) return std::nullopt;
    return p;
  }

  // Whether `nudged` would accept a point that is on the parabola already, with this residue of x.
  bool accepts_nudged(const Point& p, parabola::Residue x) const {
    return on_parabola_ ? !used_x_.contains(x) : is_legal(p);
  }

  // In a large set a check misses the cache, unless its dyadic x was prefetched a move earlier.
  bool is_large() const { return size() > cached_points; }
  void prefetch(const Rational& x) const { used_x_.prefetch(parabola::residue(x)); }

  // Adds the point if it is legal. Otherwise it leaves the point untouched, and returns false.
  bool add(Point&& p) {
    const parabola::Residue x = parabola::residue(p.x);
    if (!(on_parabola_ && lies_on_parabola(x, p) && used_x_.insert(x))) [[unlikely]] {
      if (!is_legal(p)) return false;
      on_parabola_ = false;
    }
    points_.push_back(std::move(p));
    return true;
  }

 private:
  static bool lies_on_parabola(parabola::Residue x, const Point& p) {
    return x != parabola::undefined && parabola::residue(p.y) == parabola::times(x, x);
  }
  std::optional<Conflict> conflict_by_slopes(const Point& p) const;

  std::vector<Point> points_;
  ResidueSet used_x_;
  bool on_parabola_ = true;

  // These cache the O(n) check, since a player asks about a point just before the referee does.
  mutable std::vector<std::int32_t> x_residues_;
  mutable std::vector<std::int32_t> y_residues_;
  mutable Index known_residues_ = 0;
  mutable std::optional<Point> known_legal_;
  mutable Index known_legal_at_size_ = 0;
};

}  // namespace mblab
