// `strips`: Maker's strategy of Theorem 3.
//
// Any 2T points are T parallel 2-strips. After that, each level turns 4T strips into T longer
// ones. Maker pairs neighbours and plays one point, the tip, between and far below each pair: it
// extends both, which makes them twins. Breaker needs two points to kill a pair of twins, and has
// only 2T in the level, so T pairs survive.
//
// Three details keep a hostile Breaker from blocking her:
// - A tip's column is chosen only when it is played. Two Breaker points would close a fixed one.
// - Cones come from the points that stood when the level began, and candidates are judged only
//   when it ends. A point straight below a strip's end would otherwise close its cone.
// - If base points share a column, the frame is sheared until none do. Later, a point straight
//   below an end of a candidate takes that end's place.
#include <fmt/format.h>

#include "plane/makers/cones.hpp"
#include "plane/placing.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

// Beyond this, the number of strips needed would not fit the counters.
constexpr double max_base_strips = 0x1p60;

// How many strips of this size she needs, in order to end with t of size k.
std::int64_t strips_needed(const Rules& rules, std::size_t size) {
  return rules.t << (2 * (rules.k - size));
}

std::int64_t proved_rounds(const Rules& rules) {
  if (rules.k == 1) return (rules.t + 1) / 2;
  return (5 * strips_needed(rules, 2) - 2 * rules.t) / 3;
}

class StripsMaker final : public Player {
 public:
  StripsMaker(const Rules& rules, Random random)
      : rules_(rules),
        random_(random),
        base_size_(std::min(rules.k, 2)),
        base_points_(base_size_ * strips_needed(rules, base_size_)) {}

  Move move(const View& view) override {
    if (in_base_) return {point_in_box(view.position, random_), "base"};
    Point tip = next_tip(view.position);
    plan_.tips.push_back(view.position.size());
    return {std::move(tip), "tip"};
  }

  const Plan* plan() const override { return in_base_ ? nullptr : &plan_; }

  const Level* end_round(const View& view) override {
    const Position& position = view.position;
    if (in_base_ ? position.size() < base_points_ : plan_.tips.size() < plan_.windows.size()) {
      return nullptr;
    }
    if (in_base_) {
      show_base_strips(position);
    } else {
      show_survivors(position);
    }
    in_base_ = false;
    level_.guaranteed = strips_needed(rules_, level_.strips.size);
    if (static_cast<int>(level_.strips.size) < rules_.k) plan_next_level(position);
    return &level_;
  }

 private:
  // The two cones in which a pair's tip must lie.
  struct Target {
    Roof left;
    Roof right;
    int depth;  // an estimate of how deep that is
  };

  void show_base_strips(const Position& position) {
    level_.frame = separating_frame(position.points(), position.columns(Frame{}));
    const Columns& columns = position.columns(level_.frame);
    level_.strips.size = base_size_;
    level_.strips.vertices.resize(position.size() / base_size_ * base_size_);
    for (Index r = 0; r < level_.strips.vertices.size(); ++r) {
      level_.strips.vertices[r] = columns.at(r);
    }
  }

  void plan_next_level(const Position& position) {
    const Columns& columns = position.columns(level_.frame);
    const Points points = position.points();
    plan_.frame = level_.frame;
    plan_.strips = level_.strips;
    plan_.strips.keep_first(level_.guaranteed);
    const std::size_t pairs = plan_.strips.count() / 2;
    plan_.tips.clear();
    plan_.tips.reserve(pairs);
    plan_.windows.resize(pairs);
    targets_.resize(pairs);
    for (std::size_t j = 0; j < pairs; ++j) {
      const Strip left = plan_.strips[2 * j];
      const Strip right = plan_.strips[2 * j + 1];
      // No point is inside the window, so the same two cones serve for all of its columns.
      const Index gap = widest_gap(columns, columns.rank(left.back()), columns.rank(right.front()));
      plan_.windows[j] = {columns.at(gap), columns.at(gap + 1)};
      Target& target = targets_[j];
      target.left = right_roof(points, columns, left, gap);
      target.right = left_roof(points, columns, right, gap + 1);
      const double middle = (columns.approx_across(gap) + columns.approx_across(gap + 1)) / 2;
      const double height = std::min(estimate_height(points, columns, target.left, middle),
                                     estimate_height(points, columns, target.right, middle));
      target.depth = std::isfinite(height) ? depth_below(height) : 0;
    }
  }

  Point next_tip(const Position& position) const {
    const Plan::Window window = plan_.windows[plan_.tips.size()];
    const Target& target = targets_[plan_.tips.size()];
    const Rational left = plan_.frame.across(position[window.left]);
    const Rational right = plan_.frame.across(position[window.right]);
    for (int extra = 0;; extra += 1 + extra / 4) {
      Point tip = deep_point(position.set(), plan_.frame, left, right, target.depth + extra);
      if (is_under(position.points(), target.left, tip) &&
          is_under(position.points(), target.right, tip)) {
        return tip;
      }
    }
  }

  void show_survivors(const Position& position) {
    const Columns& columns = position.columns(plan_.frame);
    const std::size_t size = plan_.strips.size + 1;
    level_.strips.size = size;
    level_.strips.vertices.clear();
    std::vector<Index> twin(size);
    const auto survives = [&] {
      twin.front() = columns.lowest_in_column(twin.front());
      twin.back() = columns.lowest_in_column(twin.back());
      return is_strip(position.points(), columns, twin);
    };
    for (std::size_t j = 0; j < plan_.tips.size(); ++j) {
      std::copy_n(plan_.strips[2 * j].begin(), size - 1, twin.begin());
      twin.back() = plan_.tips[j];
      if (!survives()) {
        twin.front() = plan_.tips[j];
        std::copy_n(plan_.strips[2 * j + 1].begin(), size - 1, twin.begin() + 1);
        if (!survives()) continue;
      }
      level_.strips.add(twin);
    }
  }

  Rules rules_;
  Random random_;
  std::size_t base_size_;
  std::size_t base_points_;
  bool in_base_ = true;
  Level level_;
  Plan plan_;
  std::vector<Target> targets_;
};

}  // namespace

Strategy strips_maker() {
  return {
      .name = "strips",
      .side = Side::maker,
      .summary = "builds parallel strips level by level (Theorem 3)",
      .builds_strips = true,
      .refusal = [](const Rules& rules, const Arguments&) -> std::string {
        if (std::ldexp(rules.t, 2 * (rules.k - 2)) <= max_base_strips) return "";
        return fmt::format("she would need {}·4^{} strips: lower k or t", rules.t, rules.k - 2);
      },
      .bound = proved_rounds,
      .bound_text = "(5·4^(k-2) - 2)·t/3 rounds",
      .make = [](const Rules& rules, const Arguments&,
                 Random random) { return std::make_unique<StripsMaker>(rules, random); },
  };
}

}  // namespace mblab::plane
