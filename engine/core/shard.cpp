#include "core/shard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/random.hpp"
#include "core/words.hpp"

namespace mblab {

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw InputError(fmt::format("'{}' is no shard: write I/N, such as 0/8", text));
  }
  const auto count = read_whole("the number of shards", text.substr(slash + 1), 1, max_count);
  return {read_whole("the shard, which counts from 0,", text.substr(0, slash), 0, count - 1),
          count};
}

// Each deal gives every shard one block. Blocks begin as single games, for balance, and grow as the
// square root of the share, for compact files. The key decides who is served first, so that the
// cells' remainders go to different shards.
std::vector<IndexRange> Shard::share(std::string_view cell_key, std::int64_t games) const {
  if (count == 1) return {{0, games}};
  const auto first_served = static_cast<std::int64_t>(digest(cell_key) % count);
  const std::int64_t place = (number - first_served + count) % count;
  std::vector<IndexRange> blocks;
  for (std::int64_t deal = 0, dealt = 0;; ++deal) {
    const std::int64_t size = 1 + deal / 8;
    const std::int64_t begin = dealt + place * size;
    if (begin >= games) return blocks;
    blocks.push_back({begin, std::min(begin + size, games)});
    dealt += count * size;
  }
}

}  // namespace mblab
