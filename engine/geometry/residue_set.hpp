// A hash set of residues, with open addressing: a move looks up one and inserts one.
#pragma once

#include <utility>
#include <vector>

#include "geometry/parabola.hpp"

namespace mblab {

class ResidueSet {
 public:
  explicit ResidueSet(std::size_t expected)
      : slots_(std::bit_ceil(std::max<std::size_t>(slots_per_residue * expected, 64)), vacant) {}

  bool contains(parabola::Residue r) const { return slots_[slot_of(r)] == r; }

  // False if it was there already.
  bool insert(parabola::Residue r) {
    parabola::Residue& slot = slots_[slot_of(r)];
    if (slot == r) return false;
    slot = r;
    if (slots_per_residue * ++size_ > slots_.size()) grow();
    return true;
  }

 private:
  static constexpr parabola::Residue vacant = parabola::undefined;
  static constexpr std::size_t slots_per_residue = 4;

  std::size_t slot_of(parabola::Residue r) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = (r * 0x9e3779b97f4a7c15ULL >> 32) & mask;
    while (slots_[slot] != vacant && slots_[slot] != r) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    const auto old = std::exchange(slots_, std::vector(4 * slots_.size(), vacant));
    for (const parabola::Residue r : old) {
      if (r != vacant) slots_[slot_of(r)] = r;
    }
  }

  std::vector<parabola::Residue> slots_;
  std::size_t size_ = 0;
};

}  // namespace mblab
