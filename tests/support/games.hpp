// Playing single games from settings, and scripted players.
#pragma once

#include "plane/referee.hpp"
#include "plane/setup.hpp"

namespace mblab::plane {

inline const std::vector<Strategy>& registry() {
  static const std::vector<Strategy> strategies = built_in_strategies();
  return strategies;
}

inline Setup setup_for(const Settings& settings) {
  StartFiles starts;
  return read_setup(settings, registry(), starts);
}

inline std::unique_ptr<Player> player_for(const Setup& setup, Side side, std::uint64_t seed) {
  const auto stream = [seed](Side s) { return Random{seed, static_cast<std::uint64_t>(s)}; };
  return setup.player(setup.contestant(side), stream(side), stream(Side::maker));
}

inline Play play(const Settings& settings, std::uint64_t seed) {
  const Setup setup = setup_for(settings);
  return play_game(setup.rules, *player_for(setup, Side::maker, seed),
                   *player_for(setup, Side::breaker, seed));
}

inline bool searches(const Strategy& strategy) {
  return std::ranges::count(strategy.parameters, "nodes", &Parameter::name) > 0;
}

// Each strategy of that side and game, once with its defaults and once with each other word it
// accepts. The search players are one player with different settings, so `lookahead` stands for
// them all, on a small budget. So is the budget of a Breaker who plays ahead.
inline std::vector<std::string> all_variants(Side side, Variant game = Variant::monochromatic) {
  std::vector<std::string> calls;
  for (const Strategy& strategy : registry()) {
    if (strategy.side != side || std::ranges::count(strategy.variants, game) == 0) continue;
    if (strategy.knows_maker()) {
      calls.push_back(strategy.name + "(nodes=2,rounds=10)");
      continue;
    }
    if (searches(strategy) && strategy.name != "lookahead") continue;
    calls.push_back(strategy.name + (searches(strategy) ? "(nodes=10,points=8)" : ""));
    for (const Parameter& parameter : strategy.parameters) {
      for (std::size_t c = 1; c < parameter.choices.size(); ++c) {
        calls.push_back(Call{strategy.name, {{parameter.name, parameter.choices[c]}}}.str());
      }
    }
  }
  return calls;
}

// Plays the given points, and shows the given level after the last one's round.
class Scripted final : public Player {
 public:
  explicit Scripted(std::vector<Point> points, std::optional<Level> level = {})
      : points_(std::move(points)), level_(std::move(level)) {}

  Move move(const View& /*view*/) override { return {points_.at(played_++)}; }
  const Level* end_round(const View& /*view*/) override {
    return level_ && played_ == points_.size() ? &*level_ : nullptr;
  }

 private:
  std::vector<Point> points_;
  std::optional<Level> level_;
  std::size_t played_ = 0;
};

}  // namespace mblab::plane
