#include "solver/drawing.hpp"

#include "geometry/predicates.hpp"
#include "plane/offset.hpp"

namespace mblab::solver {
namespace {

Point along(const Point& from, const Point& direction, int exponent) {
  return {from.x + scaled(direction.x, exponent), from.y + scaled(direction.y, exponent)};
}

// About as long as 1, and exactly parallel.
Point direction_of(const Point& from, const Point& to) {
  const int exponent = plane::Offset(from, to).exponent;
  return {scaled(to.x - from.x, -exponent), scaled(to.y - from.y, -exponent)};
}

}  // namespace

OrderType order_type_of(const plane::Position& position) {
  OrderType type;
  type.size = static_cast<int>(position.size());
  for (int a = 0; a < type.size; ++a) {
    if (position.is_usable(a)) type.usable |= bit(a);
    for (int b = 0; b < a; ++b) {
      for (int c = 0; c < b; ++c) {
        orientation(position[a], position[b], position[c]) > 0 ? type.set_turn(a, b, c)
                                                               : type.set_turn(b, a, c);
      }
    }
  }
  return type;
}

// Nearer and nearer to the point that the move names, until every known side is right.
Point point_for(const plane::Position& position, const Labelling& labelling, SureMove move,
                Random& random) {
  const auto at = [&](int label) -> const Point& { return position[labelling.point[label]]; };
  const int ccw = labelling.is_mirrored ? -1 : 1;
  const Sides region = region_of(relabelled(order_type_of(position), labelling), move);
  const auto is_in_region = [&](const Point& p) {
    for (Index a = 0; a < position.size(); ++a) {
      for (const int b : Members{region[a]}) {
        if (orientation(at(a), at(b), p) != ccw) return false;
      }
    }
    return true;
  };
  const Point ab = direction_of(at(move.a), at(move.b));
  Point centre = at(move.a);
  Point first = move.kind == SureMove::towards ? ab : Point{-ab.x, -ab.y};
  Point second{-first.y * ccw, first.x * ccw};
  if (move.kind == SureMove::corner) {
    const Point cd = direction_of(at(move.c), at(move.d));
    const Rational turn = ab.x * cd.y - ab.y * cd.x;
    const Rational length =
        ((at(move.c).x - centre.x) * cd.y - (at(move.c).y - centre.y) * cd.x) / turn;
    centre = {centre.x + ab.x * length, centre.y + ab.y * length};
    const int sign = turn.sign() * ccw;
    first = {(cd.x - ab.x) * sign, (cd.y - ab.y) * sign};
    second = {};
  }
  const int scale = plane::Offset(at(move.a), at(move.b)).exponent;
  for (int shrink = 2;; shrink += 1 + shrink / 2) {
    const Point target = along(along(centre, first, scale - shrink), second, scale - 2 * shrink);
    if (!is_in_region(target)) continue;
    for (int reach = 2 * shrink;; reach += 1 + reach / 4) {
      Point p = plane::point_near(position.set(), target, scale - reach, scale - reach, random);
      if (is_in_region(p)) return p;
    }
  }
}

}  // namespace mblab::solver
