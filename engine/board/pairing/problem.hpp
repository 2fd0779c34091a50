// Pairings on a finite board. Maker fixes disjoint pairs. Breaker then takes one element of each,
// as she likes, and every unpaired element. The pairing's score is the least that this leaves.
#pragma once

#include <functional>

#include "board/pairing/choices.hpp"
#include "board/rules.hpp"

namespace mblab::board::pairing {

// Each element's partner, or `no_element`.
using Pairing = std::vector<Element>;
// Asked now and then, from any thread, whether a search is to end early.
using ShouldStop = std::function<bool()>;

// Pairs a with b, and their former partners with each other.
void join(Pairing& pairing, Element a, Element b);
// Pairs off the unpaired elements, which never lowers a score.
void complete(Pairing& pairing);
// Each with its lesser element first, in rising order.
std::vector<std::array<Element, 2>> pairs_of(const Pairing& pairing);
int pair_count(const Pairing& pairing);
// Of each element, with the pairs in that order.
std::vector<End> ends_of(const Pairing& pairing);
// What these choices leave to Maker, pair by pair.
std::vector<Element> chosen_ends(const Pairing& pairing, const std::vector<bool>& choices);

struct Reply {
  int score;
  std::vector<Element> left;  // to Maker
};

// A set scores if its player has as many of its elements as it needs.
struct Problem {
  // Each set needs s elements, or all of them if s is 0.
  static Problem of(int size, std::shared_ptr<const SetSystem> sets, int s);
  // Breaker's side of it: she scores the sets that Maker does not.
  Problem dual() const;

  Choices choices(const Pairing& pairing) const;
  // Nothing if the board is too wide for an exact answer.
  std::optional<Reply> best_reply(const Pairing& pairing) const;
  // No pairing scores more, because Breaker can toss a coin for each pair.
  int coin_bound() const;

  int size;
  std::shared_ptr<const SetSystem> sets;
  std::vector<int> needs;
};

// Why a pairing is no strategy for this side in this game; empty if it is one.
std::string why_no_pairing(const Game& game, Side side);
// The game's sets, for Maker. It must have passed that test.
Problem problem_of(const Game& game);

}  // namespace mblab::board::pairing
