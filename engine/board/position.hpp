// Who owns what, and what each side may take next. Players see it read-only.
#pragma once

#include "board/element_set.hpp"
#include "board/rules.hpp"

namespace mblab::board {

class Position {
 public:
  // With the board's opening in place. The game must outlive it.
  explicit Position(const Game& game);

  const Game& game() const { return *game_; }
  const Board& board() const { return *game_->board; }

  bool is_free(Element element) const { return owners_[element] == nobody; }
  bool owns(Side side, Element element) const { return owners_[element] == 1 + seat(side); }
  // Of an element that is not free.
  Side owner(Element element) const { return static_cast<Side>(owners_[element] - 1); }
  int free_count() const { return static_cast<int>(owners_.size() - claimed_.size()); }
  int count(Side side) const { return counts_[seat(side)]; }
  // In the order of taking, the opening first. A player catches up from where she last looked.
  const std::vector<Element>& claimed() const { return claimed_; }
  // Moves so far, with passes and a walker's steps on her own elements. The further moves of a
  // prolonged turn do not count.
  std::int64_t plies() const { return plies_; }
  // Her latest move, or `no_element`.
  Element last(Side side) const { return last_[seat(side)]; }
  // Where a walker on edges stands: u == v, unless she may still leave her first edge by either
  // end.
  Edge stand(Side side) const { return stands_[seat(side)]; }
  // Whether this side's next move is a walker's first edge, which needs a direction.
  bool needs_direction(Side side) const {
    const Rules& rules = game_->rules;
    return rules.walks(side) && rules.walker_starts_on_vertex && board().is_of_edges() &&
           last(side) == no_element;
  }

  // Whether every free element is a legal move for her.
  bool is_unrestricted(Side side) const {
    return game_->rules.restrictions[seat(side)] == Restriction::none &&
           (plies_ > 0 || board().opening.first_moves.empty());
  }
  // Any number may be asked about.
  bool is_legal(Side side, Element element) const {
    if (element < 0 || element >= board().size) return false;
    return is_unrestricted(side) ? is_free(element) : meets_restriction(side, element);
  }
  // In rising order. This takes time with the size of the board, or a walker's degree.
  std::vector<Element> legal_moves(Side side) const;
  // Under the restriction `connected`, this is far quicker than that list.
  int count_legal_moves(Side side) const;
  // The legal moves of a connected side that has an element, on a large board. Otherwise null.
  const ElementSet* frontier(Side side) const;
  // The most elements that Waiter can offer now, of those that Client may take.
  int offer_size() const;

  // The move must be legal, or a pass: `no_element`. An edge that needs a direction leads `to` one
  // of its ends.
  void play(Side side, Element element, Vertex to = no_vertex) {
    ++plies_;
    if (element == no_element) return;
    if (is_free(element)) take(side, element);
    if (game_->rules.is_restricted()) step(side, element);
    if (to != no_vertex) stands_[seat(side)] = {to, to};
    last_[seat(side)] = element;
  }
  // Under the monotone rules, gives the side whose turn has just ended one more move.
  void prolong_turn() { --plies_; }

 private:
  static constexpr std::uint8_t nobody = 0;

  // This runs for every move, and GCC would otherwise call it and push_back out of line.
  [[gnu::always_inline, gnu::flatten]] void take(Side side, Element element) {
    owners_[element] = 1 + seat(side);
    claimed_.push_back(element);
    ++counts_[seat(side)];
  }
  bool is_connected(Side side) const {
    return game_->rules.restrictions[seat(side)] == Restriction::connected;
  }
  void move_frontiers(Side side, Element element);
  bool meets_restriction(Side side, Element element) const;
  void step(Side side, Element element);

  const Game* game_;
  std::vector<std::uint8_t> owners_;
  std::vector<Element> claimed_;
  std::array<int, 2> counts_ = {};
  std::int64_t plies_ = 0;
  std::array<Element, 2> last_ = {no_element, no_element};
  std::array<Edge, 2> stands_ = {};
  std::array<std::vector<bool>, 2> touched_;  // the sites of a connected player's elements
  std::array<ElementSet, 2> frontiers_;       // the free elements at those sites
};

}  // namespace mblab::board
