// A set of elements that finds its i-th smallest without a pass over the board.
#pragma once

#include <vector>

#include "board/set_system.hpp"

namespace mblab::board {

class ElementSet {
 public:
  ElementSet() = default;
  explicit ElementSet(int board_size) : has_(board_size), counts_(board_size / block + 1) {}

  int size() const { return size_; }

  void set(Element element, bool is_member) {
    const int change = static_cast<int>(is_member) - has_[element];
    has_[element] = static_cast<char8_t>(is_member);
    counts_[element / block] += change;
    size_ += change;
  }

  // Members are counted from 0, and i must be less than the size.
  Element nth(int i) const {
    Element element = 0;
    for (; i >= counts_[element / block]; element += block) i -= counts_[element / block];
    for (; i >= has_[element]; ++element) i -= has_[element];
    return element;
  }

  // Returns the members in rising order.
  std::vector<Element> members() const {
    std::vector<Element> all(size_);
    int found = 0;
    for (int b = 0; found < size_; ++b) {
      for (Element element = b * block, end = found + counts_[b]; found < end; ++element) {
        all[found] = element;
        found += has_[element];
      }
    }
    return all;
  }

 private:
  static constexpr int block = 512;

  // A store to a plain byte could change any variable, and so would slow the loops round `set`.
  std::vector<char8_t> has_;
  std::vector<int> counts_;  // of the members in each block of elements
  int size_ = 0;
};

}  // namespace mblab::board
