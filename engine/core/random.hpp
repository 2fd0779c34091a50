// Random numbers that are the same on every machine: xoshiro256++ (Blackman and Vigna), seeded
// through splitmix64 (Steele, Lea and Flood). The standard library's distributions are not.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace mblab {

constexpr std::uint64_t splitmix(std::uint64_t z) {
  z += 0x9e3779b97f4a7c15ULL;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9ULL;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebULL;
  return z ^ (z >> 31);
}

constexpr std::uint64_t digest(std::string_view text) {
  std::uint64_t state = 0;
  for (const char c : text) state = splitmix(state ^ static_cast<unsigned char>(c));
  return state;
}

class Random {
 public:
  // The stream is a function of these words alone.
  explicit Random(std::initializer_list<std::uint64_t> words) {
    std::uint64_t seed = 0;
    for (const std::uint64_t word : words) seed = splitmix(seed ^ word);
    for (std::uint64_t& part : state_) part = seed = splitmix(seed);
  }

  std::uint64_t next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
  }

  // Uniform in [0, n), up to a bias of n / 2^64.
  template <class Whole>
  Whole below(Whole n) {
    return static_cast<Whole>(static_cast<__uint128_t>(next()) * static_cast<std::uint64_t>(n) >>
                              64);
  }

  bool coin() { return next() >> 63 != 0; }

  // A uniform multiple of 2^-bits in [0, 1), for 1 <= bits <= 53.
  double fraction(int bits) {
    return static_cast<double>(static_cast<std::int64_t>(next() >> (64 - bits))) /
           static_cast<double>(std::int64_t{1} << bits);
  }

 private:
  std::array<std::uint64_t, 4> state_{};
};

}  // namespace mblab
