// `adaptive`: never slower than `twins`, and faster whenever Breaker lets her be.
// - She climbs the shortest stairs that the game allows, and leaves a step once enough strips
// stand.
// - Any points make a base, so she spends its first rounds on growing the largest hole.
// - A hole that lacks one vertex, wherever it came from, she finishes at once.
#include "geometry/largest_holes.hpp"
#include "plane/extending.hpp"
#include "plane/makers/climber.hpp"

namespace mblab::plane {
namespace {

Step::Kind shortest_stairs(const Rules& rules) {
  const bool arches_help = !rules.has_two_colours() &&
                           Stairs(rules, Step::arches).rounds < Stairs(rules, Step::twins).rounds;
  return arches_help ? Step::arches : Step::twins;
}

class Adaptive final : public Climber {
 public:
  Adaptive(const Rules& rules, std::int64_t watch, Random random)
      : Climber(rules, shortest_stairs(rules), true, random), watch_(watch) {}

  Move move(const View& view) override {
    const Position& position = view.position;
    if (!ends_with_hole(rules_) || position.size() > watch_) return Climber::move(view);
    const std::vector<Hole>& holes = largest_.update(position.points(), position.colours());
    largest_.forget_small_holes();
    if (holes.empty()) return Climber::move(view);
    Hole hole = holes.back();
    if (std::ssize(hole) >= rules_.k - 1) {
      hole.resize(rules_.k - 1);
      return finish(position, std::move(hole));
    }
    // Each such move may lengthen the coordinates, and a Breaker who stops these will stop more.
    if (!is_in_base() || view.round > 8 * rules_.k) return Climber::move(view);
    std::rotate(hole.begin(), hole.begin() + random_.below(std::ssize(hole)), hole.end());
    return {point_extending(position, hole, random_), "grow"};
  }

 private:
  std::int64_t watch_;
  LargestHoles largest_;
};

}  // namespace

Strategy adaptive() {
  Strategy strategy = climbing_strategy(Step::twins);
  strategy.name = "adaptive";
  strategy.summary = "has the guarantee of twins, and gains from Breaker's mistakes";
  strategy.parameters = {Parameter::whole(
      "watch", 2000, 0, PointSet::max_size,
      "she looks for a win anywhere on the board while it has at most so many points, at a cost "
      "that grows with their square")};
  strategy.refusal = [](const Rules& rules, const Arguments& arguments) {
    return climbing_strategy(shortest_stairs(rules)).refusal(rules, arguments);
  };
  strategy.bound = [of_twins = strategy.bound](const Rules& rules, const Arguments& arguments) {
    const std::int64_t rounds = of_twins(rules, arguments);
    return rounds < Stairs::too_many ? rounds : Stairs(rules, shortest_stairs(rules)).rounds;
  };
  strategy.bound_text = "that of twins";
  strategy.make = [](const Rules& rules, const Arguments& arguments, Random random) {
    return std::make_unique<Adaptive>(rules, arguments["watch"], random);
  };
  return strategy;
}

}  // namespace mblab::plane
