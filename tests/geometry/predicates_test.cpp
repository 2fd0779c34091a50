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

TEST_CASE("the estimates of an area keep within their bounds, also in tight clusters") {
  Random random{5};
  int certain = 0;
  for (int i = 0; i < 10'000; ++i) {
    const auto near = [&](const Point& p) {
      const Point offset{random.fraction(53) - 0.5, random.fraction(53) - 0.5};
      return p + scaled(offset, -random.below(150));
    };
    const Point a = i % 2 == 0 ? awkward_point(random) : near({1, -1});
    const Point b = near(i % 3 == 0 ? a : Point{});
    const Point c = near(random.coin() ? a : b);
    const auto [p, q, r] = std::array{oracle::exact(a), oracle::exact(b), oracle::exact(c)};
    const mpq_class area = (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    for (const AreaEstimate estimate :
         {estimate_area_closely(a, b, c), {RoundedPoint(a), RoundedPoint(b), RoundedPoint(c)}}) {
      if (std::isfinite(estimate.error)) REQUIRE(abs(area - estimate.value) <= estimate.error);
      certain += static_cast<int>(estimate.sign_is_certain());
    }
  }
  CHECK(certain > 8000);
}

TEST_CASE("products that round alike are told apart") {
  const double n = 0x1p50;
  CHECK(orientation({0, 0}, {n + 1, n}, {n, n - 1}) == -1);
  CHECK(orientation({0, 0}, {n, n - 1}, {n + 1, n}) == 1);
}

}  // namespace mblab
