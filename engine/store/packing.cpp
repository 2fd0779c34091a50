#include "store/packing.hpp"

#include <isa-l/crc.h>

#include <algorithm>
#include <bit>

#include "core/vector_versions.hpp"
#include "store/hdf5.hpp"

namespace mblab {
namespace {

using Word = std::uint64_t;

constexpr std::int64_t short_pack_games = 128;  // Longer ones gain little from being joined.

// No value straddles two words.
std::size_t values_a_word(Word bits) { return 64 / bits; }

// Lowers each of `least` to the least value that stands a multiple of `period` places after it, and
// raises `greatest` likewise.
MBLAB_VECTOR_VERSIONS void widen(std::span<const std::int64_t> values, std::size_t period,
                                 std::int64_t* __restrict least,
                                 std::int64_t* __restrict greatest) {
  for (std::size_t first = 0; first < values.size(); first += period) {
    for (std::size_t i = 0, end = std::min(period, values.size() - first); i < end; ++i) {
      least[i] = std::min(least[i], values[first + i]);
      greatest[i] = std::max(greatest[i], values[first + i]);
    }
  }
}

template <class Value>
void pack_column(std::size_t rows, Value value, std::int64_t least, std::int64_t greatest,
                 std::vector<Word>& words) {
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
  if (table.values.empty()) return;
  const std::size_t width = table.width;
  const std::size_t rows = table.rows();
  // The columns' ranges are found together, many rows at a time, which vectorises.
  const std::size_t period = width * std::min<std::size_t>(rows, 16);
  std::vector least(table.values.data(), table.values.data() + period);
  std::vector greatest = least;
  widen(table.values, period, least.data(), greatest.data());
  for (std::size_t i = period - 1; i >= width; --i) {
    least[i - width] = std::min(least[i - width], least[i]);
    greatest[i - width] = std::max(greatest[i - width], greatest[i]);
  }
  for (std::size_t c = 0; c < width; ++c) {
    const auto value = [width, column = &table.values[c]](std::size_t i) {
      return column[i * width];
    };
    // A detail's `row` rises in small steps.
    const auto step = [value](std::size_t i) { return value(i) - (i > 0 ? value(i - 1) : 0); };
    if (is_detail && c == 0) {
      std::int64_t longest = 0;
      for (std::size_t i = 0; i < rows; ++i) longest = std::max(longest, step(i));
      pack_column(rows, step, 0, longest, words);
    } else {
      pack_column(rows, value, least[c], greatest[c], words);
    }
  }
}

// Removes the first column from the words, and returns it.
std::span<const Word> take_column(std::span<const Word>& words, std::size_t rows) {
  const Word bits = words.size() < 2 ? 0 : words[1];
  const std::size_t length = bits == 0 || bits > 64 ? 2 : 3 + (rows - 1) / values_a_word(bits);
  if (bits > 64 || length > words.size()) throw hdf5::Error("a block cannot be unpacked");
  return std::exchange(words, words.subspan(length)).first(length);
}

// Appends the pack's games to the block.
void unpack_into(Block& block, const Pack& pack, const Schema& schema) {
  const std::int64_t earlier_games = block.games.rows();
  for (std::size_t t = 0; t <= block.details.size(); ++t) {
    if (pack.outline.rows[t] == 0) continue;
    Table& table = t == 0 ? block.games : block.details[t - 1];
    std::size_t at = table.values.size();
    table.values.resize(at + pack.outline.rows[t] * table.width);
    Unpacker unpacker(table_words(pack, schema, t), pack.outline.rows[t], pack.outline.rows[0],
                      t > 0);
    for (std::size_t c = 0; c < table.width; ++c) unpacker.next(&table.values[at + c], table.width);
    for (; t > 0 && at < table.values.size(); at += table.width) table.values[at] += earlier_games;
  }
}

}  // namespace

std::int64_t Pack::checksum() const {
  return crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(words.data()),
                         sizeof(Word) * words.size());
}

Pack packed(const Block& block) {
  Pack pack{{block.address(), {block.games.rows()}}, {}, block.kept};
  pack_table(block.games, false, pack.words);
  for (const Table& detail : block.details) {
    pack.outline.rows.push_back(detail.rows());
    pack_table(detail, true, pack.words);
  }
  pack.words.shrink_to_fit();
  return pack;
}

Block unpacked(const Pack& pack, const Schema& schema) {
  Block block(schema, pack.outline.first.cell, pack.outline.first.index);
  unpack_into(block, pack, schema);
  block.kept = pack.kept;
  return block;
}

std::span<const Word> table_words(const Pack& pack, const Schema& schema, std::size_t table) {
  std::span<const Word> rest = pack.words;
  std::span<const Word> from_table;
  for (std::size_t t = 0; t <= table; ++t) {
    from_table = rest;
    const std::size_t width = (t == 0 ? schema.games : schema.details[t - 1].columns).size();
    const std::size_t rows = pack.outline.rows[t];
    for (std::size_t c = 0; c < width && rows > 0; ++c) take_column(rest, rows);
  }
  return from_table.first(from_table.size() - rest.size());
}

void Unpacker::next(std::int64_t* out, std::size_t stride) {
  const std::size_t rows = rows_;
  const std::span<const Word> column = take_column(words_, rows);
  const Word base = column[0];
  const Word bits = column[1];
  std::size_t i = 0;
  for (const Word word : column.subspan(2)) {
    const Word mask = ~Word{0} >> (64 - bits);
    const std::size_t end = std::min(rows, i + values_a_word(bits));
    for (Word shift = 0; i < end; ++i, shift += bits) {
      out[i * stride] = static_cast<std::int64_t>(base + ((word >> shift) & mask));
    }
  }
  for (; i < rows; ++i) out[i * stride] = static_cast<std::int64_t>(base);
  if (!std::exchange(is_at_row_column_, false)) return;
  for (std::int64_t row = 0, games = games_; i > 0; --i, out += stride) {
    if (*out < 0 || *out >= games - row) throw hdf5::Error("a block cannot be unpacked");
    *out = row += *out;
  }
}

void tidy(std::vector<Pack>& packs, const Schema& schema) {
  std::ranges::sort(packs, {}, [](const Pack& pack) { return pack.outline.first; });
  const auto is_short = [](const Pack& pack) { return pack.outline.rows[0] < short_pack_games; };
  std::vector<Pack> joined;
  for (auto next = packs.begin(); next != packs.end();) {
    Pack& pack = joined.emplace_back(std::move(*next++));
    Outline outline = pack.outline;
    const auto first = next;
    while (next != packs.end() && is_short(pack) && is_short(*next) &&
           outline.extend(next->outline))
      ++next;
    if (next == first) continue;
    Block block = unpacked(pack, schema);
    for (const Pack& more : std::span(first, next)) unpack_into(block, more, schema);
    pack = packed(block);
  }
  packs = std::move(joined);
}

}  // namespace mblab
