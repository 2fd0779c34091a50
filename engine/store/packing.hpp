// A block as a few words: each column as its least value, and the excess of every value in just as
// many bits as the greatest needs. Files that only this program reads again keep their games so,
// because it is quicker than compression and nearly as small.
#pragma once

#include "core/records.hpp"
#include "store/layout.hpp"

namespace mblab {

struct Pack {
  explicit Pack(const Block& block);

  Outline outline;
  std::vector<std::uint64_t> words;
};

// Fills a block whose tables already have their sizes. False if the words are not such a block.
bool unpack(std::span<const std::uint64_t> words, Block& block);

// Packs blocks that come in any order. Each column of a pack costs two words, so short blocks wait
// for their neighbours.
class Packer {
 public:
  void add(const Block& block);
  // Packs those that are waiting.
  void flush();

  std::vector<Pack> packs;
  std::size_t words = 0;  // of memory, that all the packs so far took

 private:
  void pack(const Block& block);

  std::vector<Block> waiting_;
  std::size_t waiting_values_ = 0;
};

}  // namespace mblab
