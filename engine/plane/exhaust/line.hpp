// One line of an exhaustive search. Players cannot be copied, but their moves follow from their
// seeds, so every line is played from the start, under the ordinary referee.
#pragma once

#include "plane/referee.hpp"
#include "plane/setup.hpp"

namespace mblab::plane {

// Asked for each of the moves at which the game branches. Nothing abandons the game.
using Choice = std::function<std::optional<Point>(const View&)>;

// The setup must have a branching.
Play play_line(const Setup& setup, std::uint64_t seed, const Choice& choose, bool keep_notes);

}  // namespace mblab::plane
