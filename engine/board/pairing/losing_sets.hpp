// For a target score, which sets of the elements that are not yet paired would let Breaker keep
// Maker below it: one bit for each set. A pairing reaches the target exactly if it has a pair
// inside each of these sets. Fixing a pair leaves a table of the same kind, a quarter the size.
#pragma once

#include "board/pairing/problem.hpp"

namespace mblab::board::pairing {

class LosingSets {
 public:
  static constexpr int max_size = 30;

  LosingSets() = default;
  // The size is even, from 6, and elements past the problem's are in no set. If it is told to
  // stop, the table is of no use.
  LosingSets(const Problem& problem, int size, int target, const ShouldStop& should_stop);

  // Becomes what is left of the other table once a and b are paired.
  void assign_paired(const LosingSets& other, Element a, Element b);
  // False if no pairing of the rest can do: each way to split its pairs gives two halves of the
  // elements, and neither half may lose.
  bool has_enough_safe_halves() const;
  // One with the fewest elements, if there is any.
  std::optional<Mask> smallest() const;

 private:
  // Bit i of a set's number says whether it has the element in slot i. The low six slots select a
  // bit of a word. They never go: once they have no element, their bits count only at 0.
  int slots_ = 0;
  std::array<std::int8_t, max_size> elements_ = {};
  std::vector<Mask> words_;
};

}  // namespace mblab::board::pairing
