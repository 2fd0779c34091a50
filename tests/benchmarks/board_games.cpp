
#include "benchmarks/harness.hpp"
#include "board/family.hpp"
#include "support/board_players.hpp"

namespace mblab::benchmarks {
namespace {

// Whole games on K_n, from making the players to freeing the position, by the processor's clock.
class CompleteGames {
 public:
  CompleteGames(int n, const char* goal, int breaker_bias, const char* maker, const char* breaker)
      : game_(board::game_on_edges(board::Graph::complete(n), goal, {.bias = {1, breaker_bias}})),
        duel_(game_, maker, breaker) {}

  double nanoseconds_a_move() {
    std::int64_t moves = 0;
    const double seconds = processor_seconds_for([&] {
      while (moves < 100'000) moves += duel_.play(seed_++).position.plies();
    });
    return 1e9 * seconds / static_cast<double>(moves);
  }

 private:
  board::Game game_;
  board::Duel duel_;
  std::uint64_t seed_ = 0;
};

// K_2000 has 258 times the edges of K_125, and is too large for the nearer caches.
void compare_sizes(const char* goal, bool is_biased, const char* maker, const char* breaker) {
  const auto on = [&](int n) {
    return CompleteGames(n, goal, is_biased ? n / 4 : 1, maker, breaker);
  };
  std::array<CompleteGames, 3> games{on(125), on(500), on(2000)};
  std::array<std::vector<double>, 3> times;
  for (int repeat = 0; repeat < 5; ++repeat) {
    for (const int i : {0, 1, 2}) times[i].push_back(games[i].nanoseconds_a_move());
  }
  at_most(
      fmt::format("K_2000 / K_125, {} 1:{} {} {}", goal, is_biased ? "n/4" : "1", maker, breaker),
      median(times[2]) / median(times[0]), 3,
      fmt::format("{:.0f}, {:.0f}, {:.0f} ns a move at n = 125, 500, 2000", median(times[0]),
                  median(times[1]), median(times[2])));
}

void compare_restriction(board::Variant variant, const char* name) {
  const auto seconds = [variant](board::Restriction restriction) {
    const board::Game game = board::game_on_edges(
        board::Graph::complete(1000), "connected",
        {.variant = variant, .restrictions = {restriction, board::Restriction::none}});
    const board::Duel duel(game, "random", "random");
    return processor_seconds_for([&] { keep(duel.maker_wins(20)); }) / 20;
  };
  const double connected = seconds(board::Restriction::connected);
  observed(fmt::format("{} on K_1000, connected / unrestricted", name),
           connected / seconds(board::Restriction::none), fmt::format("{:.4f} s", connected));
}

}  // namespace

void board_moves() {
  compare_restriction(board::Variant::client_waiter, "client-waiter");
  for (const bool is_biased : {false, true}) {
    for (const char* breaker : {"random", "isolator"}) {
      for (const char* goal : {"connected", "min-degree"}) {
        for (const char* maker : {"random", "fast"}) compare_sizes(goal, is_biased, maker, breaker);
      }
      if (!is_biased) compare_sizes("connected", is_biased, "lehman", breaker);
    }
  }
}

void board_threads() {
  const board::BoardFamily family;
  const std::vector<std::pair<std::string, std::string>> sweeps{
      {"small boards", "board = 'complete'\nn = 12\ntarget = 'connected'\ngames = 600_000"},
      {"large boards",
       "board = 'complete'\nn = [100, 200, 400]\ntarget = ['connected', 'perfect-matching']\n"
       "maker = 'fast'\nbreaker = ['random', 'isolator']\nbias = ['1:1', '1:n/4']\ngames = 200"},
  };
  for (const auto& [name, text] : sweeps) compare_threads(family, name, text);
}

}  // namespace mblab::benchmarks
