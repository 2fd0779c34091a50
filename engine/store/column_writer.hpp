// Writes one column of whole numbers, a chunk at a time.
#pragma once

#include <algorithm>
#include <cstring>
#include <functional>

#include "core/records.hpp"
#include "store/hdf5.hpp"
#include "store/layout.hpp"

namespace mblab {

class ColumnWriter {
 public:
  static constexpr std::int64_t chunk_rows = 1 << 15;

  ColumnWriter(const hdf5::Handle& group, Column column)
      : group_(&group), column_(std::move(column)) {}

  // Appends value(0), ..., value(count - 1).
  template <class Value>
  void add(std::int64_t count, Value value) {
    for (std::int64_t first = 0; first < count;) {
      const std::int64_t end = std::min(count, first + chunk_rows - rows_);
      std::byte* out = room_for(end - first);
      with_integer_of(column_.bytes, [=, this]<class Narrow>(Narrow) mutable {
        std::int64_t lost = 0;
        for (std::int64_t i = first; i < end; ++i, out += sizeof(Narrow)) {
          const std::int64_t wide = value(i);
          const auto narrow = static_cast<Narrow>(wide);
          lost |= wide ^ narrow;
          std::memcpy(out, &narrow, sizeof narrow);
        }
        if (lost != 0) throw std::range_error("a value is too large for column " + column_.name);
      });
      if (rows_ == chunk_rows) write_chunk();
      first = end;
    }
  }
  void finish();

 private:
  std::byte* room_for(std::int64_t rows);
  void write_chunk();

  const hdf5::Handle* group_;
  Column column_;
  hdf5::Handle dataset_;
  std::vector<std::byte> chunk_;
  std::int64_t rows_ = 0;  // in that chunk
};

// A whole column: get(item) for each item.
template <class Items, class Get>
void write_number_column(const hdf5::Handle& group, const std::string& name, const Items& items,
                         Get get) {
  ColumnWriter column(group, {name, 8});
  column.add(std::ssize(items), [&](std::int64_t i) { return std::invoke(get, items[i]); });
  column.finish();
}

}  // namespace mblab
