// The games of many files as one stream, in order and each game once.
#pragma once

#include <functional>

#include "core/records.hpp"
#include "store/run_files.hpp"

namespace mblab {

// An open file costs a few megabytes. With more files than this, some are closed and opened again,
// which is slow only if their games alternate, as those of shards do.
inline constexpr std::size_t max_open_files = 32;

// Throws InputError if a file is damaged, belongs to another experiment, or disagrees with another
// about a game.
void join(const Paths& files, const Header& experiment,
          const std::function<void(const Block&)>& use);

}  // namespace mblab
