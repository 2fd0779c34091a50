// The orientation predicate beside CGAL's, which nothing else in the project needs.
#include "benchmarks/harness.hpp"

#ifndef MBLAB_HAS_CGAL

void mblab::benchmarks::orientation_beside_cgal() {
  fmt::print("orientation: skipped, because CGAL is not installed (libcgal-dev)\n");
}

#else

#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include "core/random.hpp"
#include "geometry/predicates.hpp"

namespace mblab::benchmarks {
namespace {

// Both sides take the same triples, and must give the same signs.
template <class Theirs>
void compare(const std::string& name, const std::vector<Point>& ours,
             const std::vector<Theirs>& theirs, std::size_t passes) {
  const std::size_t n = ours.size();
  const auto run = [&](const auto& points, std::int64_t& signature, auto orient) {
    std::int64_t sum = 0;
    for (std::size_t step = 1; step <= passes; ++step) {
      for (std::size_t i = 0; i + 2 * step < n; ++i) {
        sum += orient(points[i], points[i + step], points[i + 2 * step]) * std::int64_t(i);
      }
    }
    signature = sum;
  };
  std::int64_t our_signature = 0;
  std::int64_t their_signature = 0;
  const auto [our_time, their_time] = side_by_side(
      15, [&] { run(ours, our_signature, [](auto&... p) { return orientation(p...); }); },
      [&] { run(theirs, their_signature, [](auto&... p) { return +CGAL::orientation(p...); }); });
  if (our_signature != their_signature) throw std::logic_error("CGAL disagrees");
  const double scale = 1e9 / static_cast<double>(passes * (n - passes - 1));
  at_most("orientation / " + name, our_time / their_time, 1,
          fmt::format("{:.1f} ns / {:.1f} ns", our_time * scale, their_time * scale));
}

CGAL::Epeck::FT lazy(const Rational& value) {
  return CGAL::Epeck::FT(CGAL::Epeck::FT::ET(value.str()));
}

}  // namespace

void orientation_beside_cgal() {
  Random random{3};
  std::vector<Point> doubles;
  std::vector<CGAL::Epick::Point_2> epick;
  for (int i = 0; i < 4000; ++i) {
    const Point& p = doubles.emplace_back(Point{random.fraction(53), random.fraction(53)});
    epick.emplace_back(p.x.approx(), p.y.approx());
  }
  compare("CGAL Epick, random doubles", doubles, epick, 500);

  // Points within a few units of the line y = 3x/7, with x of 200 bits: whole, then as fractions.
  for (const int scale : {0, -200}) {
    std::vector<Point> near_line;
    std::vector<CGAL::Epeck::Point_2> epeck;
    for (int i = 0; i < 1000; ++i) {
      Rational x;
      for (int part = 1; part <= 4; ++part)
        x = x + scaled(Rational(random.fraction(50)), 50 * part);
      const Rational y = floor(x * 3 / 7) + random.below(3);
      const Point& p = near_line.emplace_back(Point{scaled(x, scale), scaled(y, scale)});
      epeck.emplace_back(lazy(p.x), lazy(p.y));
    }
    compare(scale == 0 ? "CGAL Epeck, 200-bit integers" : "CGAL Epeck, 200-bit fractions",
            near_line, epeck, 20);
  }
}

}  // namespace mblab::benchmarks

#endif
