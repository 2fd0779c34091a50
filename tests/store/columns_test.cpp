// HDF5 itself undoes the filters here, and checks the checksums.
#include "core/random.hpp"
#include "core/temporary_folder.hpp"
#include "store/column_writer.hpp"
#include "support/catch.hpp"

namespace mblab {

TEST_CASE("HDF5 reads back columns of every width, with empty, repeated and short chunks") {
  constexpr std::int64_t chunk = ColumnWriter::chunk_rows;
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
      ColumnWriter writer(file, {"c", bytes});
      for (std::int64_t first = 0; first < rows;) {
        const std::int64_t count = std::min(rows - first, random.below(2 * chunk));
        writer.add(count, [&](std::int64_t i) { return values[first + i]; });
        first += count;
      }
      writer.finish();
      file.close();
      const bool is_same =
          hdf5::read_numbers(hdf5::open(hdf5::open_file(folder / "c.h5"), "c")) == values;
      REQUIRE(is_same);
    }
  }
}

TEST_CASE("a column refuses a value that its width would change") {
  const TemporaryFolder folder;
  const hdf5::Handle file = hdf5::create_file(folder / "c.h5");
  ColumnWriter writer(file, {"c", 1});
  CHECK_THROWS_AS(writer.add(200, std::identity()), std::range_error);
}

}  // namespace mblab
