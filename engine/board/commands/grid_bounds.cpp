// The bounds that the bundled pairings prove on each infinite grid's optimal score per set.
#include "board/commands/commands.hpp"
#include "board/pairing/document.hpp"
#include "core/words.hpp"
#include "game/cell_json.hpp"

namespace mblab::board {
namespace {

// Returns the best lower bound, and the reason for it.
std::pair<mpq_class, std::string> lower_bound_on(const Grid& grid, int s) {
  const int k = static_cast<int>(grid.sets[0].size());
  const std::optional<pairing::Bundled> bundled = pairing::bundled_pairing(grid, s);
  std::pair<mpq_class, std::string> best{bundled ? bundled->lower : 0, "pairing"};
  const auto improve = [&best](const mpq_class& value, const char* reason) {
    if (value > best.first) best = {value, reason};
  };
  if (s == 1) improve(1 - mpq_class(1, 1 << k), "Erdos-Selfridge");
  // The game is its own dual, and the first move changes a bounded number of sets.
  if (2 * s == k + 1) improve(mpq_class(1, 2), "symmetry");
  return best;
}

Json grid_bounds(const Grid& grid, int s) {
  const std::optional<pairing::Bundled> bundled = pairing::bundled_pairing(grid, s);
  const auto [lower, lower_by] = lower_bound_on(grid, s);
  // Breaker blocks a set of k vertices by taking k - s + 1 of them.
  const auto [blocked, upper_by] =
      lower_bound_on(grid, static_cast<int>(grid.sets[0].size()) - s + 1);
  return {{"grid", grid.name},
          {"s", s},
          {"period", bundled ? bundled->pairing.period.text() : ""},
          {"pairing", bundled ? bundled->lower.get_str() : "0"},
          {"lower", lower.get_str()},
          {"lower_by", lower_by},
          {"upper", mpq_class(1 - blocked).get_str()},
          {"upper_by", upper_by}};
}

}  // namespace

void print_grid_bounds(bool as_json) {
  Json list = Json::array();
  std::vector<TextRow> rows{{"grid", "s", "period", "pairing", "lower", "by", "upper", "by"}};
  for (const Grid& grid : grids()) {
    for (int s = 1; s <= std::ssize(grid.sets[0]); ++s) {
      TextRow& row = rows.emplace_back();
      for (const Json& value : list.emplace_back(grid_bounds(grid, s))) {
        row.push_back(value.is_string() ? value.get<std::string>() : value.dump());
      }
    }
  }
  as_json ? print_json({{"bounds", list}}) : fmt::print("{}", aligned(rows, rows[0].size()));
}

}  // namespace mblab::board
