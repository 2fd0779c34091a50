// Draws segments that are worth scanning. An arrangement has about n⁴/8 faces, and few of them
// matter: Breaker wants to be inside many large holes, and Maker wants to extend many.
#pragma once

#include "core/random.hpp"
#include "plane/search/scan.hpp"

namespace mblab::plane::search {

// For Breaker it crosses a large hole. For Maker it lies where a point extends one.
Place new_segment(const LocalPosition& local, Side mover, Random& random);

// Passes through a good place in a new direction, and may be shorter.
Place segment_through(const Place& place, Random& random);

}  // namespace mblab::plane::search
