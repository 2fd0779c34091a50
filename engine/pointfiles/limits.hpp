// The largest input that the reader takes. docs/points.md states the same figures.
#pragma once

#include <cstddef>

namespace mblab::pointfiles {

inline constexpr std::size_t max_bytes = 128 << 20;
inline constexpr std::size_t max_points_in_set = 1'000'000;
inline constexpr std::size_t max_points_in_file = 5'000'000;
inline constexpr std::size_t max_sets = 500'000;
inline constexpr std::size_t max_values = 10'000'000;  // fields of a table, or items in brackets
inline constexpr std::size_t max_depth = 64;           // of brackets, or of Ipe's groups
inline constexpr std::size_t max_digits = 1'000'000;
inline constexpr int max_exponent = 10'000;
// Exponents let a short file spell long numbers, so their total has a limit of its own.
inline constexpr std::size_t max_bits_in_file = 1'000'000'000;
inline constexpr std::size_t max_warnings = 10;

}  // namespace mblab::pointfiles
