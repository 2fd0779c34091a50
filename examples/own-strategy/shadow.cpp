// mblab with one more Breaker: `shadow` plays close to Maker's newest point.
#include "cli/program.hpp"
#include "plane/placing.hpp"

namespace {

using namespace mblab;
using namespace mblab::plane;

// One object plays one game, so its members may remember anything about that game.
class Shadow final : public Player {
 public:
  Shadow(int closeness, Random random) : closeness_(closeness), random_(random) {}

  Move move(const View& view) override {
    const Position& position = view.position;
    Index newest = position.size() - 1;  // Maker moves first, so she has a point
    while (position.owner(newest) != Side::maker) --newest;
    // A point on a line with two others forfeits the game. placing.hpp gives only legal ones.
    return {point_near(position.set(), position[newest], -closeness_, -closeness_, random_)};
  }

 private:
  int closeness_;
  Random random_;  // the only source of chance, so that any game can be played again
};

Strategy shadow() {
  return {
      .name = "shadow",
      .side = Side::breaker,
      .version = 1,  // raise it whenever the moves change
      .summary = "plays close to Maker's newest point",
      .parameters = {Parameter::whole("closeness", 4, 0, 20,
                                      "each coordinate is within 2^-closeness of that point's")},
      .make =
          [](const Rules&, const Arguments& arguments, Random random) {
            return std::make_unique<Shadow>(static_cast<int>(arguments["closeness"]), random);
          },
  };
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<Strategy> strategies = built_in_strategies();
  strategies.push_back(shadow());
  return cli::run_program(argc, argv, std::move(strategies));
}
