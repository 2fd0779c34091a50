#include "geometry/fan.hpp"

#include <map>

#include "geometry/largest_holes.hpp"
#include "plane/placing.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab {
namespace {

using Holes = std::multiset<oracle::Subset>;

void collect(Fan& fan, int size, const oracle::Set& set, Holes& holes) {
  fan.for_each_hole(size, [&](Hole hole) {
    REQUIRE(oracle::orientation(set[hole[0]], set[hole[1]], set[hole[2]]) > 0);
    std::sort(hole.begin(), hole.end());
    holes.insert(hole);
    return true;
  });
}

}  // namespace

TEST_CASE("fans list exactly the holes that subset search finds") {
  Random random{7};
  Fan fan;
  std::map<int, std::size_t> seen;
  for (int trial = 0; trial < 150; ++trial) {
    const std::vector<Point> points = awkward_set(random, 3 + trial % 8);
    const oracle::Set set = oracle::exact(points);
    std::vector<std::uint8_t> eligible(trial % 3 == 0 ? points.size() : 0);
    for (std::uint8_t& flag : eligible) flag = random.below(4) != 0 ? 1 : 0;
    const auto is_eligible = [&](Index i) { return eligible.empty() || eligible[i] != 0; };

    for (int size = 3; size <= 7; ++size) {
      Holes expected;
      for (const oracle::Subset& hole : oracle::holes(set, size)) {
        if (std::all_of(hole.begin(), hole.end(), is_eligible)) expected.insert(hole);
      }
      seen[size] += expected.size();
      Holes from_first_vertices;
      for (Index centre = 0; centre < points.size(); ++centre) {
        fan.build_after(points, centre, eligible);
        collect(fan, size, set, from_first_vertices);

        Holes at_centre;
        fan.build_around(points, centre, eligible);
        collect(fan, size, set, at_centre);
        Holes wanted = expected;
        std::erase_if(wanted, [&](auto& h) { return std::count(h.begin(), h.end(), centre) == 0; });
        REQUIRE(at_centre == wanted);
      }
      REQUIRE(from_first_vertices == expected);
    }
  }
  CHECK(seen[6] > 20);
}

TEST_CASE("a centre inside a large convex polygon does not make the search exponential") {
  std::vector<Point> points;
  for (int x = -100; x <= 100; ++x) points.push_back({x, x * x});
  points.push_back({0.5, 5000.25});
  Fan fan;
  fan.build_around(points, 201);
  // The most points of the parabola in an open half-plane at the centre are those on one side of
  // the line from a top corner through it, which meets the parabola again between -51 and -50.
  const Hole largest = fan.find_hole(1 + 151);
  REQUIRE(largest.size() == 152);
  CHECK(oracle::is_hole(oracle::exact(points), largest));
  CHECK(fan.find_hole(153).empty());
}

TEST_CASE("the largest holes are followed as points are added and holes are stabbed") {
  Random random{8};
  for (int trial = 0; trial < 12; ++trial) {
    PointSet set;
    LargestHoles tracker;
    std::vector<Hole> holes;
    for (int i = 0; i < 11; ++i) {
      const bool stab = !holes.empty() && random.below(3) != 0;
      set.add(stab ? plane::point_in_triangle(set, holes[0][0], holes[0][1], holes[0][2], random)
                   : plane::point_in_unit_square(set, random));
      holes = tracker.update(set.points());
      tracker.forget_small_holes();
      std::set<oracle::Subset> expected;
      for (int size = static_cast<int>(set.size()); size >= 3 && expected.empty(); --size) {
        expected = oracle::holes(oracle::exact(set.points()), size);
      }
      Holes found;
      for (Hole hole : holes) {
        std::sort(hole.begin(), hole.end());
        found.insert(hole);
      }
      REQUIRE(found == Holes(expected.begin(), expected.end()));
    }
  }
}

}  // namespace mblab
