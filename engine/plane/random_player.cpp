// `random`, for either side.
#include "plane/placing.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

enum class Where : std::uint8_t { box, triangle, near };

class RandomPlayer final : public Player {
 public:
  RandomPlayer(Where where, Random random) : where_(where), random_(random) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<RandomPlayer>(*this); }

  Move move(const View& view) override {
    const PointSet& set = view.position.set();
    if (where_ == Where::triangle && set.size() >= 3) return {in_random_triangle(set)};
    if (where_ == Where::near && set.size() >= 1) return {near_random_point(set)};
    return {point_in_box(view.position, random_)};
  }

 private:
  Point in_random_triangle(const PointSet& set) {
    for (;;) {
      const Index a = random_.below(set.size());
      const Index b = random_.below(set.size());
      const Index c = random_.below(set.size());
      if (a != b && b != c && a != c) return point_in_triangle(set, a, b, c, random_);
    }
  }

  Point near_random_point(const PointSet& set) {
    const Point& centre = set[random_.below(set.size())];
    const int reach = -1 - random_.below(16);
    return point_near(set, centre, reach, reach, random_);
  }

  Where where_;
  Random random_;
};

}  // namespace

Strategy random_player(Side side) {
  return {
      .name = "random",
      .side = side,
      .summary = "plays a random point",
      .parameters = {Parameter::word(
          "where", {"box", "triangle", "near"},
          "uniformly in the unit square, or the box round a start position; in a triangle of three "
          "random points; or in a square of "
          "side 2^-j around a random point, for a random j in 1..16")},
      .make =
          [](const Rules&, const Arguments& arguments, Random random) {
            return std::make_unique<RandomPlayer>(static_cast<Where>(arguments["where"]), random);
          },
  };
}

}  // namespace mblab::plane
