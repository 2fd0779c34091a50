#include "solver/search.hpp"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>

#include "solver/danger.hpp"
#include "solver/extensions.hpp"

namespace mblab::solver {
namespace {

// Thrown out of a search whose answer is no longer needed.
struct Needless {};

template <class Item>
std::vector<Item> by_score(std::vector<std::pair<int, Item>> scored) {
  std::ranges::stable_sort(scored, {}, &std::pair<int, Item>::first);
  std::vector<Item> items;
  items.reserve(scored.size());
  for (const auto& [score, item] : scored) items.push_back(item);
  return items;
}

bool agree(const Sides& point, const Sides& region) {
  Mask lacking = 0;
  for (int a = 0; a < max_size; ++a) lacking |= region[a] & ~point[a];
  return lacking == 0;
}

}  // namespace

// A position whose replies are searched in parallel. One refutation settles it.
struct Search::Branch {
  const Branch* above;
  std::atomic<bool> is_refuted = false;
};

Search::Search(const Game& game, Question question, Table& table, Effort& effort, Shard shard)
    : start_(game.start()),
      has_two_colours_(game.has_two_colours),
      hole_(game.k - 1),
      last_size_(static_cast<int>(game.points_before(question.rounds))),
      makers_turns_(game.makers_turns()),
      is_maker_prover_(question.prover == Side::maker),
      with_corners_(question.with_corners),
      table_(table),
      effort_(effort),
      shard_(shard),
      shard_size_(shard.count > 1 ? std::clamp(last_size_ - 4, 3, 9) : 0) {}

bool Search::prover_wins() { return is_trivial() ? !is_maker_prover_ : wins(start(), nullptr); }

SureMove Search::winning_move(const Node& node) {
  const std::optional<Answer> known = table_.find(key_of(node.type));
  const Answer answer = known ? *known : solve(node, nullptr);
  if (!answer.prover_wins) throw std::logic_error("a position of the proof is lost");
  return answer.move;
}

std::optional<bool> Search::verdict(const Node& node) const {
  if (!is_makers_turn(node.type.size)) return std::nullopt;
  if (has_hole_touching(node.type, hole_, node.fresh)) return true;
  return node.type.size == last_size_ ? std::optional(false) : std::nullopt;
}

// Breaker's last point of a turn must be inside every hole that would win.
std::optional<Sides> Search::sensible_region(const Node& node) const {
  Sides region{};
  if (!ends_breakers_turn(node.type.size)) return region;
  const auto keep_inside = [&region](Polygon hole) { return narrow(region, hole); };
  const bool exists = HoleWalk(node.type, hole_, hole_, keep_inside).touching(node.fresh);
  return exists ? std::optional(region) : std::nullopt;
}

Node Search::after(const Node& node, const Sides& point) const {
  const int size = node.type.size;
  return {node.type.with(point, is_usable(size)),
          static_cast<Mask>(bit(size) | (is_makers_turn(size) ? 0 : node.fresh))};
}

// Most of the search is here, so the position after the move is made only if it is needed.
std::optional<bool> Search::settled_by(const Node& node, const Sides& point) const {
  const int size = node.type.size;
  if (!ends_breakers_turn(size)) return std::nullopt;
  if (is_usable(size) && makes_hole(node.type, hole_, point)) return is_maker_prover_;
  return size + 1 == last_size_ ? std::optional(!is_maker_prover_) : std::nullopt;
}

bool Search::wins_after(const Node& node, const Sides& point, const Branch* branch) {
  const std::optional<bool> settled = settled_by(node, point);
  return settled ? *settled : wins(after(node, point), branch);
}

bool Search::wins(const Node& node, const Branch* branch) {
  if (const std::optional<bool> maker_won = verdict(node)) return *maker_won == is_maker_prover_;
  const int size = node.type.size;
  if (size + 1 == last_size_) return solve(node, branch).prover_wins;  // quicker than a look-up

  const Labelling labelling = canonical(node.type).labelling;
  const Key key = key_of(node.type, labelling);
  if (const std::optional<Answer> known = table_.find(key)) return known->prover_wins;
  if (size == shard_size_ &&
      static_cast<std::int64_t>(KeyHash()(key) % shard_.count) != shard_.number)
    return true;
  if (effort_.stop) throw Interrupted();
  for (const Branch* above = branch; above != nullptr; above = above->above) {
    if (above->is_refuted) throw Needless();
  }
  effort_.positions.fetch_add(1, std::memory_order_relaxed);

  // In the canonical labelling, so that the move found does not depend on the way here.
  Node standard{relabelled(node.type, labelling), 0};
  for (int i = 0; i < size; ++i) standard.fresh |= has(node.fresh, labelling.point[i]) ? bit(i) : 0;
  const Answer answer = solve(standard, branch);
  if (size >= shard_size_ || !answer.prover_wins) table_.add(key, answer);
  return answer.prover_wins;
}

Answer Search::solve(const Node& node, const Branch* branch) {
  const std::optional<Sides> sensible = sensible_region(node);
  if (!sensible) return {is_maker_prover_};
  if (is_provers_turn(node)) return find_move(node, *sensible, branch);
  return {answers_all(node, *sensible, branch)};
}

// Maker's last point needs no more than threats that one point cannot meet, or many of them.
std::vector<SureMove> Search::moves_by_threats(const Node& node) const {
  std::vector<std::pair<int, SureMove>> scored;
  for (const SureMove move : lexicographic_moves(node.type)) {
    Sides region{};
    int threats = 0;
    const auto add = [&](Polygon hole) { return ++threats > 0 && narrow(region, hole); };
    if (!HoleWalk(node.type, hole_, hole_, add).at_new(region_of(node.type, move))) return {move};
    scored.emplace_back(-threats, move);
  }
  return by_score(std::move(scored));
}

std::vector<SureMove> Search::moves_in_order(const Node& node, const Sides& sensible) const {
  const int size = node.type.size;
  if (is_maker_prover_ && size + 2 == last_size_ && ends_breakers_turn(size + 1))
    return moves_by_threats(node);
  if (size + 2 >= last_size_) return lexicographic_moves(node.type);
  const Danger danger(node.type, hole_);
  std::vector<std::pair<int, SureMove>> scored;
  for (const SureMove move : lexicographic_moves(node.type)) {
    const Sides point = region_of(node.type, move);
    if (!agree(point, sensible)) continue;
    const int change = danger.change(point, is_usable(size));
    scored.emplace_back(is_maker_prover_ ? -change : change, move);
  }
  return by_score(std::move(scored));
}

Answer Search::find_move(const Node& node, const Sides& sensible, const Branch* branch) {
  const auto wins_there = [&](const Sides& point) {
    return agree(point, sensible) && wins_after(node, point, branch);
  };
  for (const SureMove move : moves_in_order(node, sensible)) {
    if (wins_there(region_of(node.type, move))) return {true, move};
  }
  if (!with_corners_) return {false};

  const Extensions extensions(node.type);
  for (const SureMove move : corner_moves(node.type)) {
    if (extensions.each(region_of(node.type, move), wins_there)) return {true, move};
  }
  return {false};
}

bool Search::answers_all(const Node& node, const Sides& sensible, const Branch* branch) {
  const Extensions extensions(node.type);
  if (node.type.size + 2 >= last_size_) {
    return extensions.each(sensible,
                           [&](const Sides& point) { return wins_after(node, point, branch); });
  }
  // The replies most likely to refute her come first.
  const Danger danger(node.type, hole_);
  std::vector<std::pair<int, Sides>> scored;
  const bool none_ends_it = extensions.each(sensible, [&](const Sides& point) {
    if (const std::optional<bool> settled = settled_by(node, point)) return *settled;
    const int change = danger.change(point, is_usable(node.type.size));
    scored.emplace_back(is_maker_prover_ ? change : -change, point);
    return true;
  });
  if (!none_ends_it) return false;
  const std::vector<Sides> replies = by_score(std::move(scored));

  // Other threads help only once the first reply has failed to refute her.
  Branch own{branch};
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> answered = 0;
  const auto work = [&](std::size_t count) {
    try {
      for (std::size_t i = 0; count-- > 0 && !own.is_refuted && (i = next++) < replies.size();) {
        if (wins(after(node, replies[i]), &own)) {
          ++answered;
        } else {
          own.is_refuted = true;
        }
      }
    } catch (const Needless&) {
    }
  };
  work(1);
  const int helpers =
      node.type.size + 4 < last_size_ ? tbb::this_task_arena::max_concurrency() - 1 : 0;
  tbb::task_group group;
  for (int i = 0; i < helpers; ++i) group.run([&] { work(replies.size()); });
  group.run_and_wait([&] { work(replies.size()); });
  if (own.is_refuted) return false;
  if (answered < replies.size()) throw Needless();
  return true;
}

}  // namespace mblab::solver
