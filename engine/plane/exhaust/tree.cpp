#include "plane/exhaust/tree.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for_each.h>

#include "core/errors.hpp"
#include "core/threads.hpp"
#include "game/outside/attempts.hpp"
#include "geometry/arrangement.hpp"

namespace mblab::plane {
namespace {

std::atomic<std::uint64_t> trees_made = 0;

// A Maker who builds strips cares which column a point is in. Until Maker has a plan, the
// columns are vertical.
// Round an apex, the columns are lines of the arrangement already.
std::optional<Frame> frame_of_columns(const Setup& setup, const View& view) {
  if (setup.branching->side != Side::breaker || !setup.maker.strategy->builds_strips) return {};
  if (view.plan == nullptr) return Frame();
  return view.plan->frame.apex ? std::nullopt : std::optional(view.plan->frame);
}

double generic_cells(const Setup& setup, const View& view) {
  const Index points = view.position.size();
  const double faces = Arrangement::generic_size(points, frame_of_columns(setup, view).has_value());
  if (points <= Tree::max_points) return faces;
  throw SettingError(
      "depth", fmt::format("the tree is too large: it branches at {} points, into about {:.2g} "
                           "faces, and the limit is {} points. Branch earlier in the game",
                           points, faces, Tree::max_points));
}

Arrangement arrangement_at(const Setup& setup, const View& view) {
  generic_cells(setup, view);  // which refuses a board that is too full
  return Arrangement(view.position.points(), frame_of_columns(setup, view));
}

std::uint64_t digest_of(const Position& position) {
  std::uint64_t state = 0;
  for (const Point& p : position.points()) {
    state = splitmix(state ^ std::bit_cast<std::uint64_t>(p.x.approx() + 0.0));  // -0 becomes 0
    state = splitmix(state ^ std::bit_cast<std::uint64_t>(p.y.approx() + 0.0));
  }
  return state;
}

SettingError too_large(const std::string& size, const char* things, std::int64_t limit) {
  return {"depth", fmt::format("the tree is too large: it has {} {}, and the limit is {:.0e}. "
                               "Lower depth, or branch earlier in the game",
                               size, things, static_cast<double>(limit))};
}

constexpr const char* inner_positions = "positions before its last branching";

}  // namespace

Tree::Tree(const Setup& setup, std::uint64_t seed, int threads)
    : setup_(setup), seed_(seed), serial_(++trees_made) {
  refuse_if_too_large();
  with_threads(threads, [this] { grow(root_, {}); });
}

// Knuth's estimate: the product of the branchings along a random line has the number of leaves as
// its mean.
void Tree::refuse_if_too_large() const {
  constexpr double hopeless = 1e18;
  Random random{seed_};
  double leaves = 0;
  double positions = 0;
  double work = 0;
  double probes = 0;
  // A small tree is counted sooner than it is estimated.
  for (; probes < 500 && work < 1e6 && probes * probes <= positions; ++probes) {
    double product = 1;
    std::int64_t level = 0;
    const Choice at_random = [&](const View& view) -> std::optional<Point> {
      if (++level == setup_.branching->depth || product > hopeless) {
        product *= generic_cells(setup_, view);
        return std::nullopt;
      }
      const Arrangement faces = arrangement_at(setup_, view);
      work += static_cast<double>(faces.size());
      positions += product *= static_cast<double>(faces.size());
      return faces.point_in(random.below(faces.size()));
    };
    outside::undisturbed([&] {
      product = 1;
      level = 0;
      return play_line(setup_, seed_, at_random, false);
    });
    leaves += product;
  }
  const auto about = [probes](double sum) {
    return sum > hopeless ? fmt::format("more than {:.0e}", hopeless / probes)
                          : fmt::format("about {:.2g}", sum / probes);
  };
  if (leaves / probes > max_leaves) throw too_large(about(leaves), "leaves", max_leaves);
  if (positions / probes > max_positions) {
    throw too_large(about(positions), inner_positions, max_positions);
  }
}

void Tree::grow(Node& node, const std::vector<Point>& line) {
  const Branching& branching = *setup_.branching;
  std::size_t level = 0;
  const Choice follow = [&](const View& view) -> std::optional<Point> {
    if (level < line.size()) return line[level++];
    const Arrangement faces = arrangement_at(setup_, view);
    node.position = digest_of(view.position);
    node.leaves = static_cast<std::int64_t>(faces.size());
    if (std::ssize(line) + 1 < branching.depth) {
      node.children.reserve(faces.size());
      for (std::size_t i = 0; i < faces.size(); ++i) node.children.push_back({faces.point_in(i)});
    }
    return std::nullopt;
  };
  const Play game = outside::undisturbed([&] {
    level = 0;
    return play_line(setup_, seed_, follow, false);
  });
  if (game.reason == Reason::timeout) {  // Another count would give another tree.
    throw SettingError("timeout_ms", game.detail + ", so the leaves cannot be counted");
  }
  if (line.empty() && !node.position) {
    throw SettingError(
        "after",
        fmt::format("there is nothing to try: the game ends at {} points{}, before {} "
                    "can branch. Lower after, or raise k or max_rounds",
                    game.position.size(), game.detail.empty() ? "" : " (" + game.detail + ")",
                    name_of(branching.side)));
  }

  // The estimate may miss a few branches that are very large.
  if (node.children.empty() && (leaves_so_far_ += node.leaves) > max_leaves) {
    throw too_large("too many", "leaves", max_leaves);
  }
  if (node.children.empty()) return;
  if ((positions_so_far_ += std::ssize(node.children)) > max_positions) {
    throw too_large("too many", inner_positions, max_positions);
  }
  tbb::parallel_for_each(node.children, [&](Node& child) {
    std::vector<Point> longer = line;
    longer.push_back(child.point);
    grow(child, longer);
  });
  node.leaves = 0;
  for (Node& child : node.children) {
    child.first_leaf = node.leaves;
    node.leaves += child.leaves;
  }
}

Play Tree::play(std::int64_t leaf, bool keep_notes) const {
  if (leaf >= leaves()) {
    throw InputError(
        fmt::format("there is no leaf {}: the indices run from 0 to {}", leaf, leaves() - 1));
  }
  const auto unrepeated = [] {
    return InputError(
        "a player answered the same moves in two ways, and each line of an exhaustive search is "
        "played from the start: see whether `mblab check-player` passes");
  };
  const Node* node = &root_;
  const Choice descend = [&](const View& view) -> std::optional<Point> {
    if (node->position != digest_of(view.position)) throw unrepeated();
    if (node->children.empty()) return last_choice(*std::exchange(node, nullptr), view, leaf);
    node = &*std::prev(std::ranges::upper_bound(node->children, leaf, {}, &Node::first_leaf));
    leaf -= node->first_leaf;
    return node->point;
  };
  Play game = play_line(setup_, seed_, descend, keep_notes);
  const bool is_accident = game.reason == Reason::timeout || game.reason == Reason::crash;
  if (node != nullptr && node->position && !is_accident) throw unrepeated();
  return game;
}

// A thread plays consecutive leaves, which share their last arrangement.
Point Tree::last_choice(const Node& node, const View& view, std::int64_t face) const {
  thread_local std::pair<std::uint64_t, const Node*> place;
  thread_local std::optional<Arrangement> faces;
  if (place != std::pair(serial_, &node)) {
    faces = arrangement_at(setup_, view);
    place = {serial_, &node};
  }
  if (std::cmp_not_equal(faces->size(), node.leaves)) {
    throw InputError("Maker published two plans after the same moves, so the leaves have changed");
  }
  return faces->point_in(face);
}

}  // namespace mblab::plane
