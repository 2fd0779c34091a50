// `hales-jewett`: Maker's set of Theorem 13, for the one-round game. Maker plays only a set whose
// structure has passed the exact checks. No set that can be built is large enough for the theorem's
// guarantee, so the strategy has no bound: see docs/methods/theorems.md.
#include <fmt/format.h>

#include "plane/makers/bent_grid.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

constexpr std::int64_t max_points = 20'000;
constexpr std::size_t max_points_for_triples = 1000;  // that check is cubic in the lines

int side_of(const Rules& rules, const Arguments& arguments) {
  return arguments["side"] != 0 ? static_cast<int>(arguments["side"]) : 2 * rules.k - 1;
}

std::int64_t point_count(const Rules& rules, const Arguments& arguments) {
  std::int64_t count = 1;
  for (int i = 0; i < 3 * arguments["d0"] && count <= max_points; ++i) {
    count *= side_of(rules, arguments);
  }
  return count;
}

std::vector<Point> checked_set(int side, int d0, Random& random) {
  // Each failure draws new projections, and bends less.
  for (int bend = 12 * d0; bend < 200; bend += 4 * d0) {
    BentGrid grid(side, BentGrid::random_projections(d0, random), bend);
    if (grid.fault_in_lines().empty() && grid.fault_in_position().empty() &&
        (grid.points.size() > max_points_for_triples || grid.fault_in_triples().empty())) {
      return std::move(grid.points);
    }
  }
  throw std::runtime_error("no projection of the grid passed the checks");
}

class HalesJewett final : public Player {
 public:
  HalesJewett(int side, int d0, Random random) : side_(side), d0_(d0), random_(random) {}

  Move move(const View& view) override {
    if (points_.empty()) points_ = checked_set(side_, d0_, random_);
    return {points_.at(view.position.size())};
  }

 private:
  int side_;
  int d0_;
  Random random_;
  std::vector<Point> points_;
};

std::string refusal(const Rules& rules, const Arguments& arguments) {
  const std::int64_t count = point_count(rules, arguments);
  if (count > max_points) {
    return fmt::format("its set would have {}^{} points, and the limit is {}: lower k, d0 or side",
                       side_of(rules, arguments), 3 * arguments["d0"], max_points);
  }
  if (rules.start) return "it brings its own set, so there can be no start";
  return rules.n == count ? "" : fmt::format("its set has {} points: leave n out", count);
}

}  // namespace

Strategy hales_jewett() {
  return {
      .name = "hales-jewett",
      .side = Side::maker,
      .summary = "plays a bent projection of the grid [side]^(3·d0) (Theorem 13)",
      .parameters = {Parameter::whole("d0", 1, 1, 3, "the dimension of each of the three blocks"),
                     Parameter::whole("side", 0, 3, 27,
                                      "the points on a line of the grid; the theorem's 2k - 1 if "
                                      "not given")},
      .variants = {Variant::one_round},
      .one_round_points = point_count,
      .refusal = refusal,
      .theorem = [](const Rules&, const Arguments&) { return "Theorem 13"; },
      .nanoseconds_per_point = 3000,
      .make =
          [](const Rules& rules, const Arguments& arguments, Random random) {
            return std::make_unique<HalesJewett>(side_of(rules, arguments), arguments["d0"],
                                                 random);
          },
  };
}

}  // namespace mblab::plane
