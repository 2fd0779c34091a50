#include "plane/solver/island.hpp"

#include <algorithm>
#include <vector>

#include "plane/solver/holes.hpp"

namespace mblab::solver {
namespace {

// Returns the order type of these points alone, renumbered in their order.
OrderType part_of(const OrderType& type, Mask set, Mask usable) {
  const std::vector<int> points = graph::elements_of(set);
  OrderType part = OrderType::from_turns(size_of(set), [&](int a, int b, int c) {
    return has(type.left[points[a]][points[b]], points[c]);
  });
  for (int a = 0; a < part.size; ++a) {
    if (!has(usable, points[a])) part.usable &= ~bit(a);
  }
  return part;
}

// Returns the points in the convex hull of the set, including the set itself.
Mask enclosed_by(const OrderType& type, Mask set) {
  Mask enclosed = type.all();
  for (const int a : Each{set}) {
    for (const int b : Each{set}) {
      if ((type.left[a][b] & set) == 0) enclosed &= ~type.left[a][b];
    }
  }
  return enclosed;
}

Mask first_hole_of(const OrderType& type, int size) {
  Mask vertices = 0;
  HoleWalk(type, size, size, [&vertices](Polygon hole) {
    vertices = vertices_of(hole);
    return false;
  }).touching(type.all());
  return vertices;
}

}  // namespace

std::optional<Island> island_of(const AbstractGame& game, const OrderType& board) {
  Mask points = 0;
  Mask makers = 0;
  for (int round = 2; game.points_before(round) <= board.size; ++round) {
    const Mask played = bit(static_cast<int>(game.points_before(round))) - 1;
    if (points == 0) {
      points = makers = first_hole_of(part_of(board, played, board.usable), game.k - 2);
      continue;
    }
    makers |= bit(static_cast<int>(game.points_before(round - 1)));
    points |= makers;
    const auto enclosed_with = [&](int point) {
      return size_of(enclosed_by(board, points | bit(point)) & played);
    };
    for (int i = 0; i < game.bias.numerator(); ++i) {
      points |= bit(std::ranges::min(graph::elements_of(played & ~points), {}, enclosed_with));
    }
  }
  if (points == 0) return std::nullopt;

  const OrderType part = part_of(board, points, game.has_two_colours ? makers : points);
  Labelling labelling = canonical(part).labelling;
  const Key key = key_of(part, labelling);
  const std::vector<int> on_board = graph::elements_of(points);
  int label = 0;
  for (; label < part.size; ++label) labelling.point[label] = on_board[labelling.point[label]];
  for (const int point : Each{board.all() & ~points}) labelling.point[label++] = point;
  return Island{key, labelling};
}

}  // namespace mblab::solver
