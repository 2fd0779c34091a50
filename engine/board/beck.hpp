// Beck's potential for the bias p:q. An unblocked set that lacks k elements weighs base^k, with the
// base (1 + q)^(-1/p). If the weights sum to less than 1 when Breaker starts a turn, he wins.
#pragma once

#include <cmath>
#include <cstdint>

namespace mblab::board {

// The true base differs from `beck_base` by less than this. The bisection stops within 2^-53, and
// the p roundings of a power, of 2^-53 each, move its p-th root by about as much.
inline constexpr double beck_base_error = 0x1p-45;

// By bisection, since std::pow does not give the same bits on every machine.
inline double beck_base(std::int64_t p, std::int64_t q) {
  double low = 0;
  for (int digit = 1; digit <= 53; ++digit) {
    const double middle = low + std::ldexp(1.0, -digit);
    auto product = static_cast<double>(1 + q);
    double square = middle;
    for (std::int64_t rest = p; rest > 0; rest /= 2, square *= square) {
      product *= rest % 2 == 1 ? square : 1;
    }
    low = product <= 1 ? middle : low;
  }
  return low;
}

}  // namespace mblab::board
