// `greedy`, `potential` and `lookahead`: one searcher, with different settings.
#pragma once

#include "plane/strategy.hpp"

namespace mblab::plane {

Strategy greedy(Side side);
Strategy potential();
Strategy lookahead(Side side);

}  // namespace mblab::plane
