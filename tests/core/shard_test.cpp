#include "core/shard.hpp"

#include "core/errors.hpp"
#include "core/random.hpp"
#include "core/units.hpp"
#include "support/catch.hpp"

namespace mblab {

TEST_CASE("shards divide a cell evenly, and keep their games when it grows") {
  for (const std::int64_t count : {1, 2, 7, 100}) {
    std::vector<std::int64_t> owner_before;
    for (const std::int64_t games : {1, 5, 99, 1000, 54'321}) {
      std::vector<std::int64_t> owner(games, -1);
      std::int64_t dealt = 0;
      for (std::int64_t number = 0; number < count; ++number) {
        const std::vector<IndexRange> share = Shard{number, count}.share("key", games);
        for (const IndexRange range : share) {
          std::fill(owner.begin() + range.begin, owner.begin() + range.end, number);
        }
        dealt += total_size(share);
        CHECK(total_size(share) <= 1 + 1.125 * static_cast<double>(games) / count);
      }
      CHECK(dealt == games);
      CHECK(std::ranges::count(owner, -1) == 0);
      CHECK(std::equal(owner_before.begin(), owner_before.end(), owner.begin()));
      owner_before = owner;
    }
  }
  for (const char* text : {"3", "3/3", "-1/3", "0/0", "a/b"}) {
    CHECK_THROWS_AS(Shard::parse(text), InputError);
  }
}

TEST_CASE("an index set agrees with a plain list of flags") {
  Random random{1};
  for (int trial = 0; trial < 50; ++trial) {
    IndexSet set;
    std::vector<int> flags(70);
    for (int step = 0; step < 12; ++step) {
      const auto begin = static_cast<std::int64_t>(random.below(60));
      const IndexRange range{begin, begin + static_cast<std::int64_t>(random.below(9))};
      set.add(range);
      std::fill(flags.begin() + range.begin, flags.begin() + range.end, 1);
      std::vector<int> seen(70, -1);
      for (const IndexRange r : set.present({9, 50})) std::fill(&seen[r.begin], &seen[r.end], 1);
      for (const IndexRange r : set.absent({9, 50})) std::fill(&seen[r.begin], &seen[r.end], 0);
      REQUIRE(std::equal(&seen[9], &seen[50], &flags[9]));
      REQUIRE(std::ranges::count(seen, -1) == 70 - 41);
    }
  }
}

TEST_CASE("lengths of time are read as people and Slurm write them") {
  for (const char* text :
       {"5400", "5400s", "90m", "90 MIN", "1.5h", "1h30m", "1:30:00", "90:00", "0-1:30"}) {
    CHECK(read_duration("it", text) == 5400);
  }
  CHECK(read_duration("it", "2-00:00:01") == 2 * 86400 + 1);
  for (const char* text : {"", "0", "-5", "h", "1x", "1..5h", "1:2:3:4", "1h30", "1e9"}) {
    CHECK_THROWS_AS(read_duration("it", text), InputError);
  }
}

}  // namespace mblab
