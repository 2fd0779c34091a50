// One game as JSON, a move a line. docs/reference/formats.md describes it.
#pragma once

#include "plane/referee.hpp"

namespace mblab::plane {

// The game must have kept its notes.
std::string transcript_of(const Rules& rules, const Play& game, const CellRecord& cell,
                          std::uint64_t seed, std::int64_t index);

}  // namespace mblab::plane
