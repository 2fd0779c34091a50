#include "geometry/predicates.hpp"

#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab {
namespace {

int expected(const Point& a, const Point& b, const Point& c) {
  return oracle::orientation(oracle::exact(a), oracle::exact(b), oracle::exact(c));
}

Point awkward_point(Random& random) { return {awkward_number(random), awkward_number(random)}; }

}  // namespace

TEST_CASE("orientation agrees with GMP on, near and far from a line") {
  Random random{4};
  std::array<int, 3> seen{};
  for (int i = 0; i < 30'000; ++i) {
    const Point a = awkward_point(random);
    const Point b = awkward_point(random);
    const Rational part = awkward_number(random);
    Point c{a.x + part * (b.x - a.x), a.y + part * (b.y - a.y)};
    if (i % 4 == 1) c = awkward_point(random);
    if (i % 4 == 2) c.y = c.y + Rational::power_of_two(-random.below(1200));
    if (i % 4 == 3 && std::isfinite(c.x.approx() + c.y.approx())) c = {c.x.approx(), c.y.approx()};
    REQUIRE(orientation(a, b, c) == expected(a, b, c));
    ++seen.at(expected(a, b, c) + 1);
  }
  for (const int count : seen) CHECK(count > 5000);
}

TEST_CASE("orientation is right where plain doubles are wrong") {
  int plain_errors = 0;
  for (const int scale : {0, -520, -1020, 505, 1015}) {
    const Point b{scaled(Rational(12), scale), scaled(Rational(12), scale)};
    const Point c{scaled(Rational(24), scale), scaled(Rational(24), scale)};
    for (int i = 0; i < 64; ++i) {
      for (int j = 0; j < 64; ++j) {
        const Point a{scaled(Rational(0.5 + i * 0x1p-53), scale),
                      scaled(Rational(0.5 + j * 0x1p-53), scale)};
        REQUIRE(orientation(a, b, c) == expected(a, b, c));
        plain_errors += static_cast<int>(AreaEstimate(a, b, c).value * expected(a, b, c) < 0);
      }
    }
  }
  CHECK(plain_errors > 0);
}

TEST_CASE("products that round alike are told apart") {
  const double n = 0x1p50;
  CHECK(orientation({0, 0}, {n + 1, n}, {n, n - 1}) == -1);
  CHECK(orientation({0, 0}, {n, n - 1}, {n + 1, n}) == 1);
}

}  // namespace mblab
