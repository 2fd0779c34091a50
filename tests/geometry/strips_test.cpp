#include "geometry/strips.hpp"

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab {

TEST_CASE("columns are in exact order, however the points arrive") {
  Random random{9};
  for (const std::size_t size : {5, 60, 700, 5000}) {
    std::vector<Point> points;
    const Frame frame{size == 60 ? 0.25 : 0.0};
    Columns columns;
    for (std::size_t i = 1; i <= size; ++i) {
      points.push_back({awkward_number(random), random.fraction(50)});
      if (random.below(size / 2) == 0 || i == size) columns.update(points, frame);
    }
    for (Index r = 1; r < size; ++r) {
      const Point& a = points[columns.at(r - 1)];
      const Point& b = points[columns.at(r)];
      REQUIRE(Point{frame.across(a), a.y} < Point{frame.across(b), b.y});
      REQUIRE(columns.has_point_below(r) == (frame.across(a) == frame.across(b)));
      REQUIRE(columns.rank(columns.at(r)) == r);
    }
  }
}

TEST_CASE("the strip test agrees with the definition") {
  Random random{10};
  std::array<int, 5> strips_of_size{};
  for (int trial = 0; trial < 400; ++trial) {
    const std::vector<Point> points = awkward_set(random, 7);
    const oracle::Set set = oracle::exact(points);
    const Frame frame{trial % 2 == 0 ? 0 : Rational(random.below(5) - 2) / 2};
    Columns columns;
    columns.update(points, frame);
    for (unsigned subset = 1; subset < 128; ++subset) {
      if (std::popcount(subset) > 4) continue;
      std::vector<Index> chain;
      for (Index r = 0; r < 7; ++r) {
        if ((subset >> r & 1U) != 0) chain.push_back(columns.at(r));
      }
      if (random.below(10) == 0) std::swap(chain.front(), chain.back());
      const bool expected = oracle::is_strip(set, frame.shear.exact(), chain);
      REQUIRE(is_strip(points, columns, chain) == expected);
      strips_of_size.at(chain.size()) += static_cast<int>(expected);
    }
  }
  CHECK(strips_of_size[4] > 30);
}

TEST_CASE("a separating frame keeps the order and leaves one point in each column") {
  Random random{11};
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<Point> points = awkward_set(random, 12);
    Columns before;
    before.update(points, Frame{trial % 2 == 0 ? 0.0 : 0.5});
    const Frame frame = separating_frame(points, before);
    for (Index r = 1; r < points.size(); ++r) {
      REQUIRE(frame.across(points[before.at(r - 1)]) < frame.across(points[before.at(r)]));
    }
  }
}

}  // namespace mblab
