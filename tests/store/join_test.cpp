#include "store/join.hpp"

#include <set>

#include "core/random.hpp"
#include "core/temporary_folder.hpp"
#include "store/packing.hpp"
#include "store/reader.hpp"
#include "store/writer.hpp"
#include "support/catch.hpp"

namespace mblab {
namespace {

constexpr std::int64_t cell_size = 200;

Header header_with(std::int64_t limit, const std::string& keys) {
  const Schema schema{"test",
                      {{"outcome", 1}, {"reason", 1, {"", "limit"}}, {"ended_by", 1}, {"rounds"}},
                      {{"levels", {{"row"}, {"level"}}}},
                      {"cell"},
                      {{.name = "limit", .role = FieldInfo::limit, .reason = "limit"}}};
  Header header{schema, "", "", 1, {}};
  for (const char key : keys) header.cells.push_back({{key}, cell_size, {{"limit", limit}}});
  return header;
}

// Game i lasts i mod 7 rounds, unless the limit cuts it off, and has a level for each.
Block block_of(const Header& header, std::int64_t cell, IndexRange range) {
  const auto limit = std::get<std::int64_t>(header.cells[cell].fields[0].value);
  Block block(header.schema, cell, range.begin);
  for (std::int64_t i = range.begin; i < range.end; ++i) {
    const std::int64_t rounds = std::min(i % 7, limit);
    for (std::int64_t level = 0; level < rounds; ++level) {
      block.details[0].add({i - range.begin, i + level + header.cells[cell].key[0]});
    }
    block.games.add({0, i % 7 > limit ? 1 : 0, 0, rounds});
  }
  return block;
}

}  // namespace

TEST_CASE("packing keeps values of every width, and notices missing words") {
  Random random{8};
  for (int bits = 0; bits <= 64; ++bits) {
    Block block = block_of(header_with(9, "a"), 0, {0, 131});
    for (std::int64_t& value : block.games.values) {
      value = static_cast<std::int64_t>((bits == 0 ? 0 : random.next() >> (64 - bits)) - 1);
    }
    Pack pack = packed(block);
    REQUIRE(unpacked(pack, header_with(9, "a").schema) == block);
    pack.words.pop_back();
    REQUIRE_THROWS_AS(unpacked(pack, header_with(9, "a").schema), hdf5::Error);
  }
}

TEST_CASE("short packs that come out of order are joined, and only neighbours") {
  const Header header = header_with(9, "ab");
  std::vector<Pack> packs;
  for (const std::int64_t cell : {1, 0}) {
    for (const std::int64_t i : {2, 0, 5, 1, 4}) {
      packs.push_back(packed(block_of(header, cell, {5 * i, 5 * i + 5})));
    }
  }
  tidy(packs, header.schema);
  REQUIRE(packs.size() == 4);
  for (std::int64_t p = 0; p < 4; ++p) {
    CHECK(unpacked(packs[p], header.schema) ==
          block_of(header, p / 2, p % 2 == 0 ? IndexRange{0, 15} : IndexRange{20, 30}));
  }
}

TEST_CASE("a writer's threads keep the rows in order, also where one pack fills many chunks") {
  const TemporaryFolder folder;
  Header header = header_with(9, "a");
  header.cells[0].games = 150'000;
  Random random{5};
  std::vector<Block> blocks;
  ResultWriter writer(folder / "new", header, 5);
  for (std::int64_t first = 0; first < 140'000; first = blocks.back().indices().end) {
    const std::int64_t games = 1 + random.below(3000);
    Block& block = blocks.emplace_back(block_of(header, 0, {first, first + games}));
    for (int i = 0; blocks.size() == 7 && i < 200'000; ++i) block.details[0].add({games - 1, i});
    writer.add(std::make_shared<Pack>(packed(block)));
  }
  writer.commit(folder / "out");
  const ResultReader reader(folder / "out");
  auto next = blocks.begin();
  for (const Extent& extent : reader.extents()) {
    const Block stored = reader.read(extent);
    for (; next != blocks.end() && next->first_index < extent.indices().end; ++next) {
      REQUIRE(stored.slice(next->indices()) == *next);
    }
  }
  CHECK(next == blocks.end());
}

TEST_CASE("a writer holds on to no pack, however few rows one of its tables has") {
  const Header header = header_with(9, "a");
  const TemporaryFolder folder;
  const Block block = block_of(header, 0, {0, 2});
  const SharedPack pack = std::make_shared<Pack>(packed(block));
  ResultWriter writer(folder / "draft", header);
  writer.add(pack);
  CHECK(pack.use_count() == 1);
  CHECK(table_words(*pack, header.schema, 1).size() == 5);  // two a column, and one of bits
  writer.commit(folder / "out.h5");
  const ResultReader reader(folder / "out.h5");
  CHECK(reader.read(reader.extents().at(0)) == block);
}

TEST_CASE("a join gives each valid game once, from overlapping files of every age") {
  const TemporaryFolder folder;
  const Header now = header_with(9, "abc");
  Random random{4};
  Paths files;
  std::set<GameAddress> expected;
  for (std::size_t f = 0; f < 4 * max_open_files; ++f) {
    const Header then = f % 3 == 0 ? now : header_with(4, "ca");
    ResultWriter writer(folder / "new", then);
    std::vector<Pack> packs;
    for (std::int64_t cell = 0; cell < std::ssize(then.cells); ++cell) {
      for (auto i = static_cast<std::int64_t>(random.below(cell_size)); i + 9 < cell_size;
           i += 90) {
        const IndexRange range{i, i + 1 + static_cast<std::int64_t>(random.below(9))};
        packs.push_back(packed(block_of(then, cell, range)));
        if (f % 2 == 0) writer.add(std::make_shared<Pack>(packs.back()));
        for (std::int64_t j = range.begin; j < range.end; ++j) {
          if (f % 3 == 0 || j % 7 <= 4) expected.insert({then.cells[cell].key[0] - 'a', j});
        }
      }
    }
    if (f % 2 == 1) writer.add_as_part(packs, {});
    writer.commit(files.emplace_back(folder / std::to_string(f)));
  }
  // With little read-ahead, files are opened again and again.
  for (const std::size_t read_ahead : {0, 50'000, 1 << 20}) {
    std::vector<GameAddress> joined;
    const auto note = [&](const SharedPack& pack) {
      const Block block = unpacked(*pack, now.schema);
      REQUIRE(block == block_of(now, block.cell, block.indices()));
      for (std::int64_t i = block.first_index; i < block.indices().end; ++i) {
        joined.push_back({block.cell, i});
      }
    };
    join(files, now, note, read_ahead);
    CHECK(std::ranges::equal(joined, expected));
  }
}

}  // namespace mblab
