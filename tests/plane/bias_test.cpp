#include "core/errors.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"

namespace mblab::plane {
namespace {

std::string turn_order(const std::string& bias, int rounds) {
  const Play game = play(
      {{"k", "30"}, {"maker", "random"}, {"bias", bias}, {"max_rounds", std::to_string(rounds)}},
      1);
  std::string order;
  for (Index i = 0; i < game.position.size(); ++i) {
    order += game.position.owner(i) == Side::maker ? 'M' : 'B';
  }
  return order;
}

}  // namespace

TEST_CASE("times count from zero, with ties to Maker") {
  CHECK(turn_order("1:2", 2) == "MBBMBB");
  CHECK(turn_order("1:3/2", 4) == "MBBMBMBBMB");
  CHECK(turn_order("2:1", 4) == "MBMMBM");
  CHECK(turn_order("1:i^2", 3) == "MBMBBBBMBBBBBBBBB");
  CHECK(turn_order("2:i", 4) == "MBMBMBMBB");
}

TEST_CASE("any t consecutive rounds hold at most ⌈st⌉ of Breaker's points") {
  for (int p = 1; p <= 12; ++p) {
    for (int q = 1; q <= 7; ++q) {
      const Bias bias(std::to_string(q) + ":" + std::to_string(p), 1);
      int excess = 0;
      for (int first = 0; first < 8; ++first) {
        for (int t = 1; t < 16; ++t) {
          const auto points = bias.points_after(first + t) - bias.points_after(first);
          excess += static_cast<int>((points - 1) * q >= std::int64_t{p} * t);
        }
      }
      REQUIRE(excess == 0);
    }
  }
}

TEST_CASE("a bias has one spelling") {
  for (const char* text : {"1:3/2", "1:1.5", "2:3", " 1/3 : 0.50"}) {
    CHECK(Bias(text, 1).text() == "1:3/2");
  }
  for (const char* text : {"2", "1:0", "0:1", "1:-2", "i:1", "1:2:3", "1:x", "1:5-i", "1:10^7"}) {
    CHECK_THROWS_AS(Bias(text, 10), InputError);
  }
}

TEST_CASE("a long coordinate ends the game as unfinished, with that reason") {
  const Play game = play({{"k", "5"},
                          {"until", "claim"},
                          {"breaker", "spoiler(trick=deep,bits=64)"},
                          {"max_bits", "150"}},
                         1);
  CHECK(game.outcome == Outcome::unfinished);
  CHECK(game.reason == Reason::max_bits);
  const auto is_long = [](const Point& p) { return p.bits() > 150; };
  const Points points = game.position.points();
  CHECK(std::ranges::find_if(points, is_long) == points.end() - 1);
}

TEST_CASE("a changing bias is refused unless its stored form reads back") {
  CHECK_THROWS_AS(Bias("99^999:i", 5), InputError);
  const Bias longest("10^499:i", 5);
  CHECK(Bias(longest.text(), 5).text() == longest.text());
}

}  // namespace mblab::plane
