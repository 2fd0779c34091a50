#include "geometry/census.hpp"

#include "geometry/constructions.hpp"
#include "support/catch.hpp"
#include "support/oracle.hpp"
#include "support/samples.hpp"

namespace mblab {
namespace {

mpz_class binomial(unsigned long n, unsigned long k) {
  mpz_class result;
  mpz_bin_uiui(result.get_mpz_t(), n, k);
  return result;
}

HoleCounts brute_force(const oracle::Set& set,
                       const std::function<bool(const oracle::Subset&)>& is_wanted) {
  HoleCounts counts;
  for (int size = 3; size <= std::ssize(set); ++size) {
    const auto count = std::ranges::count_if(oracle::holes(set, size), is_wanted);
    if (count == 0) break;
    counts.resize(size);
    counts.emplace_back(count);
  }
  return counts;
}

std::int64_t collinear_triples(const oracle::Set& set) {
  std::int64_t count = 0;
  for (std::size_t a = 0; a < set.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        if (oracle::orientation(set[a], set[b], set[c]) == 0) ++count;
      }
    }
  }
  return count;
}

}  // namespace

TEST_CASE("the census agrees with subset search, by colour and at a point") {
  Random random{20};
  for (int trial = 0; trial < 120; ++trial) {
    const std::vector<Point> points = awkward_set(random, 1 + trial % 11);
    const oracle::Set set = oracle::exact(points);
    std::vector<std::uint8_t> colours(trial % 3 == 0 ? points.size() : 0);
    for (std::uint8_t& colour : colours) colour = (1 + random.below(6)) / 2 % 3;
    const Index vertex = random.below(static_cast<Index>(points.size()));
    const bool at_vertex = trial % 4 == 0;
    const auto is_wanted = [&](const oracle::Subset& hole) {
      const auto has_first_colour = [&](Index i) { return colours[i] == colours[hole[0]]; };
      return (!at_vertex || std::ranges::count(hole, vertex) == 1) &&
             (colours.empty() ||
              (colours[hole[0]] != 0 && std::ranges::all_of(hole, has_first_colour)));
    };
    const Census census =
        at_vertex ? take_census_at(points, vertex, colours) : take_census(points, colours);
    REQUIRE(census.counts == brute_force(set, is_wanted));
    REQUIRE(census.collinear_triples == collinear_triples(set));
    REQUIRE(census.largest.size() == (census.counts.empty() ? 0 : census.counts.size() - 1));
    const Census uncounted = take_census_without_counts(points, colours);
    REQUIRE(uncounted.collinear_triples == census.collinear_triples);
    if (!at_vertex) REQUIRE(uncounted.largest == census.largest);
    if (!census.largest.empty()) {
      REQUIRE((oracle::is_hole(set, census.largest) && is_wanted(census.largest)));
    }
  }
}

TEST_CASE("counts alternate to C(n,2) - n + 1, on any number of threads") {
  Random random{21};
  for (const auto& points : {uniform_set(700, Shape::disk, random), horton_set(300),
                             erdos_szekeres_set(256), convex_set(45)}) {
    const Census census = take_census(points, {}, 3);
    mpz_class sum = 0;
    for (std::size_t size = 3; size < census.counts.size(); ++size) {
      sum += (size % 2 == 1 ? 1 : -1) * census.counts[size];
    }
    CHECK(sum == binomial(points.size(), 2) - points.size() + 1);
    CHECK(census.collinear_triples == 0);
    CHECK(oracle::is_hole(oracle::exact(points), census.largest));
    CHECK(census.largest == take_census(points).largest);
    CHECK(census.largest == take_census_without_counts(points, {}, 3).largest);
  }
}

TEST_CASE("in a large set, the fan round a point lists as many holes as the census counts there") {
  Random random{24};
  const std::vector<Point> points = uniform_set(300, Shape::square, random);
  Fan fan;
  for (Index centre = 0; centre < 4; ++centre) {
    HoleCounts listed(20);
    fan.build_around(points, centre);
    for (int size = 3; size < 20; ++size) {
      fan.for_each_hole(size, [&](const Hole&) { return ++listed[size] > 0; });
    }
    add_counts(listed, take_census_at(points, centre).counts, -1);
    CHECK(listed.empty());
  }
}

TEST_CASE("the holes at a point are those that are lost when it is only an obstacle") {
  Random random{25};
  for (int trial = 0; trial < 40; ++trial) {
    const std::vector<Point> points =
        trial == 0 ? convex_set(40) : awkward_set(random, 8 + trial / 5);
    std::vector<std::uint8_t> colours(points.size(), 1);
    for (std::uint8_t& colour : colours)
      colour = trial % 2 == 0 ? 1 : (1 + random.below(6)) / 2 % 3;
    for (Index vertex = 0; vertex < points.size(); ++vertex) {
      std::vector<std::uint8_t> without = colours;
      without[vertex] = 0;
      HoleCounts lost = take_census(points, colours).counts;
      add_counts(lost, take_census(points, without).counts, -1);
      REQUIRE(take_census_at(points, vertex, colours).counts == lost);
    }
  }
}

TEST_CASE("points in convex position have binomial counts, past 16 sizes, 32 bits and 128 bits") {
  for (const unsigned long n : {17, 18, 19, 64, 140}) {
    const HoleCounts counts = take_census(convex_set(n), {}, 2).counts;
    REQUIRE(counts.size() == n + 1);
    for (unsigned long k = 3; k <= n; ++k) REQUIRE(counts[k] == binomial(n, k));
  }
}

TEST_CASE("long counts respect colours") {
  std::vector<std::uint8_t> colours(90);
  for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = i % 9 < 6 ? 1 : i % 9 - 6;
  const HoleCounts counts = take_census(convex_set(90), colours).counts;
  REQUIRE(counts.size() == 71);
  for (unsigned long k = 3; k <= 70; ++k) REQUIRE(counts[k] == binomial(70, k) + binomial(10, k));
}

TEST_CASE("counts past 32 bits are right when the holes are small") {
  // Seven rows of 41 points, on tangents of a parabola. A hole takes from each row nothing, one
  // point or two neighbours, so the counts are the coefficients of (1 + 41z + 40z²)^7.
  std::vector<Point> points;
  HoleCounts expected{1};
  for (int row = 0; row < 7; ++row) {
    const int c = 1000 * row;
    for (int x = c - 20; x <= c + 20; ++x) points.push_back({x, 2 * c * x - c * c});
    expected.resize(expected.size() + 2);
    for (std::size_t k = expected.size() - 1; k > 0; --k) {
      expected[k] += 41 * expected[k - 1];
      if (k > 1) expected[k] += 40 * expected[k - 2];
    }
  }
  std::fill_n(expected.begin(), 3, 0);
  CHECK(take_census(points).counts == expected);
}

TEST_CASE("stretching changes no count, even where slopes all but overflow or underflow") {
  Random random{23};
  for (int trial = 0; trial < 60; ++trial) {
    // Within rounding error of the diagonal, so that every slope is close to a power of two.
    std::vector<Point> points;
    for (int i = 0; i < 7; ++i) {
      const Rational x = scaled(Rational(random.fraction(50)), 60) + random.below(1000);
      points.push_back({x, x + random.below(201) - 100});
    }
    const HoleCounts expected = brute_force(oracle::exact(points), [](auto&) { return true; });
    for (const int slope : {-1074, -1042, -1022, -1000, 0, 1000, 1024}) {
      std::vector<Point> stretched = points;
      for (Point& p : stretched) p = {scaled(p.x, -slope / 2), scaled(p.y, slope / 2)};
      REQUIRE(take_census(stretched).counts == expected);
      // Unlike the census, a fan takes the coordinates as they are.
      Fan fan;
      std::int64_t corners = 0;
      for (Index centre = 0; centre < stretched.size(); ++centre) {
        fan.build_around(stretched, centre);
        fan.for_each_hole(3, [&corners](const Hole&) { return ++corners > 0; });
      }
      REQUIRE(corners == 3 * expected[3]);
    }
  }
}

TEST_CASE("the inputs that trip other programs") {
  const auto holes_of = [](const std::vector<Point>& points) { return take_census(points).counts; };
  // All on one line, and on one vertical line.
  CHECK(holes_of({{0, 0}, {1, 1}, {2, 2}, {5, 5}}).empty());
  CHECK(take_census(std::vector<Point>{{0, 0}, {0, 1}, {-0.0, 2}, {0, 5}}).collinear_triples == 4);
  // Collinear as decimals, but not as doubles.
  const Rational tenth = Rational(1) / 10;
  CHECK(holes_of({{tenth, 3 * tenth}, {2 * tenth, 6 * tenth}, {3 * tenth, 9 * tenth}}).empty());
  CHECK(holes_of({{0.1, 0.3}, {0.2, 0.6}, {0.3, 0.9}}).size() == 4);
  // Products that wrap round to zero in 32 and in 64 bits.
  for (const double side : {0x1p16, 0x1p32, 0x1p64}) {
    CHECK(holes_of({{0, 0}, {side, 0}, {0, side}, {side, side}}) == HoleCounts{0, 0, 0, 4, 1});
  }
}

}  // namespace mblab
