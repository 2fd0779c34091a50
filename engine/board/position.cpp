#include "board/position.hpp"

#include <algorithm>

namespace mblab::board {
namespace {

// On a smaller board, guessing and passes over all elements cost less than a frontier.
bool keeps_frontiers(const Board& board) { return board.size > 4000; }

}  // namespace

Position::Position(const Game& game) : game_(&game), owners_(game.board->size, nobody) {
  claimed_.reserve(std::min(board().size, 4096));
  for (const Side side : {Side::maker, Side::breaker}) {
    if (!is_connected(side)) continue;
    touched_[seat(side)].resize(board().sites());
    if (keeps_frontiers(board())) frontiers_[seat(side)] = ElementSet(board().size);
  }
  for (const Side side : {Side::maker, Side::breaker}) {
    for (const Element element : board().opening.owned[seat(side)]) {
      take(side, element);
      move_frontiers(side, element);
    }
  }
}

const ElementSet* Position::frontier(Side side) const {
  if (!keeps_frontiers(board())) return nullptr;
  const bool is_prescribed = plies_ == 0 && !board().opening.first_moves.empty();
  return is_connected(side) && count(side) > 0 && !is_prescribed ? &frontiers_[seat(side)]
                                                                 : nullptr;
}

void Position::move_frontiers(Side side, Element element) {
  if (!keeps_frontiers(board())) {
    if (!is_connected(side)) return;
    board().for_sites_of(element, [&](int site) { touched_[seat(side)][site] = true; });
    return;
  }
  for (const Side each : {Side::maker, Side::breaker}) {
    if (is_connected(each)) frontiers_[seat(each)].set(element, false);
  }
  if (!is_connected(side)) return;
  ElementSet& own = frontiers_[seat(side)];
  board().for_sites_of(element, [&](int site) {
    if (touched_[seat(side)][site]) return;
    touched_[seat(side)][site] = true;
    board().for_elements_at(site, [&](Element e) { own.set(e, is_free(e)); });
  });
}

bool Position::meets_restriction(Side side, Element element) const {
  const std::vector<Element>& first_moves = board().opening.first_moves;
  if (plies_ == 0 && !first_moves.empty() && std::ranges::count(first_moves, element) == 0) {
    return false;
  }
  const Restriction restriction = game_->rules.restrictions[seat(side)];
  if (!is_free(element) && !(restriction == Restriction::walker && owns(side, element)))
    return false;

  bool meets = false;
  switch (restriction) {
    case Restriction::gravity:
      return board().below[element] == no_element || !is_free(board().below[element]);
    case Restriction::connected:
      board().for_sites_of(element, [&](int site) { meets = meets || touched_[seat(side)][site]; });
      return meets || count(side) == 0;
    case Restriction::walker:
      if (last(side) == no_element) return true;
      board().for_sites_of(element, [&](int site) {
        if (board().is_of_edges()) {
          meets = meets || site == stand(side).u || site == stand(side).v;
        } else if (element != last(side)) {
          board().for_sites_of(last(side), [&](int other) { meets = meets || site == other; });
        }
      });
      return meets;
    default:
      return true;
  }
}

void Position::step(Side side, Element element) {
  move_frontiers(side, element);
  if (!game_->rules.walks(side) || !board().is_of_edges()) return;
  const Edge edge = board().graph->edge(element);
  Edge& at = stands_[seat(side)];
  if (last(side) == no_element || edge == at) {
    at = edge;
  } else {
    at.u = at.v = edge.u == at.u || edge.u == at.v ? edge.v : edge.u;
  }
}

std::vector<Element> Position::legal_moves(Side side) const {
  if (const ElementSet* legal = frontier(side)) return legal->members();
  std::vector<Element> moves;
  if (game_->rules.walks(side) && board().is_of_edges() && last(side) != no_element &&
      stand(side).u == stand(side).v) {
    const Vertex at = stand(side).u;
    for (int i = 0; i < board().graph->degree(at); ++i) {
      const Element edge = board().graph->arc(at, i).edge;
      if (!owns(opponent_of(side), edge)) moves.push_back(edge);
    }
    std::ranges::sort(moves);
    return moves;
  }
  for (Element element = 0; element < board().size; ++element) {
    if (is_legal(side, element)) moves.push_back(element);
  }
  return moves;
}

int Position::count_legal_moves(Side side) const {
  if (is_unrestricted(side)) return free_count();
  const ElementSet* legal = frontier(side);
  return legal != nullptr ? legal->size() : static_cast<int>(legal_moves(side).size());
}

int Position::offer_size() const {
  const Rules& rules = game_->rules;
  const std::int64_t available = count_legal_moves(rules.client());
  return static_cast<int>(std::min(rules.round_length(), available));
}

}  // namespace mblab::board
