// Exact rational numbers. One that fits a double is stored as a double, with no allocation, and
// arithmetic stays there for as long as it is exact. GMP takes over beyond that.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <string>

namespace mblab {

// What rounding lost from `sum`, the computed a + b (Knuth). NaN after an overflow.
inline double error_of_sum(double a, double b, double sum) {
  const double b_part = sum - a;
  return (a - (sum - b_part)) + (b - b_part);
}

// A finite double as ±mantissa · 2^exponent.
struct BinaryParts {
  static constexpr int min_exponent = -1074;

  explicit BinaryParts(double value) {
    const auto raw = std::bit_cast<std::uint64_t>(value);
    const auto biased = static_cast<int>((raw >> 52) & 0x7ff);
    mantissa = (raw & ((1ULL << 52) - 1)) | (biased != 0 ? 1ULL << 52 : 0);
    exponent = std::max(biased, 1) + min_exponent - 1;
  }
  int width() const { return 64 - std::countl_zero(mantissa); }

  std::uint64_t mantissa;
  int exponent;
};

// A number as the sum of two doubles, which keeps the distance between two that round alike.
struct Split {
  double head = 0;
  double tail = 0;
  double error = 0;  // the number is at most this far from head + tail
};

class Rational {
 public:
  Rational() = default;
  Rational(double finite) : value_(finite) {}
  Rational(int whole) : value_(whole) {}
  explicit Rational(mpq_class canonical);

  Rational(const Rational& other) : value_(other.value_) {
    if (other.big_) copy_big(other);
  }
  Rational& operator=(const Rational& other) { return *this = Rational(other); }
  Rational(Rational&&) noexcept = default;
  Rational& operator=(Rational&&) noexcept = default;
  ~Rational() = default;

  static Rational power_of_two(int exponent) {
    if (exponent < -1022 || exponent > 1023) return scaled_slowly(1, exponent);
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52);
  }

  bool is_double() const { return !big_; }
  // The value if it is a double, else NaN, which makes every floating-point filter fail.
  double double_or_nan() const { return value_; }
  // The value rounded towards zero, or infinite if it is too large. Never reverses an order.
  double approx() const { return big_ ? big_->approx : value_; }
  Split split() const { return big_ ? big_->split : Split{value_}; }
  // Only for a number that is not a double.
  const mpq_class& big() const { return big_->exact; }
  mpq_class exact() const { return big_ ? big_->exact : mpq_class(value_); }

  int sign() const {
    return big_ ? sgn(big_->exact) : static_cast<int>(value_ > 0) - static_cast<int>(value_ < 0);
  }
  // The e with 2^e <= |x| < 2^(e+1), for x != 0.
  int exponent() const {
    if (big_) return big_exponent();
    const BinaryParts parts(value_);
    return parts.exponent + parts.width() - 1;
  }
  // Integer plus fraction bits of a dyadic number; in general, the longer of its two terms.
  int bits() const {
    if (big_) return big_bits();
    if (value_ == 0) return 0;
    const BinaryParts parts(value_);
    const int lowest = parts.exponent + std::countr_zero(parts.mantissa);
    return std::max(parts.exponent + parts.width(), 0) + std::max(-lowest, 0);
  }
  // "-12" or "3/8".
  std::string str() const;

  friend Rational operator+(const Rational& a, const Rational& b) {
    const double sum = a.value_ + b.value_;
    if (error_of_sum(a.value_, b.value_, sum) == 0) return sum;
    return add_slowly(a, b);
  }
  friend Rational operator-(const Rational& a, const Rational& b) {
    const double difference = a.value_ - b.value_;
    if (error_of_sum(a.value_, -b.value_, difference) == 0) return difference;
    return subtract_slowly(a, b);
  }
  friend Rational operator-(const Rational& a) { return Rational() - a; }
  friend Rational operator*(const Rational& a, const Rational& b);
  friend Rational operator/(const Rational& a, const Rational& b);

  // a · 2^exponent
  friend Rational scaled(const Rational& a, int exponent) {
    if (exponent >= -1022 && exponent <= 1023) {
      const double result = a.value_ * power_of_two(exponent).value_;
      if (is_safely_normal(result) || a.value_ == 0) return result;
    }
    return scaled_slowly(a, exponent);
  }
  friend Rational floor(const Rational& a) {
    return a.big_ ? floor_slowly(a) : Rational(std::floor(a.value_));
  }

  friend bool operator==(const Rational& a, const Rational& b) {
    return a.big_ && b.big_ ? a.big() == b.big() : a.value_ == b.value_;
  }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    if (a.value_ < b.value_) return std::strong_ordering::less;
    if (a.value_ > b.value_) return std::strong_ordering::greater;
    if (a.value_ == b.value_) return std::strong_ordering::equal;
    return compare_slowly(a, b) <=> 0;
  }

 private:
  struct Big {
    mpq_class exact;
    double approx;
    Split split;
  };
  // Keeps GMP's destructor out of line, and so every temporary in a fast path small.
  struct DeleteBig {
    void operator()(const Big* big) const;
  };

  // Neither overflowed nor rounded in the subnormal range.
  static bool is_safely_normal(double x) {
    return std::abs(x) > std::numeric_limits<double>::min() &&
           std::abs(x) <= std::numeric_limits<double>::max();
  }
  void copy_big(const Rational& other);
  int big_exponent() const;
  int big_bits() const;
  static Rational add_slowly(const Rational& a, const Rational& b);
  static Rational subtract_slowly(const Rational& a, const Rational& b);
  static Rational scaled_slowly(const Rational& a, int exponent);
  static Rational floor_slowly(const Rational& a);
  static int compare_slowly(const Rational& a, const Rational& b);

  double value_ = 0;
  std::unique_ptr<const Big, DeleteBig> big_;  // set only if no double has this value
};

inline Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }

// The largest multiple of 2^exponent that is at most a.
inline Rational round_down(const Rational& a, int exponent) {
  return scaled(floor(scaled(a, -exponent)), exponent);
}

// Lends a number to GMP without copying a long one. A double is converted into `scratch`.
inline const mpq_class& as_mpq(const Rational& a, mpq_class& scratch) {
  if (!a.is_double()) return a.big();
  scratch = a.double_or_nan();
  return scratch;
}

// For z != 0.
inline long bit_length(const mpz_class& z) {
  const auto limbs = static_cast<long>(mpz_size(z.get_mpz_t()));
  return limbs * GMP_LIMB_BITS - std::countl_zero(mpz_getlimbn(z.get_mpz_t(), limbs - 1));
}

inline long trailing_zeros(const mpz_class& z) {
  return static_cast<long>(mpz_scan1(z.get_mpz_t(), 0));
}

inline bool is_dyadic(const mpq_class& q) {
  return trailing_zeros(q.get_den()) == bit_length(q.get_den()) - 1;
}

}  // namespace mblab
