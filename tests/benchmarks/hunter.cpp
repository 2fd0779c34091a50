// How much longer `hunter` holds a Maker off than `potential` does, and at what cost.

#include "benchmarks/harness.hpp"
#include "support/games.hpp"

namespace mblab::benchmarks {

void hunter_rounds() {
  constexpr int games = 40;
  for (const std::string maker : {"greedy", "adaptive"}) {
    for (const std::string k : {"9", "10"}) {
      const auto mean_rounds = [&](const std::string& breaker) {
        double rounds = 0;
        for (int seed = 0; seed < games; ++seed) {
          rounds += plane::play({{"k", k}, {"maker", maker}, {"breaker", breaker}}, seed).rounds;
        }
        return rounds / games;
      };
      double hunted = 0;
      const double seconds = processor_seconds_for([&] { hunted = mean_rounds("hunter"); });
      at_least(fmt::format("hunter's rounds / potential's, {}, k = {}", maker, k),
               hunted / mean_rounds("potential"), 1.25,
               fmt::format("{:.0f} ms a game", 1e3 * seconds / games));
    }
  }
}

}  // namespace mblab::benchmarks
