#include "board/players/free_picker.hpp"

namespace mblab::board {

Element FreePicker::pick(const Position& position, Side side, Random& random) {
  if (position.free_count() == 0) return no_element;
  if (position.is_unrestricted(side)) return pick_free(position, random);
  // Listing the legal moves is slow, so guess first. A walker may also step on its own elements.
  for (int guess = 0; guess < 32; ++guess) {
    const Element element = random.below(position.board().size);
    if (position.is_legal(side, element)) return element;
  }
  if (const ElementSet* legal = position.frontier(side)) {
    return legal->size() == 0 ? no_element : legal->nth(random.below(legal->size()));
  }
  const std::vector<Element> moves = position.legal_moves(side);
  return moves.empty() ? no_element : moves[random.below(moves.size())];
}

// Among uniform guesses, the first free one is uniform among the free elements, however long ago
// the guesses were made. So they are made in batches, whose cache misses overlap.
Element FreePicker::pick_free(const Position& position, Random& random) {
  for (;;) {
    while (guess_count_ > 0) {
      const Element element = guesses_[--guess_count_];
      if (position.is_free(element)) return element;
    }
    if (position.free_count() <= pool_size(position) / 4) shrink_pool(position);
    const int size = pool_size(position);
    for (Element& guess : guesses_) guess = random.below(size);
    if (!pool_.empty()) {
      for (Element& guess : guesses_) guess = pool_[guess];
    }
    int count = 0;
    for (const Element guess : guesses_) {
      guesses_[count] = guess;
      count += position.is_free(guess) ? 1 : 0;
    }
    guess_count_ = count;
  }
}

void FreePicker::shrink_pool(const Position& position) {
  std::vector<Element> free(position.free_count() + 1);
  std::size_t count = 0;
  for (int i = 0, size = pool_size(position); i < size; ++i) {
    const Element element = pool_.empty() ? i : pool_[i];
    free[count] = element;
    count += position.is_free(element) ? 1 : 0;
  }
  free.pop_back();
  pool_ = std::move(free);
}

}  // namespace mblab::board
