#include "plane/breakers/overlap.hpp"

#include "geometry/census.hpp"
#include "geometry/predicates.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"

namespace mblab::plane {
namespace {

// Returns the part of a convex polygon that is strictly left of the line ab, or nothing.
std::vector<Point> cut(const std::vector<Point>& polygon, const Point& a, const Point& b) {
  std::vector<Point> kept;
  bool has_area = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point& p = polygon[i];
    const Point& q = polygon[(i + 1) % polygon.size()];
    const Rational at_p = twice_area(a, b, p);
    const Rational at_q = twice_area(a, b, q);
    has_area = has_area || at_p > 0;
    if (at_p >= 0) kept.push_back(p);
    if (at_p.sign() * at_q.sign() < 0) kept.push_back(p + (q - p) * (at_p / (at_p - at_q)));
  }
  return has_area ? kept : std::vector<Point>();
}

// Tries every subset of the holes, and returns the most that overlap within the region.
std::ptrdiff_t deepest_within(const std::vector<Point>& region, Points points, HoleRange holes) {
  if (holes.empty()) return 0;
  std::vector<Point> inside = region;
  for (std::size_t v = 0; v < holes.sides(); ++v) {
    inside = cut(inside, points[holes[0][v]], points[holes[0][(v + 1) % holes.sides()]]);
  }
  const HoleRange rest = holes.last(holes.size() - 1);
  return std::max(deepest_within(region, points, rest),
                  inside.empty() ? 0 : 1 + deepest_within(inside, points, rest));
}

}  // namespace

TEST_CASE("the piercer's point is in as many holes as overlap anywhere") {
  Random random{12};
  std::ptrdiff_t deepest = 0;
  for (int trial = 0; trial < 120; ++trial) {
    // A coarse grid gives vertical edges, and a far corner gives long coordinates.
    const Rational corner = trial % 3 == 0 ? 0 : Rational::power_of_two(trial % 3 == 1 ? 50 : 130);
    const int bits = trial % 2 == 0 ? 3 : 20;
    PointSet set;
    for (int i = 0; i < 14; ++i) {
      set.add({corner + random.fraction(bits), random.fraction(20) - corner});
    }
    const std::size_t sides = 3 + trial % 4 / 2;
    std::vector<Index> vertices;
    list_holes(set.points(), static_cast<int>(sides), {}, [&](const Hole& hole) {
      if (vertices.size() < 8 * sides && (vertices.empty() || random.below(8) == 0)) {
        vertices.insert(vertices.end(), hole.begin(), hole.end());
      }
    });
    const HoleRange holes(vertices.data(), sides, vertices.size() / sides);
    const Point chosen = point_in_most_holes(set, holes, random);
    REQUIRE(oracle::is_legal(oracle::exact(set.points()), oracle::exact(chosen)));
    std::ptrdiff_t depth = 0;
    for (const auto hole : holes) depth += is_inside(set.points(), hole, chosen) ? 1 : 0;
    const Point origin{corner, -corner};
    REQUIRE(depth == deepest_within({origin, origin + Point{2, 0}, origin + Point{0, 2}},
                                    set.points(), holes));
    deepest = std::max(deepest, depth);
  }
  CHECK(deepest >= 5);
}

}  // namespace mblab::plane
