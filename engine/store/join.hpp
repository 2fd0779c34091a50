// The games of many files as one stream, in order and each game once.
#pragma once

#include <functional>

#include "store/packing.hpp"
#include "store/run_files.hpp"

namespace mblab {

// An open file costs a few megabytes. With more files than this, some are read ahead and closed.
inline constexpr std::size_t max_open_files = 12;

// Throws InputError if a file is damaged, belongs to another experiment, or disagrees with another
// about a game. `read_ahead` is the memory for all the files that are closed, in bytes.
void join(const Paths& files, const Header& experiment,
          const std::function<void(const SharedPack&)>& use, std::size_t read_ahead = 100 << 20);

}  // namespace mblab
