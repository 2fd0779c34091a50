#include "board/players/planner.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace mblab::board {

std::int64_t Planner::moves_in_hand(const Position& position) const {
  const Game& game = position.game();
  const Rules& rules = game.rules;
  if (rules.variant == Variant::random_turn) return 1;
  const std::vector<Side>& schedule = game.board->opening.schedule;
  if (!schedule.empty()) {
    const auto now = schedule.begin() + position.plies();
    return std::find(now, schedule.end(), opponent_of(side_)) - now;
  }
  if (rules.bias[seat(side_)] == 1) return 1;
  const std::int64_t round = rules.round_length();
  return (rules.first == side_ ? rules.bias[seat(side_)] : round) - position.plies() % round;
}

std::string refusal_if_restricted(const Game& game, Side side) {
  const Restriction restriction = game.rules.restrictions[seat(side)];
  if (restriction == Restriction::none) return "";
  return fmt::format("its plan does not heed the restriction {}: use random, or leave it out",
                     restriction_names()[static_cast<int>(restriction)]);
}

std::string refusal_on_edges(const Game& game, Side side, const std::vector<std::string>& goals) {
  if (!game.board->is_of_edges()) return "it plays only on the edges of a graph";
  if (std::ranges::count(goals, game.goal.name) == 0) {
    return fmt::format("it plays only for the target{} {}", goals.size() > 1 ? "s" : "",
                       fmt::join(goals, ", "));
  }
  return refusal_if_restricted(game, side);
}

}  // namespace mblab::board
