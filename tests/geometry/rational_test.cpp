#include "geometry/parabola.hpp"
#include "support/catch.hpp"
#include "support/samples.hpp"

namespace mblab {

TEST_CASE("arithmetic and comparison agree with GMP") {
  Random random{1};
  for (int i = 0; i < 10'000; ++i) {
    const Rational a = awkward_number(random);
    const Rational b = i % 8 == 0 ? a : awkward_number(random);
    const mpq_class p = a.exact();
    const mpq_class q = b.exact();
    REQUIRE((a + b).exact() == mpq_class(p + q));
    REQUIRE((a - b).exact() == mpq_class(p - q));
    REQUIRE((a * b).exact() == mpq_class(p * q));
    if (q != 0) REQUIRE((a / b).exact() == mpq_class(p / q));
    REQUIRE((a < b) == (p < q));
    REQUIRE((a == b) == (p == q));
    if (p <= q) REQUIRE(a.approx() <= b.approx());

    const int shift = random.below(1200);
    REQUIRE(scaled(a, shift).exact() == mpq_class(p << shift));
    REQUIRE(scaled(a, -shift).exact() == mpq_class(p >> shift));
    const mpq_class whole = floor(a).exact();
    REQUIRE((whole.get_den() == 1 && whole <= p && p < whole + 1));
  }
}

TEST_CASE("a number is a double exactly when one has its value") {
  Random random{2};
  for (int i = 0; i < 10'000; ++i) {
    const Rational a = awkward_number(random) * awkward_number(random);
    const double rounded = a.exact().get_d();
    REQUIRE(a.is_double() == (std::isfinite(rounded) && mpq_class(rounded) == a.exact()));
  }
}

TEST_CASE("a number's approximation and its two doubles are as close as they promise") {
  Random random{4};
  for (int i = 0; i < 10'000; ++i) {
    const Rational a = awkward_number(random) + awkward_number(random);
    REQUIRE(a.approx() == a.exact().get_d());
    const auto [head, tail, error] = a.split();
    if (std::isfinite(head)) REQUIRE(abs(a.exact() - head - tail) <= error);
  }
  const Split below_one = (Rational(1) - 0x1p-200).split();
  CHECK((below_one.head == 1 && below_one.tail == -0x1p-200));
}

TEST_CASE("exponent, bits and residue meet their definitions") {
  Random random{3};
  for (int i = 0; i < 10'000; ++i) {
    const Rational a = awkward_number(random);
    const mpq_class q = a.exact();
    const mpz_class multiple = q.get_num() - parabola::residue(a) * q.get_den();
    REQUIRE(mpz_class(multiple % parabola::prime) == 0);
    if (q == 0) continue;
    REQUIRE(Rational::power_of_two(a.exponent()) <= abs(a));
    REQUIRE(abs(a) < Rational::power_of_two(a.exponent() + 1));
    REQUIRE(a.bits() == std::max(bit_length(q.get_num()), bit_length(q.get_den()) - 1));
  }
}

TEST_CASE("the modulus is prime, and zero has one spelling") {
  CHECK(mpz_probab_prime_p(mpz_class(parabola::prime).get_mpz_t(), 30) > 0);
  CHECK(parabola::residue(Rational(1) / Rational(int{parabola::prime})) == parabola::undefined);
  CHECK(Rational(-0.0).str() == "0");
  CHECK(Rational(-0.4375).str() == "-7/16");
}

}  // namespace mblab
