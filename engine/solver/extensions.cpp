#include "solver/extensions.hpp"

namespace mblab::solver {

Extensions::Extensions(const OrderType& type) : type_(type), hull_(type.hull(next_)) {
  for (int a = 0; a < type.size; ++a) {
    for (int b = 0; b < max_size; ++b) {
      const std::uint32_t towards = type.left[b][a] | bit(a);
      left_of_[a][b] = towards | (type.others(b) & ~towards) << 16;
      settled_[a][b] = a < b && b < type.size ? 0 : ~0U;
    }
  }
}

Extensions::Choices Extensions::choices_in(const Sides& region) const {
  Choices choices;
  for (int a = 0; a < max_size; ++a) choices[a] = type_.others(a) * 0x10001U;
  for (int a = 0; a < type_.size; ++a) {
    for (const int b : Members{region[a]}) keep_left(choices, a, b);
  }
  return choices;
}

}  // namespace mblab::solver
