// Moves worth trying. An arrangement has about n⁴/8 cells, and few of them matter: Breaker wants to
// be inside many large holes, and Maker wants to extend many. Each hole asks for a convex region,
// so a candidate is a random point in the common part of as many of these as will go together.
#pragma once

#include "core/random.hpp"
#include "plane/search/hole_list.hpp"

namespace mblab::plane::search {

Place candidate(const Board& board, const HoleList& holes, Side mover, Random& random);

}  // namespace mblab::plane::search
