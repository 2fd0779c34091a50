// A set of residues: a hash table while it is small, and one bit for each residue once the table
// would be as large as that.
#pragma once

#include <utility>
#include <vector>

#include "geometry/parabola.hpp"

namespace mblab {

class ResidueSet {
 public:
  explicit ResidueSet(std::size_t expected) { clear_for(expected); }

  void clear_for(std::size_t expected) {
    const std::size_t slots = std::bit_ceil(slots_per_residue * expected);
    words_.assign(std::clamp<std::size_t>(slots, 64, bitmap_words), 0);
    size_ = 0;
  }

  bool contains(parabola::Residue r) const {
    return is_bitmap() ? (words_[r / 32] & bit(r)) != 0 : words_[slot_of(r)] != 0;
  }

  void prefetch(parabola::Residue r) const {
    __builtin_prefetch(&words_[is_bitmap() ? r / 32 : home_of(r)]);
  }

  // Returns false if the residue was there already.
  bool insert(parabola::Residue r) {
    if (is_bitmap()) return (std::exchange(words_[r / 32], words_[r / 32] | bit(r)) & bit(r)) == 0;
    if (std::exchange(words_[slot_of(r)], r + 1) != 0) return false;
    if (slots_per_residue * ++size_ > words_.size()) grow();
    return true;
  }

 private:
  static constexpr std::size_t slots_per_residue = 4;
  static constexpr std::size_t bitmap_words = (1U << parabola::prime_bits) / 32;

  static std::uint32_t bit(parabola::Residue r) { return 1U << (r % 32); }
  bool is_bitmap() const { return words_.size() == bitmap_words; }

  std::size_t home_of(parabola::Residue r) const {
    return (r * 0x9e3779b97f4a7c15ULL >> 32) & (words_.size() - 1);
  }

  // A slot holds its residue plus one, or 0 if it is vacant.
  std::size_t slot_of(parabola::Residue r) const {
    std::size_t slot = home_of(r);
    while (words_[slot] != 0 && words_[slot] != r + 1) slot = (slot + 1) & (words_.size() - 1);
    return slot;
  }

  void grow() {
    const std::vector<std::uint32_t> old = std::move(words_);
    clear_for(2 * size_);
    for (const std::uint32_t slot : old) {
      if (slot != 0) insert(slot - 1);
    }
  }

  std::vector<std::uint32_t> words_;
  std::size_t size_ = 0;
};

}  // namespace mblab
