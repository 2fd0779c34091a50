#pragma once

#include "core/random.hpp"
#include "plane/player.hpp"

namespace mblab::plane {

// A Breaker for the one-round game, who stabs Maker's k-holes greedily and stops when none is left.
// With `few` holes or fewer left she finds the best point; before that, the best beside a vertex.
std::unique_ptr<Player> greedy_cover(int k, std::size_t few, Random random);

}  // namespace mblab::plane
