#include <set>

#include "core/errors.hpp"
#include "core/output_file.hpp"
#include "core/temporary_folder.hpp"
#include "plane/solver/book.hpp"
#include "plane/solver/bounds.hpp"
#include "plane/solver/drawing.hpp"
#include "plane/solver/enumeration.hpp"
#include "plane/solver/extensions.hpp"
#include "plane/solver/holes.hpp"
#include "support/catch.hpp"
#include "support/games.hpp"
#include "support/oracle.hpp"

namespace mblab::solver {
namespace {

plane::Position random_position(int size, Random& random) {
  plane::Position position;
  while (static_cast<int>(position.size()) < size) {
    position.add(plane::point_in_box(position, random),
                 random.coin() ? Side::maker : Side::breaker);
  }
  return position;
}

std::pair<int, int> bounds_of(const AbstractGame& game, const SolveOptions& options = {}) {
  const Certificate proved = solve(game, options).proved;
  return {proved.lower ? proved.lower->bound : 0, proved.upper ? proved.upper->bound : 0};
}

}  // namespace

// OEIS A006247, A063541 and A063542.
TEST_CASE("the counts of order types and their fewest holes are the published ones") {
  const std::vector<std::array<int, 3>> known{{2, 3, 0},    {3, 7, 1},      {16, 13, 3},
                                              {135, 21, 6}, {3315, 31, 10}, {158830, 43, 15}};
  for (int n = 4; n <= 9; ++n) {
    const TypeCensus census = count_order_types(n, 2);
    CHECK(std::array{static_cast<int>(census.count), census.fewest_holes[3],
                     census.fewest_holes[4]} == known[n - 4]);
  }
}

TEST_CASE("all extensions, inside the hull too, lead to the same order types") {
  std::map<Key, OrderType> types{{{}, OrderType::polygon(3)}};
  for (const std::size_t expected : {2, 3, 16, 135, 3315}) {
    std::map<Key, OrderType> larger;
    for (const auto& entry : types) {
      const OrderType& type = entry.second;
      Extensions(type).each({}, [&](const Sides& point) {
        larger.emplace(key_of(type.with(point)), type.with(point));
        return true;
      });
    }
    types = std::move(larger);
    CHECK(types.size() == expected);
  }
}

TEST_CASE("real points agree with their order type: extensions, holes and keys") {
  Random random{21};
  for (int trial = 0; trial < 40; ++trial) {
    const int size = 4 + trial % 17;
    const plane::Position position = random_position(size, random);
    plane::Position fewer;
    plane::Position mirrored;
    for (int i = 0; i < size; ++i) {
      if (i + 1 < size) fewer.add(Point(position[i]), position.owner(i));
      const Point& p = position[size - 1 - i];
      mirrored.add({-p.x, p.y}, position.owner(size - 1 - i));
    }
    const OrderType type = order_type_of(position);
    const OrderType smaller = order_type_of(fewer);
    int found = 0;
    Sides region{};  // large sets have too many extensions to list them all
    std::copy_n(type.left[size - 1].begin(), std::max(size - 11, 0), region.begin());
    Extensions(smaller).each(region, [&](const Sides& point) {
      found += static_cast<int>(point == type.left[size - 1]);
      return true;
    });
    REQUIRE(found == 1);
    REQUIRE(smaller.with(type.left[size - 1]).count == type.count);
    REQUIRE(key_of(type) == key_of(order_type_of(mirrored)));

    std::size_t holes = 0;
    HoleWalk(type, 4, 4, [&holes](Polygon) { return ++holes > 0; }).touching(type.all());
    if (size <= 10) REQUIRE(holes == oracle::holes(oracle::exact(position.points()), 4).size());
  }
}

TEST_CASE("every sure move exists in a drawing, with the sides that it promises") {
  Random random{22};
  for (int trial = 0; trial < 8; ++trial) {
    const plane::Position position = random_position(4 + trial % 4, random);
    const Labelling labelling = canonical(order_type_of(position)).labelling;
    const OrderType type = relabelled(order_type_of(position), labelling);
    std::vector<SureMove> moves = corner_moves(type);
    for (const SureMove move : lexicographic_moves(type, type.all(), 0)) moves.push_back(move);
    for (const SureMove move : moves) {
      plane::Position longer = position;
      REQUIRE(longer.add(point_for(position, labelling, move, random), Side::maker));
      const Key reached = key_of(order_type_of(longer));
      REQUIRE_FALSE(Extensions(type).each(region_of(type, move), [&](const Sides& point) {
        return key_of(type.with(point)) != reached;
      }));
    }
  }
}

TEST_CASE("the optimal rounds do not depend on threads or on the size of the table") {
  for (const SolveOptions& options : {SolveOptions{}, {.threads = 3}, {.memory = 1}}) {
    CHECK(bounds_of({false, 4}, options) == std::pair(3, 3));
    CHECK(bounds_of({false, 5}, options) == std::pair(4, 4));
    CHECK(bounds_of({false, 6}, options) == std::pair(5, 5));
  }
  CHECK(bounds_of({false, 8}, {.threads = 2, .max_rounds = 6}) == std::pair(7, 0));
}

TEST_CASE("shards leave little for the run that joins them") {
  const TemporaryFolder folder;
  const AbstractGame game{false, 8};
  const Question question{6, Side::breaker, false};
  SolveOptions joined{.only = question};
  const std::int64_t alone = solve(game, joined).positions;
  for (std::int64_t number = 0; number < 3; ++number) {
    const auto& file = joined.reuse.emplace_back(folder / std::to_string(number));
    CHECK(bounds_of(game, {.only = question, .shard = {number, 3}, .checkpoint = file}) ==
          std::pair(0, 0));
  }
  const Bounds bounds = solve(game, joined);
  CHECK(bounds.proved.lower->bound == 7);
  CHECK(bounds.positions < alone / 4);
  CHECK(mentions(message_of<InputError>([&] { solve({false, 7}, joined); }), "another search"));
}

TEST_CASE("book keeps her certificate's bounds against every other strategy") {
  const TemporaryFolder folder;
  write_output(folder / "monochromatic-k6.json",
               text_of(solve({false, 6}, {.wants_certificate = true}).proved));
  std::vector<plane::Strategy> registry = plane::built_in_strategies();
  for (const Side side : {Side::maker, Side::breaker}) registry.push_back(book(side, folder / ""));
  const auto rounds = [&](const std::string& maker, const std::string& breaker,
                          std::uint64_t seed) {
    plane::StartFiles starts;
    const plane::Setup setup =
        read_setup({{"k", "6"}, {"maker", maker}, {"breaker", breaker}}, registry, starts);
    const plane::Play game = play_game(setup.rules, *player_for(setup, Side::maker, seed),
                                       *player_for(setup, Side::breaker, seed));
    REQUIRE(game.outcome == Outcome::maker);
    return game.rounds;
  };
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    for (const std::string& breaker : plane::all_variants(Side::breaker))
      CHECK(rounds("book", breaker, seed) <= 5);
    for (const std::string& maker : plane::all_variants(Side::maker))
      CHECK(rounds(maker, "book", seed) >= 5);
    CHECK(rounds("book", "book", seed) == 5);
  }
}

}  // namespace mblab::solver
