#include "geometry/hole_tracker.hpp"

#include "geometry/predicates.hpp"
#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab {
namespace {

// In the tracker's order, by a search of the whole set that uses no masks and keeps nothing.
std::vector<Hole> holes_by_fans(Points points, Colours colours, int size) {
  std::vector<Hole> holes;
  Fan fan;
  for (Index first = 0; first < points.size(); ++first) {
    fan.build_after(points, first, colours);
    fan.for_each_hole(size, [&holes](Hole hole) {
      std::rotate(hole.begin(), std::ranges::max_element(hole), hole.end());
      holes.push_back(hole);
      return true;
    });
  }
  std::ranges::sort(holes);
  return holes;
}

void check_large_holes(const plane::Position& position, std::size_t wanted) {
  const LargeHoles holes = position.large_holes(wanted);
  std::size_t found = 0;
  for (int size = std::max(static_cast<int>(holes.largest_size()) + 1, 3); size >= 3; --size) {
    CAPTURE(position.size(), wanted, size);
    std::vector<Hole> expected;
    if (found < wanted) expected = holes_by_fans(position.points(), position.colours(), size);
    REQUIRE(holes.of_size(size).copied() == expected);
    found += expected.size();
  }
}

}  // namespace

TEST_CASE("a tracker finds the holes that subset search finds, on awkward numbers") {
  Random random{21};
  HoleTracker tracker;
  int served_by_masks = 0;
  for (int trial = 0; trial < 150; ++trial) {
    const std::vector<Point> points = awkward_set(random, 4 + trial % 6);
    const oracle::Set set = oracle::exact(points);
    served_by_masks += static_cast<int>(LeftMasks().update(points));
    tracker.clear();
    for (int size = 3; size <= 7; ++size) {
      REQUIRE(tracker.has_hole_at_newest(points, {}, size) ==
              oracle::has_hole_at_last_point(set, size));
    }
    const LargeHoles holes = tracker.largest(points, {}, 1000);
    for (int size = 3; size <= 7; ++size) {
      std::multiset<oracle::Subset> found;
      for (Hole hole : holes.of_size(size).copied()) {
        REQUIRE(oracle::orientation(set[hole[0]], set[hole[1]], set[hole[2]]) > 0);
        std::ranges::sort(hole);
        found.insert(hole);
      }
      REQUIRE(std::ranges::equal(found, oracle::holes(set, size)));
    }
  }
  CHECK(served_by_masks > 30);
  CHECK(served_by_masks < 120);
}

TEST_CASE("masks are exact where a point is all but on a line") {
  Random random{22};
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Point> points;
    for (Index n = 0; n < 14; ++n) {
      Point p{random.fraction(53), random.fraction(53)};
      if (n % 4 == 3) {
        p = midpoint(points[n - 1], points[n - 3]) + scaled(p - points[0], -40 - trial);
      }
      points.push_back(p);
    }
    LeftMasks masks;
    REQUIRE(masks.update(points));
    const oracle::Set set = oracle::exact(points);
    for (Index a = 0; a < 14; ++a) {
      for (Index b = 0; b < 14; ++b) {
        LeftMasks::Mask left = 0;
        for (Index c = 0; c < 14; ++c) {
          left |= LeftMasks::Mask{oracle::orientation(set[a], set[b], set[c]) > 0} << c;
        }
        REQUIRE(masks.left_of(a, b) == left);
      }
    }
  }
}

TEST_CASE("the large holes of a position do not depend on what was asked before") {
  Random random{23};
  Fan fan;
  for (int trial = 0; trial < 6; ++trial) {
    plane::Position position;
    position.has_two_colours = trial % 3 == 2;
    while (position.size() < LeftMasks::capacity + 20) {
      // Asking a copy leaves this position's holes several points behind.
      const plane::Position copy = position;
      const HoleRange holes = copy.large_holes().largest();
      const bool pierces = !holes.empty() && random.below(3) == 0;
      REQUIRE(position.add(pierces ? plane::point_in_triangle(copy.set(), holes[0][0], holes[0][2],
                                                              holes[0][1], random)
                                   : plane::point_in_box(position, random),
                           pierces ? Side::breaker : Side::maker));
      const int size = 4 + random.below(7);
      fan.build_around(position.points(), position.size() - 1, position.colours());
      REQUIRE(position.has_hole_at_newest(size) == !fan.find_hole(size).empty());
      if (random.below(4) != 0) continue;
      check_large_holes(position, 1);
      if (trial >= 3 || position.size() % 30 > 26) check_large_holes(position, 1 + 30 * trial);
    }
  }
}

// Each point of a parabola has a twin just above it, so a chain has two choices at each step.
TEST_CASE("exponentially many holes do not stall a tracker") {
  std::vector<Point> points;
  for (int x = 0; x < 28; ++x) {
    points.push_back({x, x * x});
    points.push_back({x, x * x + 0x1p-8 + x * x * x * 0x1p-30});
  }
  std::size_t largest = 3;
  while (!first_hole_at(points, {}, points.size() - 1, largest + 1).empty()) ++largest;
  REQUIRE(largest >= 28);
  CHECK(HoleTracker().has_hole_at_newest(points, {}, largest));
  CHECK_FALSE(HoleTracker().has_hole_at_newest(points, {}, largest + 1));

  points.resize(20);
  for (int x = 0; x < 20; ++x) points[x] = {x, x * x};
  HoleTracker tracker;
  const LargeHoles holes = tracker.largest(points, {}, 21);
  CHECK(holes.largest_size() == 20);
  CHECK(holes.smallest_size() == 19);
  CHECK(holes.of_size(19).size() == 20);
  CHECK(is_hole(points, holes.largest().front()));
}

}  // namespace mblab
