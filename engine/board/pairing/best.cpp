#include "board/pairing/best.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "board/pairing/annealing.hpp"
#include "board/pairing/document.hpp"
#include "board/pairing/exact.hpp"
#include "core/errors.hpp"

namespace mblab::board::pairing {
namespace {

// On a larger board the periodic pairing is used without comparison, even if it leaves a seam.
constexpr int max_compared_size = 64;

bool has_sets_of(const Problem& problem, const Board& board) {
  if (board.sets->count() != problem.sets->count()) return false;
  for (int set = 0; set < problem.sets->count(); ++set) {
    if (!std::ranges::is_permutation((*board.sets)[set], (*problem.sets)[set])) return false;
  }
  return true;
}

// Lays the bundled periodic pairing on the board, if that is a torus or a patch of this grid.
std::optional<Pairing> laid_on(const Problem& problem, const Grid& grid) {
  const int per_tile = static_cast<int>(grid.places.size());
  const std::vector<Site>& shape = grid.sets[0];
  if (problem.sets->count() == 0 || (*problem.sets)[0].size() != shape.size()) return {};
  // The first set's last element is in the second row of tiles, so its number gives the width.
  const Site last = std::ranges::max(shape, {}, [](Site a) { return std::pair(a.dy, a.dx); });
  const int width = std::ranges::max((*problem.sets)[0]) / per_tile - last.dx;
  if (width < 1 || problem.size % (width * per_tile) != 0) return {};
  const Lattice cut{width, problem.size / (width * per_tile)};
  const bool wraps = fits_torus(grid, width, cut.height) &&
                     problem.sets->count() == cut.tiles() * std::ssize(grid.sets);
  if (problem.sets->count() < (width - 2) * (cut.height - 2) * std::ssize(grid.sets) ||
      !has_sets_of(problem, (wraps ? torus_of : patch_of)(grid, width, cut.height))) {
    return {};
  }

  const std::optional<Bundled> bundled = bundled_pairing(grid, problem.needs[0]);
  if (!bundled || bundled->lower == 0) return {};
  const PeriodicPairing& periodic = bundled->pairing;
  const bool tiles =
      wraps && periodic.period.contains(width, 0) && periodic.period.contains(0, cut.height);
  return periodic.on(cut, tiles);
}

int score_or_zero(const Problem& problem, const Pairing& pairing) {
  const std::optional<Reply> reply = problem.best_reply(pairing);
  return reply ? reply->score : 0;
}

}  // namespace

Pairing promising_pairing(const Problem& problem, const SearchOptions& search) {
  std::optional<Pairing> periodic;
  for (const Grid& grid : grids()) {
    if (!periodic) periodic = laid_on(problem, grid);
  }
  if (periodic && problem.size > max_compared_size) return *periodic;
  Random random{0};
  Pairing annealed = good_pairing(problem, search.effort, random, search.should_stop);
  if (!periodic) return annealed;
  const std::optional<Reply> reply = problem.best_reply(*periodic);
  return reply && score_or_zero(problem, annealed) > reply->score ? annealed : *periodic;
}

Best best_pairing(const Problem& problem, const SearchOptions& search) {
  if (problem.sets->count() > Choices::max_sets) {
    throw InputError(fmt::format("pairings are scored on at most {} sets, and this board has {}",
                                 Choices::max_sets, problem.sets->count()));
  }
  Pairing pairing = promising_pairing(problem, search);
  std::optional<Reply> reply = problem.best_reply(pairing);
  if (!reply) {
    throw InputError(fmt::format(
        "this board of {} elements is too wide to find Breaker's best reply to a pairing: take a "
        "smaller one, or see `mblab pairings` for the infinite grids",
        problem.size));
  }
  Best best{std::move(pairing), std::move(*reply), problem.coin_bound(), false};
  const auto is_settled = [&] { return best.reply.score >= std::min(best.upper, search.enough); };
  if (!is_settled() && problem.size > 20) {
    // The sets that Breaker's own pairing blocks are lost to every strategy of Maker's.
    const Problem dual = problem.dual();
    const int blocked = score_or_zero(dual, promising_pairing(dual, search));
    best.upper = std::min(best.upper, problem.sets->count() - blocked);
  }
  while (!is_settled() && problem.size <= search.max_exact_size) {
    const Decision decision =
        pairing_that_scores(problem, best.reply.score + 1, search.threads, search.should_stop);
    if (decision.pairing) {
      best.pairing = *decision.pairing;
      best.reply = problem.best_reply(best.pairing).value();
    }
    if (decision.was_stopped) break;
    if (!decision.pairing) best.upper = best.reply.score;
  }
  best.is_settled = is_settled();
  return best;
}

}  // namespace mblab::board::pairing
