#include "benchmarks/harness.hpp"
#include "solver/bounds.hpp"
#include "solver/enumeration.hpp"

namespace mblab::benchmarks {

void order_types() {
  solver::TypeCensus census;
  const double seconds = seconds_for([&] { census = solver::count_order_types(10, 1); });
  // OEIS A006247, A063541, A063542 and A276096.
  const std::vector<int> fewest{0, 0, 0, 58, 23, 1, 0, 0, 0, 0, 0};
  if (census.count != 14'320'182 || census.fewest_holes != fewest) {
    throw std::logic_error("the order types of 10 points are not the published ones");
  }
  observed("seconds for the order types of 10 points", seconds, "one thread");
}

void solver_threads() {
  const auto solve_on = [](int threads) {
    const solver::Question question{7, plane::Side::maker, false};
    if (!solver::solve({false, 7}, {.threads = threads, .only = question}).proved.upper) {
      throw std::logic_error("r(7) <= 7 was not proved");
    }
  };
  const auto [one, two] = side_by_side(
      5, [&] { solve_on(1); }, [&] { solve_on(2); });
  at_least("two threads / one, r(7) <= 7", one / two, 1.7,
           fmt::format("{:.2f} s / {:.2f} s", one, two));
}

}  // namespace mblab::benchmarks
