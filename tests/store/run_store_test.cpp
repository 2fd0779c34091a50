#include "store/run_store.hpp"

#include <fstream>

#include "core/files.hpp"
#include "core/temporary_folder.hpp"
#include "game/result.hpp"
#include "support/catch.hpp"

namespace mblab {
namespace {

namespace fs = std::filesystem;

Header header_with(std::int64_t games) {
  const Schema schema{
      "test",
      {{"outcome", 1, outcome_labels()}, {"reason", 1}, {"ended_by", 1}, {"rounds"}},
      {{"levels", {{"row", 8}, {"level"}}}, {"unused", {{"row"}}}},
      {"cell", "index", "rounds"}};
  return {schema, "text ✓", "", 7, {{"a", games, {{"k", 3}, {"maker", "x"}}}}};
}

// Game i lasts i rounds and has i mod 3 levels.
Block block_of(std::int64_t begin, std::int64_t end) {
  Block block(header_with(0).schema, 0, begin);
  for (std::int64_t i = begin; i < end; ++i) {
    for (std::int64_t level = 0; level < i % 3; ++level)
      block.details[0].add({i - begin, i + level});
    block.games.add({i % 6, 0, empty, i});
  }
  return block;
}

void ignore(const Block& /*block*/) {}

void save_part(const fs::path& output, std::int64_t games, std::int64_t begin, std::int64_t end) {
  RunStore store(output, header_with(games), ignore);
  store.add(packed(block_of(begin, end)));
  store.save();
}

// Plays whatever is missing, and returns how many games that was.
std::int64_t complete(const fs::path& output, std::int64_t games) {
  RunStore store(output, header_with(games), ignore);
  std::int64_t played = 0;
  const auto missing = store.missing();
  for (const IndexRange range : missing[0]) {
    for (std::int64_t end = range.end; end > range.begin; end -= 1000) {
      store.add(packed(block_of(std::max(end - 1000, range.begin), end)));
    }
    played += range.end - range.begin;
  }
  store.finish();
  return played;
}

void require_whole(const fs::path& output, std::int64_t games) {
  const ResultReader reader(output);
  REQUIRE(reader.header().experiment == "text ✓");
  REQUIRE(reader.header().cells[0].fields == header_with(games).cells[0].fields);
  std::int64_t next = 0;
  for (const Extent& extent : reader.extents()) {
    REQUIRE(reader.read(extent) == block_of(next, next + extent.games.count));
    next += extent.games.count;
  }
  REQUIRE(next == games);
}

}  // namespace

TEST_CASE("blocks that arrive out of order are read back in order, across chunks") {
  const TemporaryFolder folder;
  CHECK(complete(folder / "out.h5", 70'001) == 70'001);
  require_whole(folder / "out.h5", 70'001);
  CHECK_FALSE(fs::exists(folder / "out.h5.parts"));
}

TEST_CASE("a run resumes from its parts, and grows from its output") {
  const TemporaryFolder folder;
  save_part(folder / "out.h5", 100, 10, 30);
  save_part(folder / "out.h5", 100, 50, 60);
  fs::copy(folder / "out.h5.parts", folder / "kept");
  CHECK(complete(folder / "out.h5", 100) == 70);
  fs::copy(folder / "kept", folder / "out.h5.parts");  // as if killed just after the join
  CHECK(complete(folder / "out.h5", 100) == 0);
  CHECK(complete(folder / "out.h5", 150) == 50);
  require_whole(folder / "out.h5", 150);
}

TEST_CASE("a damaged part is played again, and never gives wrong rows") {
  const TemporaryFolder folder;
  const fs::path output = folder / "out.h5";
  save_part(output, 3000, 0, 3000);
  const fs::path part = parts_of(output).at(0);
  const std::string good = read_file(part, 1 << 20);
  int noticed = 0;
  for (std::size_t trial = 0; trial < 20; ++trial) {
    std::string bad = good;
    const std::size_t at = good.size() * trial / 20;
    if (trial % 5 == 4) {
      bad.resize(at);
    } else {
      bad[at] = static_cast<char>(bad[at] ^ 4);
    }
    fs::remove(output);
    fs::create_directory(part.parent_path());
    std::ofstream(part) << bad;
    noticed += static_cast<int>(complete(output, 3000) == 3000);
    require_whole(output, 3000);
  }
  CHECK(noticed > 10);  // the other bytes are padding
}

TEST_CASE("another experiment, a foreign file and a second process are refused") {
  const TemporaryFolder folder;
  const fs::path output = folder / "out.h5";
  const auto refusal = [&](const Header& header) {
    return message_of<InputError>([&] { const RunStore store(output, header, ignore); });
  };
  Header other = header_with(10);
  other.seed = 8;
  save_part(output, 10, 0, 5);
  CHECK(mentions(refusal(other), "its seed is 7, not 8"));
  CHECK(complete(output, 10) == 5);
  CHECK(mentions(refusal(other), "its seed is 7, not 8"));
  CHECK(mentions(refusal(header_with(9)), "games is 10 in the file"));
  other = header_with(10);
  other.cells[0].key = "b";
  CHECK(mentions(refusal(other), "no such cell"));
  {
    const RunStore first(output, header_with(10), ignore);
    CHECK(mentions(refusal(header_with(10)), "another process"));
    CHECK(mentions(refusal(header_with(10)), "another process"));
  }
  require_whole(output, 10);

  std::ofstream(output) << "my thesis";
  CHECK(mentions(refusal(header_with(10)), "not an mblab result file"));
  CHECK(read_file(output, 100) == "my thesis");
}

}  // namespace mblab
