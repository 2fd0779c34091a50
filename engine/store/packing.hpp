// A block as a few words: each column as its least value, and the excess of every value in just as
// many bits as the greatest needs. Files that only this program reads again keep their games so,
// because it is ten times quicker than HDF5's compression and nearly as small.
#pragma once

#include "core/records.hpp"

namespace mblab {

std::vector<std::uint64_t> packed(const Block& block);

// Fills a block whose tables already have their sizes. False if the words are not such a block.
bool unpack(std::span<const std::uint64_t> words, Block& block);

}  // namespace mblab
