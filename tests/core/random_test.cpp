#include "core/random.hpp"

#include "support/catch.hpp"

namespace mblab {

TEST_CASE("splitmix gives the published first output for the seed 0") {
  CHECK(splitmix(0) == 0xe220a8397b1dcdafULL);
}

TEST_CASE("below is about uniform, and streams differ with each word") {
  Random random{1, 2};
  std::array<int, 6> counts{};
  for (int i = 0; i < 60'000; ++i) ++counts.at(random.below(6));
  for (const int count : counts) CHECK(std::abs(count - 10'000) < 400);
  CHECK(Random{1, 2}.next() != Random{2, 1}.next());
  CHECK(Random{1, 2}.next() != Random{1, 2, 0}.next());
}

}  // namespace mblab
