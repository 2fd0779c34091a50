// Whether stored games belong to an experiment.
#pragma once

#include "core/records.hpp"

namespace mblab {

// For each stored cell, its number in `wanted`, which may have more cells and more games. Throws
// InputError, naming the first difference, if any stored game is not one that `wanted` asks for.
std::vector<std::int64_t> match_cells(const Header& stored, const Header& wanted,
                                      const std::string& file);

// The first field of `stored` that has another value in `wanted`, or null.
const Field* differing_field(const CellRecord& stored, const CellRecord& wanted);
// The same in words, or empty.
std::string difference(const CellRecord& stored, const CellRecord& wanted);

}  // namespace mblab
