// A player who follows a plan, and moves at random when it has nothing to offer.
#pragma once

#include <span>

#include "board/players/free_picker.hpp"
#include "board/strategy.hpp"

namespace mblab::board {

class Planner : public Player {
 public:
  Planner(Side side, Random random) : side_(side), random_(random) {}

  Element move(const Position& position) final {
    const std::span<const Element> news = std::span(position.claimed()).subspan(seen_);
    seen_ += news.size();
    const Element element = plan(position, news);
    return position.is_legal(side_, element) ? element : picker_.pick(position, side_, random_);
  }

 protected:
  // The news is what was claimed since the last call, her own last move included. She may answer
  // `no_element`.
  virtual Element plan(const Position& position, std::span<const Element> news) = 0;

  Random& random() { return random_; }
  // How many moves in a row she is sure of, counting this one.
  std::int64_t moves_in_hand(const Position& position) const;

 private:
  Side side_;
  Random random_;
  FreePicker picker_;
  std::size_t seen_ = 0;
};

// Plans are made for these games,
inline std::vector<Variant> planned_variants() {
  return {Variant::maker_breaker, Variant::random_turn};
}
// and for a player who may take any free element. Returns a `Strategy::refusal`.
std::string refusal_if_restricted(const Game& game, Side side);
// The same, for a plan that also needs the edges of a graph and one of these targets.
std::string refusal_on_edges(const Game& game, Side side, const std::vector<std::string>& goals);

}  // namespace mblab::board
