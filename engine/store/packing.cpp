#include "store/packing.hpp"

#include <algorithm>
#include <bit>

namespace mblab {
namespace {

using Word = std::uint64_t;

constexpr std::int64_t pack_games = 256;  // longer blocks gain little from being packed together
constexpr std::size_t max_waiting_values = 1 << 18;
constexpr std::size_t overhead_words = 32;  // the memory that even an empty block or pack takes

// No value straddles two words.
std::size_t values_a_word(Word bits) { return 64 / bits; }

template <class Value>
void pack_column(std::size_t rows, Value value, std::vector<Word>& words) {
  std::int64_t least = value(0);
  std::int64_t greatest = least;
  for (std::size_t i = 1; i < rows; ++i) {
    least = std::min(least, value(i));
    greatest = std::max(greatest, value(i));
  }
  const Word base = least;
  const Word bits = std::bit_width(static_cast<Word>(greatest) - base);
  words.insert(words.end(), {base, bits});
  if (bits == 0) return;
  const std::size_t each = values_a_word(bits);
  for (std::size_t i = 0; i < rows;) {
    Word word = 0;
    const std::size_t end = std::min(rows, i + each);
    for (Word shift = 0; i < end; ++i, shift += bits) word |= (value(i) - base) << shift;
    words.push_back(word);
  }
}

void pack_table(const Table& table, bool is_detail, std::vector<Word>& words) {
  const std::size_t width = table.width;
  for (std::size_t c = 0; c < width && !table.values.empty(); ++c) {
    const auto value = [width, column = &table.values[c]](std::size_t i) {
      return column[i * width];
    };
    // A detail's `row` rises in small steps.
    const auto step = [value](std::size_t i) { return value(i) - (i > 0 ? value(i - 1) : 0); };
    if (is_detail && c == 0) {
      pack_column(table.rows(), step, words);
    } else {
      pack_column(table.rows(), value, words);
    }
  }
}

void append_games(Block& block, const Block& next) {
  const auto append = [](Table& table, const Table& more) {
    table.values.insert(table.values.end(), more.values.begin(), more.values.end());
  };
  for (std::size_t d = 0; d < block.details.size(); ++d) {
    Table& detail = block.details[d];
    std::size_t at = detail.values.size();
    append(detail, next.details[d]);
    for (; at < detail.values.size(); at += detail.width) detail.values[at] += block.games.rows();
  }
  append(block.games, next.games);
}

bool unpack_column(std::span<const Word>& words, Table& table, std::size_t column) {
  if (words.size() < 2 || words[1] > 64) return false;
  const Word base = words[0];
  const Word bits = words[1];
  const auto rows = static_cast<std::size_t>(table.rows());
  std::int64_t* const out = &table.values[column];
  const std::size_t width = table.width;
  words = words.subspan(2);
  if (bits == 0) {
    for (std::size_t i = 0; i < rows; ++i) out[i * width] = static_cast<std::int64_t>(base);
    return true;
  }
  const std::size_t each = values_a_word(bits);
  const std::size_t length = (rows + each - 1) / each;
  if (words.size() < length) return false;
  const Word mask = ~Word{0} >> (64 - bits);
  for (std::size_t i = 0, w = 0; i < rows; ++w) {
    const Word word = words[w];
    const std::size_t end = std::min(rows, i + each);
    for (Word shift = 0; i < end; ++i, shift += bits) {
      out[i * width] = static_cast<std::int64_t>(base + ((word >> shift) & mask));
    }
  }
  words = words.subspan(length);
  return true;
}

}  // namespace

Pack::Pack(const Block& block) : outline(block) {
  pack_table(block.games, false, words);
  for (const Table& detail : block.details) pack_table(detail, true, words);
  words.shrink_to_fit();
}

bool unpack(std::span<const Word> words, Block& block) {
  const auto unpack_table = [&words](Table& table) {
    for (std::size_t c = 0; c < table.width && !table.values.empty(); ++c) {
      if (!unpack_column(words, table, c)) return false;
    }
    return true;
  };
  if (!unpack_table(block.games)) return false;
  for (Table& detail : block.details) {
    if (!unpack_table(detail)) return false;
    std::int64_t row = 0;
    for (std::size_t at = 0; at < detail.values.size(); at += detail.width) {
      const std::int64_t step = detail.values[at];
      if (step < 0 || step >= block.games.rows() - row) return false;
      detail.values[at] = row += step;
    }
  }
  return words.empty();
}

void Packer::add(const Block& block) {
  if (block.games.rows() >= pack_games) return pack(block);
  waiting_.push_back(block);
  waiting_.back().kept = {};
  waiting_values_ += block.values() + overhead_words;
  if (waiting_values_ >= max_waiting_values) flush();
}

void Packer::flush() {
  std::ranges::sort(waiting_, {}, &Block::address);
  for (auto next = waiting_.begin(); next != waiting_.end();) {
    Block& block = *next++;
    for (Outline outline(block); next != waiting_.end() && outline.extend(Outline(*next)); ++next) {
      append_games(block, *next);
    }
    pack(block);
  }
  waiting_.clear();
  waiting_values_ = 0;
}

void Packer::pack(const Block& block) {
  words += packs.emplace_back(block).words.size() + overhead_words;
}

}  // namespace mblab
