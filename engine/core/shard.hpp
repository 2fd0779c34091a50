// One of N equal shares of an experiment. Every cell is dealt out to all the shards, so they take
// equally long however much the cells differ. A game's shard follows from its cell's key and its
// index alone: shards need no contact, and an experiment that grows moves no game to another shard.
#pragma once

#include <string>
#include <string_view>

#include "core/index_set.hpp"

namespace mblab {

struct Shard {
  static constexpr std::int64_t max_count = 1'000'000;

  std::int64_t number = 0;
  std::int64_t count = 1;

  // From "I/N". Throws InputError.
  static Shard parse(std::string_view text);

  // This shard's games, of a cell that has so many.
  std::vector<IndexRange> share(std::string_view cell_key, std::int64_t games) const;

  friend bool operator==(const Shard&, const Shard&) = default;
};

}  // namespace mblab
