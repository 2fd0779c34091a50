// `piercer`: a Breaker who finds the largest holes, and plays inside as many of them as he can.
#include "plane/breakers/greedy_cover.hpp"
#include "plane/breakers/overlap.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

class Piercer final : public Player {
 public:
  Piercer(std::size_t max_holes, Random random) : max_holes_(max_holes), random_(random) {}

  Move move(const View& view) override {
    const PointSet& set = view.position.set();
    const HoleRange holes = view.position.large_holes().largest().last(max_holes_);
    if (holes.empty()) return {point_in_box(view.position, random_)};
    return {point_in_most_holes(set, holes, random_), "pierce"};
  }

 private:
  std::size_t max_holes_;
  Random random_;
};

}  // namespace

Strategy piercer() {
  return {
      .name = "piercer",
      .side = Side::breaker,
      .version = 2,
      .summary =
          "plays inside as many of the largest holes as it can; in the one-round game, of the "
          "k-holes",
      .parameters = {Parameter::whole("holes", 256, 1, HoleStore::capacity,
                                      "it weighs at most so many of the largest holes, the "
                                      "newest, at a cost that can grow with the square")},
      .nanoseconds_per_point = 1000,
      .make = [](const Rules& rules, const Arguments& arguments,
                 Random random) -> std::unique_ptr<Player> {
        if (rules.variant == Variant::one_round)
          return greedy_cover(rules.k, arguments["holes"], random);
        return std::make_unique<Piercer>(arguments["holes"], random);
      },
  };
}

}  // namespace mblab::plane
