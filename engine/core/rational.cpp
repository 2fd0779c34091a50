#include "core/rational.hpp"

#include <functional>
#include <stdexcept>
#include <utility>

namespace mblab {
namespace {

// The functions here that take a dyadic number spare it GMP's divisions and greatest common
// divisors, which would cost more than the arithmetic itself.
long fraction_bits(const mpq_class& dyadic) { return bit_length(dyadic.get_den()) - 1; }

bool fits_double(const mpq_class& dyadic) {
  const long highest = bit_length(dyadic.get_num()) - fraction_bits(dyadic);
  const long lowest = trailing_zeros(dyadic.get_num()) - fraction_bits(dyadic);
  return highest - lowest <= 53 && highest <= 1024 && lowest >= BinaryParts::min_exponent;
}

// Returns whole / 2^shift, rounded towards zero unless it is subnormal.
double truncated(const mpz_class& whole, long shift) {
  long exponent = 0;
  const double part = mpz_get_d_2exp(&exponent, whole.get_mpz_t());
  return std::ldexp(part, static_cast<int>(exponent - shift));
}

// The head is the nearest double, so a number next to a short one has their distance as its tail.
// The number must be too long for a double, and `approx` its normal approximation.
Split split_at_nearest(const mpq_class& dyadic, double approx) {
  thread_local mpz_class rest;
  const mpz_srcptr numerator = dyadic.get_num_mpz_t();
  const auto dropped = static_cast<mp_bitcnt_t>(bit_length(dyadic.get_num()) - 53);
  const bool rounds_up = mpz_tstbit(numerator, dropped - 1) != 0;
  (rounds_up ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(rest.get_mpz_t(), numerator, dropped);
  const double head = sgn(rest) == sgn(dyadic) ? approx : std::nextafter(approx, 2 * approx);
  const double tail = truncated(rest, fraction_bits(dyadic));
  return {head, tail, 0x1p-52 * std::abs(tail) + 0x1p-1070};
}

// Divides a whole number by 2^shift.
Rational over_power_of_two(mpq_class whole, long shift) {
  whole >>= shift;
  return Rational(std::move(whole));
}

// Adds or subtracts.
template <class Operation>
Rational combine(const mpq_class& a, const mpq_class& b, Operation operation) {
  if (!is_dyadic(a) || !is_dyadic(b)) return Rational(mpq_class(operation(a, b)));
  thread_local mpz_class aligned;
  const long excess = fraction_bits(a) - fraction_bits(b);
  aligned = (excess > 0 ? b : a).get_num() << std::abs(excess);
  mpq_class result;
  result.get_num() = excess > 0 ? operation(a.get_num(), aligned) : operation(aligned, b.get_num());
  return over_power_of_two(std::move(result), std::max(fraction_bits(a), fraction_bits(b)));
}

Rational multiply(const mpq_class& a, const mpq_class& b) {
  if (!is_dyadic(a) || !is_dyadic(b)) return Rational(mpq_class(a * b));
  mpq_class result;
  result.get_num() = a.get_num() * b.get_num();
  return over_power_of_two(std::move(result), fraction_bits(a) + fraction_bits(b));
}

int significant_bits(double x) {
  const BinaryParts parts(x);
  return parts.width() - std::countr_zero(parts.mantissa);
}

template <class Operation>
auto with_gmp(const Rational& a, const Rational& b, Operation operation) {
  thread_local mpq_class a_scratch;
  thread_local mpq_class b_scratch;
  return operation(as_mpq(a, a_scratch), as_mpq(b, b_scratch));
}

}  // namespace

Rational::Rational(mpq_class canonical) {
  if (sgn(canonical) == 0) return;
  const bool dyadic = is_dyadic(canonical);
  value_ = dyadic ? truncated(canonical.get_num(), fraction_bits(canonical)) : 0;
  if (dyadic && fits_double(canonical)) return;
  const bool can_split = is_safely_normal(value_);
  const double approx = can_split ? value_ : canonical.get_d();
  const Split split = can_split ? split_at_nearest(canonical, approx)
                                : Split{approx, 0, 0x1p-52 * std::abs(approx) + 0x1p-1070};
  big_.reset(new Big{std::move(canonical), approx, split});
  value_ = std::numeric_limits<double>::quiet_NaN();
}

void Rational::DeleteBig::operator()(const Big* big) const { delete big; }

void Rational::copy_big(const Rational& other) { big_.reset(new Big(*other.big_)); }

int Rational::big_exponent() const {
  // Rounding towards zero never crosses a power of two.
  if (is_safely_normal(approx())) return Rational(approx()).exponent();
  const auto guess = static_cast<int>(bit_length(big().get_num()) - bit_length(big().get_den()));
  return abs(*this) >= power_of_two(guess) ? guess : guess - 1;
}

int Rational::big_bits() const {
  return static_cast<int>(std::max(bit_length(big().get_num()), bit_length(big().get_den()) - 1));
}

std::string Rational::str() const { return exact().get_str(); }

Rational Rational::add_slowly(const Rational& a, const Rational& b) {
  return with_gmp(a, b, [](auto& x, auto& y) { return combine(x, y, std::plus()); });
}

Rational Rational::subtract_slowly(const Rational& a, const Rational& b) {
  return with_gmp(a, b, [](auto& x, auto& y) { return combine(x, y, std::minus()); });
}

Rational operator*(const Rational& a, const Rational& b) {
  if (a.value_ == 0 || b.value_ == 0) return {};
  const double product = a.value_ * b.value_;
  if (Rational::is_safely_normal(product) &&
      significant_bits(a.value_) + significant_bits(b.value_) <= 53) {
    return product;
  }
  return with_gmp(a, b, multiply);
}

Rational operator/(const Rational& a, const Rational& b) {
  if (b.sign() == 0) throw std::domain_error("division by zero");
  return with_gmp(a, b, [](auto& x, auto& y) { return Rational(mpq_class(x / y)); });
}

Rational Rational::scaled_slowly(const Rational& a, int exponent) {
  mpq_class result = a.exact();
  if (exponent >= 0) {
    result <<= exponent;
  } else {
    result >>= -exponent;
  }
  return Rational(std::move(result));
}

Rational Rational::floor_slowly(const Rational& a) {
  mpq_class result;
  mpz_fdiv_q(result.get_num_mpz_t(), a.big().get_num_mpz_t(), a.big().get_den_mpz_t());
  return Rational(std::move(result));
}

int Rational::compare_slowly(const Rational& a, const Rational& b) {
  if (a.approx() != b.approx()) return a.approx() < b.approx() ? -1 : 1;
  return with_gmp(a, b, [](auto& x, auto& y) { return cmp(x, y); });
}

}  // namespace mblab
