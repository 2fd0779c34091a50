// Writes a column of numbers. Its chunks are made here, as HDF5's filters shuffle, deflate and
// fletcher32 would leave them, so any reader opens them. Those filters run on one thread and on
// zlib, which takes four to ten times as long as ISA-L on such data.
#pragma once

#include <algorithm>

#include "store/hdf5.hpp"
#include "store/layout.hpp"

namespace mblab {

// A short column gets a short chunk.
inline std::int64_t chunk_rows_for(std::int64_t rows) {
  return std::clamp<std::int64_t>(rows, 1, 1 << 15);
}

hdf5::Handle create_column(const hdf5::Handle& group, const Column& column,
                           std::int64_t chunk_rows);

// Any thread may call this. Throws std::range_error if a value does not fit the column.
hdf5::Chunks chunks_of(std::span<const std::int64_t> values, const Column& column,
                       std::int64_t chunk_rows);

// A whole column: get(item) for each item.
template <class Items, class Get>
void write_number_column(const hdf5::Handle& group, const std::string& name, const Items& items,
                         Get get) {
  std::vector<std::int64_t> values(items.size());
  std::ranges::transform(items, values.begin(), get);
  const std::int64_t chunk_rows = chunk_rows_for(std::ssize(values));
  hdf5::Handle dataset = create_column(group, {name, 8}, chunk_rows);
  hdf5::append(dataset, chunks_of(values, {name, 8}, chunk_rows));
  dataset.close();
}

}  // namespace mblab
