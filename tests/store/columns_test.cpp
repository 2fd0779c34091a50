// HDF5 itself undoes the filters here, and checks the checksums.
#include "core/random.hpp"
#include "core/temporary_folder.hpp"
#include "store/column.hpp"
#include "support/catch.hpp"

namespace mblab {

TEST_CASE("HDF5 reads back columns of every width, with empty, repeated and short chunks") {
  const std::int64_t chunk = chunk_rows_for(1'000'000);
  const TemporaryFolder folder;
  Random random{3};
  for (const int bytes : {1, 4, 8}) {
    for (const std::int64_t rows : std::vector<std::int64_t>{0, 1, 2, 77, chunk, 7 * chunk + 5}) {
      std::vector<std::int64_t> values(rows);
      for (std::int64_t i = 0; i < rows; ++i) {
        const auto noise = static_cast<std::int64_t>(random.next()) >> (64 - 8 * bytes);
        values[i] = std::array<std::int64_t, 8>{noise, 0, 0, -1, -1, 0, i % 5, 0}[i / chunk];
      }
      hdf5::Handle file = hdf5::create_file(folder / "c.h5");
      hdf5::Handle column = create_column(file, {"c", bytes}, chunk_rows_for(rows));
      for (std::int64_t first = 0; first < rows;) {
        const std::int64_t count = std::min(rows - first, (1 + random.below(2)) * chunk);
        hdf5::append(column, chunks_of(std::span(values).subspan(first, count), {"c", bytes},
                                       chunk_rows_for(rows)));
        first += count;
      }
      column.close();
      file.close();
      const bool is_same =
          hdf5::read_numbers(hdf5::open(hdf5::open_file(folder / "c.h5"), "c")) == values;
      REQUIRE(is_same);
    }
  }
}

TEST_CASE("a column refuses a value that its width would change") {
  CHECK_THROWS_AS(chunks_of(std::vector<std::int64_t>{1, 128}, {"c", 1}, 2), std::range_error);
}

}  // namespace mblab
