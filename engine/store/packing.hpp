// A block as a few words: each column as its least value, and the excess of every value in just as
// many bits as the greatest needs. That is quicker than compression and nearly as small, so games
// stay packed from the thread that plays them, through the parts, to the one that compresses them.
#pragma once

#include <memory>

#include "store/layout.hpp"

namespace mblab {

struct Pack {
  Outline outline;
  std::vector<std::uint64_t> words;
  std::vector<KeptGame> kept;

  // Roughly the memory that it takes, without the transcripts.
  std::size_t bytes() const { return sizeof(std::uint64_t) * words.size() + 256; }
  // The CRC-32 of its words, which is much quicker than HDF5's checksum.
  std::int64_t checksum() const;
};

using SharedPack = std::shared_ptr<const Pack>;

Pack packed(const Block& block);
// This and what follows throw hdf5::Error if the words do not fit the outline.
Block unpacked(const Pack& pack, const Schema& schema);

// The words of one table of a pack. Table 0 is the games.
std::span<const std::uint64_t> table_words(const Pack& pack, const Schema& schema,
                                           std::size_t table);

// Unpacks one column of a table after another.
class Unpacker {
 public:
  Unpacker(std::span<const std::uint64_t> words, std::size_t rows, std::int64_t games,
           bool is_detail)
      : words_(words), rows_(rows), games_(games), is_at_row_column_(is_detail) {}

  // Writes the values `stride` places apart.
  void next(std::int64_t* out, std::size_t stride = 1);

 private:
  std::span<const std::uint64_t> words_;
  std::size_t rows_;
  std::int64_t games_;
  bool is_at_row_column_;
};

// Sorts the packs, and joins short ones that follow on, since each column of a pack costs two
// words. They must have no transcripts.
void tidy(std::vector<Pack>& packs, const Schema& schema);

}  // namespace mblab
