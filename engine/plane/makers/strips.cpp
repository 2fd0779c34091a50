// `strips`: Maker's strategy of Theorems 3, 4 and 5.
//
// Any points give short strips for free: that is the base. Each level then makes strips one vertex
// longer. Maker cuts them into groups and plays one point far below each group, its tip, which
// extends every strip of the group. Breaker must stab them all, and has too few points to do that
// to every group. ladder.cpp has the counts.
//
// - A pair has its tip in between, and its two candidates are twins (Theorems 3 and 5).
// - A larger group has its tip on the left (Theorem 4).
//
// Three details keep a hostile Breaker from blocking her:
// - A tip's column is chosen only when it is played. Two Breaker points would close a fixed one.
// - Cones come from the points that stood when the level began, and candidates are judged only
//   when it ends. A point straight below a strip's end would otherwise close its cone.
// - If base points share a column, the frame is sheared until none do. Later, a point straight
//   below an end of a twin takes that end's place. With two colours it cannot, so the frame is
//   sheared again after every level, which moves the point to one side.
//
// Where no theorem applies, she plays on with what survives, and starts again if that is too
// little.
#include "plane/makers/cones.hpp"
#include "plane/makers/ladder.hpp"
#include "plane/placing.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

class StripsMaker final : public Player {
 public:
  StripsMaker(const Rules& rules, Random random) : rules_(rules), random_(random), ladder_(rules) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<StripsMaker>(*this); }

  Move move(const View& view) override {
    if (in_base_) return {point_in_box(view.position, random_), "base"};
    Point tip = next_tip(view.position);
    plan_.tips.push_back(view.position.size());
    prefetch_next_tip(view.position);
    return {std::move(tip), "tip"};
  }

  const Plan* plan() const override { return in_base_ ? nullptr : &plan_; }

  const Level* end_round(const View& view) override {
    const Position& position = view.position;
    if (in_base_) {
      if (position.usable_points() < ladder_.base_points()) return nullptr;
      show_base_strips(position);
    } else {
      if (plan_.tips.size() < plan_.windows.size()) return nullptr;
      show_survivors(position);
    }
    const std::size_t size = level_.strips.size;
    level_.guaranteed = ladder_.is_proved || in_base_ ? ladder_.needed[size] : 0;
    in_base_ = static_cast<int>(size) == rules_.k || level_.strips.count() < ladder_.group_size;
    if (in_base_) {
      ladder_ = Ladder(rules_, view.round);
    } else {
      plan_next_level(position);
    }
    return &level_;
  }

 private:
  const Columns& columns_without_ties(const Position& position) {
    level_.frame = separating_frame(position.points(), position.columns(level_.frame));
    return position.columns(level_.frame);
  }

  void show_base_strips(const Position& position) {
    const Columns& columns = columns_without_ties(position);
    Strips& strips = level_.strips;
    strips.size = ladder_.base_size;
    strips.vertices.clear();
    strips.vertices.reserve(position.usable_points());
    for (Index r = 0; r < columns.size(); ++r) {
      if (position.is_usable(columns.at(r))) strips.vertices.push_back(columns.at(r));
    }
    strips.keep_first(strips.count());
  }

  void plan_next_level(const Position& position) {
    const Columns& columns = position.columns(level_.frame);
    ++plan_.number;
    plan_.frame = level_.frame;
    plan_.group_size = ladder_.group_size;
    plan_.strips = level_.strips;
    plan_.strips.keep_first(ladder_.needed[plan_.strips.size]);
    const std::size_t groups = plan_.strips.count() / plan_.group_size;
    plan_.strips.keep_first(groups * plan_.group_size);
    plan_.tips.clear();
    plan_.tips.reserve(groups);
    plan_.windows.clear();
    plan_.windows.reserve(groups);
    roofs_.clear();
    roofs_.reserve(plan_.strips.count());
    depths_.clear();
    for (std::size_t j = 0; j < groups; ++j) plan_group(position.points(), columns, j);
  }

  // No point is inside a window, so the same cones serve for all of the window's columns.
  void plan_group(Points points, const Columns& columns, std::size_t j) {
    const std::size_t first = j * plan_.group_size;
    const std::size_t after_tip = plan_.group_size == 2 ? first + 1 : first;
    const Index end = columns.rank(plan_.strips[after_tip].front());
    Index right = end;
    if (after_tip > 0) {
      right = widest_gap(columns, columns.rank(plan_.strips[after_tip - 1].back()), end) + 1;
    }
    const Rational right_column = plan_.frame.across(points[columns.at(right)]);
    const Plan::Window& window = plan_.windows.emplace_back(Plan::Window{
        right == 0 ? right_column - 1 : plan_.frame.across(points[columns.at(right - 1)]),
        right_column});

    const double middle = (window.left.approx() + window.right.approx()) / 2;
    double height = 0;
    for (std::size_t i = first; i < first + plan_.group_size; ++i) {
      prefetch_ahead(points, columns, plan_.strips, i);
      roofs_.push_back(i < after_tip ? right_roof(points, columns, plan_.strips[i], right - 1)
                                     : left_roof(points, columns, plan_.strips[i], right));
      const double estimate = estimate_height(points, columns, roofs_.back(), middle);
      if (std::isfinite(estimate)) height = std::min(height, estimate);
    }
    depths_.push_back(depth_below(height));
  }

  // Whether no tip at this depth can be under the roof, wherever `deep_point` puts it.
  bool is_out_of_reach(Points points, Roof roof, const Plan::Window& window, int depth) const {
    const Rational quarter = scaled(window.right - window.left, -2);
    for (const Rational& column : {window.left + quarter, window.right - quarter}) {
      for (const int exponent : {depth, depth + 1}) {
        const Point corner = plan_.frame.at(column, -Rational::power_of_two(exponent));
        if (is_under(points, roof, corner)) return false;
      }
    }
    return true;
  }

  Point next_tip(const Position& position) const {
    const std::size_t j = plan_.tips.size();
    const Plan::Window& window = plan_.windows[j];
    const auto roofs = std::span(roofs_).subspan(j * plan_.group_size, plan_.group_size);
    for (int extra = 0;; extra += 1 + extra / 4) {
      // Off the parabola, each point tried costs a pass over the board.
      const auto rules_out = [&](Roof roof) {
        return is_out_of_reach(position.points(), roof, window, depths_[j] + extra);
      };
      if (extra > 0 && std::ranges::any_of(roofs, rules_out)) continue;
      Point tip =
          deep_point(position.set(), plan_.frame, window.left, window.right, depths_[j] + extra);
      if (std::ranges::all_of(roofs, [&](Roof r) { return is_under(position.points(), r, tip); })) {
        return tip;
      }
    }
  }

  // This only saves time, and changes no move.
  void prefetch_next_tip(const Position& position) const {
    const std::size_t j = plan_.tips.size();
    if (!position.set().is_large() || j == plan_.windows.size()) return;
    position.set().prefetch(dyadic_between(plan_.windows[j].left, plan_.windows[j].right, 0));
    for (const Roof roof : std::span(roofs_).subspan(j * plan_.group_size, plan_.group_size)) {
      __builtin_prefetch(&position[roof.left]);
      __builtin_prefetch(&position[roof.right]);
    }
  }

  void show_survivors(const Position& position) {
    const Columns& columns =
        rules_.has_two_colours() ? columns_without_ties(position) : position.columns(level_.frame);
    level_.strips.size = plan_.strips.size + 1;
    level_.strips.vertices.clear();
    std::vector<Index> longer(level_.strips.size);
    for (std::size_t j = 0; j < plan_.tips.size(); ++j) {
      for (std::size_t i = 0; i < plan_.group_size; ++i) {
        prefetch_ahead(position.points(), columns, plan_.strips, j * plan_.group_size + i);
      }
      if (plan_.group_size == 2 ? find_twin(position.points(), columns, j, longer)
                                : find_in_group(position.points(), columns, j, longer)) {
        level_.strips.add(longer);
      }
    }
  }

  bool find_twin(Points points, const Columns& columns, std::size_t j,
                 std::vector<Index>& twin) const {
    const auto survives = [&] {
      twin.front() = columns.lowest_in_column(twin.front());
      twin.back() = columns.lowest_in_column(twin.back());
      return is_strip(points, columns, twin);
    };
    std::ranges::copy(plan_.strips[2 * j], twin.begin());
    twin.back() = plan_.tips[j];
    if (survives()) return true;
    twin.front() = plan_.tips[j];
    std::ranges::copy(plan_.strips[2 * j + 1], twin.begin() + 1);
    return survives();
  }

  // Any strip that was not stabbed will do. Its new vertex is the first point that its cone meets,
  // among all from the tip's column on: the tip, or a point that Breaker put in its way.
  bool find_in_group(Points points, const Columns& columns, std::size_t j,
                     std::vector<Index>& longer) const {
    const Index from = columns.rank(columns.lowest_in_column(plan_.tips[j]));
    for (std::size_t i = 0; i < plan_.group_size; ++i) {
      const Strip strip = plan_.strips[j * plan_.group_size + i];
      if (!is_strip(points, columns, strip)) continue;
      longer.front() = left_roof(points, columns, strip, from).left;
      std::ranges::copy(strip, longer.begin() + 1);
      return true;
    }
    return false;
  }

  Rules rules_;
  Random random_;
  Ladder ladder_;
  bool in_base_ = true;
  Level level_;
  Plan plan_;
  std::vector<Roof> roofs_;  // the roof of each strip of the plan
  std::vector<int> depths_;  // for each group, an estimate of how deep its tip must be
};

std::string theorem(const Rules& rules, const Arguments& /*arguments*/) {
  if (!Ladder(rules).is_proved) return "";
  if (rules.has_two_colours()) return "Theorem 5";
  return rules.bias.numerator() <= rules.bias.denominator() ? "Theorem 3" : "Theorem 4";
}

}  // namespace

Strategy strips_maker() {
  return {
      .name = "strips",
      .side = Side::maker,
      .summary = "builds parallel strips level by level (Theorems 3, 4 and 5)",
      .builds_strips = true,
      .variants = {Variant::monochromatic, Variant::bichromatic},
      .refusal = [](const Rules& rules, const Arguments&) -> std::string {
        if (Ladder(rules).rounds < too_many) return "";
        return "it would need more than 2^60 strips: lower k or t or the bias, or choose another "
               "Maker";
      },
      .theorem = theorem,
      .bound =
          [](const Rules& rules, const Arguments&) {
            const Ladder ladder(rules);
            return ladder.is_proved ? ladder.rounds : empty;
          },
      .bound_text =
          "(5·4^(k-2) - 2)·t/3 rounds at 1:1; the base is 4⌈s⌉ at 1:s, and 4/(2-s) with "
          "two colours",
      .make = [](const Rules& rules, const Arguments&,
                 Random random) { return std::make_unique<StripsMaker>(rules, random); },
  };
}

}  // namespace mblab::plane
