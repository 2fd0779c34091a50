// Formulas that users write, such as "i^2" or "rounds <= k^2 and points < 99", evaluated exactly.
// They have decimals, + - * / ^, parentheses, comparisons, `and` and `or`.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace mblab {

class Formula {
 public:
  using Values = std::span<const mpq_class>;  // in the order of the variables' names

  // Throws InputError.
  Formula(std::string_view text, const std::vector<std::string>& variables);

  // A condition is 1 or 0. Throws InputError on a division by zero or a huge power.
  mpq_class operator()(Values values) const { return evaluate_(values); }
  bool is_condition() const { return is_condition_; }
  bool uses(const std::string& variable) const { return used_.contains(variable); }

 private:
  class Parser;

  std::function<mpq_class(Values)> evaluate_;
  bool is_condition_ = false;
  std::set<std::string> used_;
};

}  // namespace mblab
