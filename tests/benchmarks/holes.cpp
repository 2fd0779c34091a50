#include "benchmarks/harness.hpp"
#include "geometry/census.hpp"
#include "geometry/constructions.hpp"
#include "plane/placing.hpp"

namespace mblab::benchmarks {

void census() {
  Random random{1};
  const std::vector<Point> small = uniform_set(2000, Shape::square, random);
  const auto [one, two] = side_by_side(
      9, [&] { keep(take_census(small, {}, 1)); }, [&] { keep(take_census(small, {}, 2)); });
  at_least("census of 2,000 points, two threads / one", one / two, 1.8,
           fmt::format("{:.3f} s / {:.3f} s", one, two));

  const std::vector<Point> large = uniform_set(20'000, Shape::square, random);
  const double seconds = seconds_for([&] { keep(take_census(large, {}, 1)); });
  at_most("census of 20,000 points / 2,000", seconds / one, 150,
          fmt::format("{:.1f} s / {:.3f} s", seconds, one));

  const double at = seconds_for([&] { keep(take_census_at(small, 0)); });
  at_most("holes at one of 2,000 points / census", at / one, 1, fmt::format("{:.3f} s", at));
  const std::vector<Point> convex = convex_set(400);
  const double largest = seconds_for([&] { keep(find_largest_hole(convex)); });
  at_most("largest hole of 400 convex points / that census", largest / one, 1,
          fmt::format("{:.4f} s", largest));
}

namespace {

// What a search player needs after each round: the largest few sizes, with 256 holes between them.
void hole_upkeep() {
  Random random{3};
  for (const Index n : {30, 60, 70, 200}) {
    double seconds = 0;
    for (int game = 0; game < 100; ++game) {
      plane::Position position;
      const auto play_round = [&] {
        for (const Side side : {Side::maker, Side::breaker}) {
          position.add(plane::point_in_box(position, random), side);
        }
        keep(position.large_holes(256));
      };
      while (position.size() + 2 < n) play_round();
      seconds += processor_seconds_for(play_round);
    }
    observed(fmt::format("µs a round to keep 256 holes, {} points", n), seconds / 100 * 1e6, "");
  }
}

}  // namespace

// What the referee does after a move, beyond 64 points: look for a hole larger than any so far.
void test_after_move() {
  Random random{2};
  for (const std::size_t n : {30, 300, 3000}) {
    std::vector<std::pair<std::vector<Point>, int>> sets(30'000 / n / (n < 3000 ? 1 : 5));
    const double whole = seconds_for([&] {
      for (auto& [points, wanted] : sets) {
        points = uniform_set(n, Shape::square, random);
        wanted = static_cast<int>(take_census(points).largest.size()) + 1;
      }
    });
    Fan fan;
    const double each_point = seconds_for([&] {
      for (const auto& [points, wanted] : sets) {
        for (Index centre = 0; centre < n; ++centre) {
          fan.build_around(points, centre);
          if (!fan.find_hole(wanted).empty()) throw std::logic_error("the census missed a hole");
        }
      }
    });
    const double test = each_point / static_cast<double>(n * sets.size());
    const double recount = whole / static_cast<double>(sets.size());
    observed(fmt::format("whole census / test after a move, {} points", n), recount / test,
             fmt::format("{:.0f} µs / {:.1f} µs", recount * 1e6, test * 1e6));
  }
  hole_upkeep();
}

}  // namespace mblab::benchmarks
