// `adaptive`: a Maker who is never slower than `twins`, and is faster whenever Breaker allows it.
// - She climbs the shortest stairs that the game allows, and leaves a step as soon as enough strips
// stand.
// - Any points make a base, so she plays its first rounds as `greedy`. If her stairs leave rounds
// to spare, she makes the base last longer.
// - She finishes at once any hole that lacks one vertex, however it arose.
#include "plane/extending.hpp"
#include "plane/makers/climber.hpp"
#include "plane/player_copy.hpp"
#include "plane/search/strategies.hpp"
#include "plane/standing.hpp"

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
      : Climber(rules, shortest_stairs(rules), true, random), watch_(watch) {
    if (!ends_with_hole(rules) || watch == 0) return;
    static const Strategy strategy = greedy(Side::maker);
    greedy_ = strategy.make_with_defaults(rules, Random{random_.next()});
    least_base_rounds_ =
        std::min(greedy_rounds(), Stairs(rules, Step::twins).rounds - rounds_to_climb());
  }

  std::unique_ptr<Player> clone() const override { return std::make_unique<Adaptive>(*this); }

  Move move(const View& view) override {
    const Position& position = view.position;
    if (!greedy_ || position.size() > watch_) return Climber::move(view);
    if (static_cast<int>(position.large_holes().largest_size()) >= rules_.k - 1) {
      Hole hole = hole_to_finish(position);
      hole.resize(rules_.k - 1);
      return finish(position, hole);
    }
    const bool is_free = is_in_base() && view.round <= greedy_rounds() && position.size() > 0;
    return is_free ? greedy_->move(view) : Climber::move(view);
  }

 private:
  // A Breaker who holds `greedy` off for this long may do so for ever.
  std::int64_t greedy_rounds() const { return 4L * rules_.k; }

  std::int64_t watch_;
  PlayerCopy greedy_;
};

}  // namespace

Strategy adaptive() {
  Strategy strategy = climbing_strategy(Step::twins);
  strategy.name = "adaptive";
  strategy.version = greedy(Side::maker).version;  // add to it when these moves change
  strategy.summary = "has the guarantee of twins, and gains from Breaker's mistakes";
  strategy.parameters = {Parameter::whole(
      "watch", 2000, 0, PointSet::max_size,
      "it looks for a win anywhere on the board while it has at most so many points, at a cost "
      "that grows with their square")};
  strategy.seeks_holes = true;
  strategy.refusal = [](const Rules& rules, const Arguments& arguments) {
    return climbing_strategy(shortest_stairs(rules)).refusal(rules, arguments);
  };
  strategy.bound = [of_twins = strategy.bound](const Rules& rules, const Arguments& arguments) {
    const std::int64_t rounds = of_twins(rules, arguments);
    return rounds < too_many ? rounds : Stairs(rules, shortest_stairs(rules)).rounds;
  };
  strategy.bound_text = with_own_proof("that of twins");
  strategy.make = [](const Rules& rules, const Arguments& arguments, Random random) {
    return std::make_unique<Adaptive>(rules, arguments["watch"], random);
  };
  return strategy;
}

}  // namespace mblab::plane
