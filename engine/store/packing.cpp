#include "store/packing.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace mblab {
namespace {

using Word = std::uint64_t;

// No value straddles two words.
std::size_t values_a_word(Word bits) { return 64 / bits; }

void pack_column(std::span<const std::int64_t> values, std::vector<Word>& words) {
  std::int64_t least = values[0];
  std::int64_t greatest = values[0];
  for (const std::int64_t value : values) {
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  const Word base = least;
  const Word bits = std::bit_width(static_cast<Word>(greatest) - base);
  words.insert(words.end(), {base, bits});
  if (bits == 0) return;
  for (std::size_t i = 0; i < values.size();) {
    Word word = 0;
    const std::size_t end = std::min(values.size(), i + values_a_word(bits));
    for (Word shift = 0; i < end; ++i, shift += bits) word |= (values[i] - base) << shift;
    words.push_back(word);
  }
}

bool unpack_column(std::span<const Word>& words, Table& table, std::size_t column) {
  if (words.size() < 2 || words[1] > 64) return false;
  const Word base = words[0];
  const Word bits = words[1];
  const auto rows = static_cast<std::size_t>(table.rows());
  const std::size_t each = bits == 0 ? rows : values_a_word(bits);
  const std::size_t length = bits == 0 ? 0 : (rows + each - 1) / each;
  if (words.size() < 2 + length) return false;
  const Word mask = bits == 0 ? 0 : ~Word{0} >> (64 - bits);
  std::int64_t* const out = &table.values[column];
  const std::size_t width = table.width;
  for (std::size_t i = 0, w = 2; i < rows; ++w) {
    const Word word = bits == 0 ? 0 : words[w];
    const std::size_t end = std::min(rows, i + each);
    for (Word shift = 0; i < end; ++i, shift += bits) {
      out[i * width] = static_cast<std::int64_t>(base + ((word >> shift) & mask));
    }
  }
  words = words.subspan(2 + length);
  return true;
}

}  // namespace

std::vector<Word> packed(const Block& block) {
  std::vector<Word> words;
  std::vector<std::int64_t> column;
  const auto pack_table = [&](const Table& table, bool is_detail) {
    column.resize(table.rows());
    const std::size_t width = table.width;
    for (std::size_t c = 0; c < width && !column.empty(); ++c) {
      for (std::size_t i = 0; i < column.size(); ++i) column[i] = table.values[i * width + c];
      // A detail's `row` rises in small steps.
      if (is_detail && c == 0)
        std::adjacent_difference(column.begin(), column.end(), column.begin());
      pack_column(column, words);
    }
  };
  pack_table(block.games, false);
  for (const Table& detail : block.details) pack_table(detail, true);
  return words;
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

}  // namespace mblab
