// One chunk of a column, as HDF5's filters shuffle, deflate and fletcher32 would leave it, so any
// reader opens it. They run on zlib, which takes four to ten times as long as ISA-L on such data.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace mblab {

// Each value has `width` bytes: 1, 4 or 8.
std::vector<std::byte> filtered_chunk(std::span<const std::byte> values, int width);

}  // namespace mblab
