// A user's conjecture, such as "rounds <= k^2", checked on every game like a proved bound.
#pragma once

#include "core/formula.hpp"
#include "plane/referee.hpp"

namespace mblab::plane {

class Expectation {
 public:
  // Throws InputError, also if the formula uses a figure that these games do not have.
  Expectation(std::string_view text, const Rules& rules, std::int64_t bound);

  // Undecided if the game stopped too early to tell, or the formula has no value for it.
  Truth decide(const Game& game) const;

 private:
  Formula formula_;
  std::vector<mpq_class> settings_;
};

}  // namespace mblab::plane
