// The speed of the search players: nodes a second, and the cost of a move as the board grows.

#include "benchmarks/harness.hpp"
#include "plane/search/searcher.hpp"
#include "support/games.hpp"

namespace mblab::benchmarks {
namespace {

using plane::Side;
using plane::search::Searcher;

// Whole games of `lookahead` against itself, so the referee and the exact checks are included.
void nodes_a_second(int k, int games) {
  const plane::Setup setup = plane::setup_for({{"k", std::to_string(k)}, {"maker", "lookahead"}});
  const Arguments& defaults = setup.maker.arguments;
  const auto searcher = [&](Side side, std::uint64_t seed) {
    return Searcher(
        side, setup.rules, {defaults["nodes"], static_cast<int>(defaults["base"]), true},
        static_cast<int>(defaults["points"]), Random{seed, static_cast<std::uint64_t>(side)});
  };
  std::int64_t nodes = 0;
  const double seconds = processor_seconds_for([&] {
    for (int seed = 0; seed < games; ++seed) {
      Searcher maker = searcher(Side::maker, seed);
      Searcher breaker = searcher(Side::breaker, seed);
      keep(play_game(setup.rules, maker, breaker));
      nodes += maker.nodes() + breaker.nodes();
    }
  });
  observed(fmt::format("lookahead: million nodes a second, k = {}", k), nodes / seconds / 1e6,
           fmt::format("{:.0f} ms a game", 1e3 * seconds / games));
}

void cost_on_a_large_board(const std::string& breaker, int rounds) {
  const Settings settings{{"k", "30"},
                          {"maker", "random"},
                          {"breaker", breaker},
                          {"max_rounds", std::to_string(rounds)}};
  const double seconds = processor_seconds_for([&] { keep(plane::play(settings, 1)); });
  observed(fmt::format("{}: ms a round, over {} rounds", breaker, rounds), 1e3 * seconds / rounds,
           "against random");
}

}  // namespace

void search_players() {
  nodes_a_second(7, 100);
  nodes_a_second(9, 40);
  nodes_a_second(12, 10);
  for (const std::string breaker : {"potential", "lookahead"}) {
    for (const int rounds : {100, 700}) cost_on_a_large_board(breaker, rounds);
  }
}

}  // namespace mblab::benchmarks
