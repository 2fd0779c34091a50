// The strategy `box` plays either side of the Box game, on disjoint winning sets. With random
// turns, both sides take from the smallest box. That is optimal, since its elements are the
// likeliest to be pivotal in a random colouring of the rest (Peres, Schramm, Sheffield and Wilson).
#include "board/players/box_game.hpp"
#include "board/players/planner.hpp"

namespace mblab::board {
namespace {

class BoxPlayer final : public Planner {
 public:
  BoxPlayer(const SetSystem& sets, BoxGame boxes, Side side, Random random)
      : Planner(side, random),
        sets_(sets),
        boxes_(std::move(boxes)),
        taken_(sets.count()),
        cursors_(sets.count()) {}

 private:
  Element plan(const Position& position, std::span<const Element> news) override {
    for (const Element element : news) {
      for (const int box : sets_.containing(element)) {
        const std::int64_t left = sets_.size(box) - ++taken_[box];
        if (position.owns(Side::breaker, element) || left == 0) boxes_.destroy(box);
        if (boxes_.contains(box)) boxes_.set_size(box, left);
      }
    }
    if (boxes_.count() == 0) return no_element;
    const int box = boxes_.box_to_take_from(moves_in_hand(position));
    while (!position.is_free(sets_[box][cursors_[box]])) ++cursors_[box];
    return sets_[box][cursors_[box]];
  }

  const SetSystem& sets_;
  BoxGame boxes_;
  std::vector<int> taken_;
  std::vector<int> cursors_;  // each box has no free element before its cursor
};

std::string refusal_of_box(const Game& game, Side side) {
  const SetSystem* sets = game.target().sets();
  bool are_disjoint = sets != nullptr;
  for (Element element = 0; are_disjoint && element < game.board->size; ++element) {
    are_disjoint = sets->containing(element).size() <= 1;
  }
  if (!are_disjoint) return "it plays only on disjoint winning sets, as on the board boxes";
  return refusal_if_restricted(game, side);
}

PlayerFactory prepare_box(const Game& game, Side side) {
  const SetSystem& sets = *game.target().sets();
  BoxGame boxes(sets.count(), side == Side::maker && game.rules.has_turns());
  for (int box = 0; box < sets.count(); ++box) boxes.set_size(box, sets.size(box));
  return [&sets, boxes, side](Random random) {
    return std::make_unique<BoxPlayer>(sets, boxes, side, random);
  };
}

}  // namespace

Strategy box(Side side) {
  return {
      .name = "box",
      .side = side,
      .summary = side == Side::maker ? "keeps disjoint sets level, until one can be completed"
                                     : "blocks the disjoint set with the fewest elements left",
      .variants = planned_variants(),
      .refusal = [side](const Game& game, const Arguments&) { return refusal_of_box(game, side); },
      .nanoseconds_per_move = [](const Game&, const Arguments&) { return 50.0; },
      .prepare = [side](const Game& game, const Arguments&) { return prepare_box(game, side); }};
}

}  // namespace mblab::board
