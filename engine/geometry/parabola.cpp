#include "geometry/parabola.hpp"

namespace mblab::parabola {

constexpr std::array<Residue, 2 * table_reach + 1> powers_of_two = [] {
  std::array<Residue, 2 * table_reach + 1> table{};
  Residue next = inverse(power(2, table_reach));
  for (Residue& entry : table) {
    entry = next;
    next = times(next, 2);
  }
  return table;
}();

Residue residue_of_long(const mpq_class& q) {
  const auto numerator = static_cast<Residue>(mpz_fdiv_ui(q.get_num_mpz_t(), prime));
  if (is_dyadic(q)) {
    return times(numerator, residue_of_power_of_two(1 - static_cast<int>(bit_length(q.get_den()))));
  }
  const auto denominator = static_cast<Residue>(mpz_fdiv_ui(q.get_den_mpz_t(), prime));
  return denominator == 0 ? undefined : times(numerator, inverse(denominator));
}

}  // namespace mblab::parabola
