#include "plane/makers/climber.hpp"

#include "geometry/predicates.hpp"
#include "plane/extending.hpp"
#include "plane/standing.hpp"
#include "plane/wedge.hpp"

namespace mblab::plane {

Climber::Climber(const Rules& rules, Step::Kind kind, bool is_thrifty, Random random)
    : rules_(rules), random_(random), kind_(kind), is_thrifty_(is_thrifty), stairs_(rules, kind) {}

Move Climber::move(const View& view) {
  const Position& position = view.position;
  if (phase_ == Phase::finish) {
    Hole hole(level_.strips[0].rbegin(), level_.strips[0].rend());
    hole.push_back(level_.frame.apex->centre);
    return finish(position, std::move(hole));
  }
  if (phase_ == Phase::step) {
    Point tip = next_tip(position);
    plan_.tips.push_back(position.size());
    return {std::move(tip), "tip"};
  }
  // If the origin stays the apex, points near it have short coordinates.
  return {position.size() == 0 ? Point() : point_in_box(position, random_), "base"};
}

std::int64_t Climber::rounds_to_climb() const {
  std::int64_t rounds = 1;
  for (const Step& each : stairs_.steps) rounds += each.tips;
  return rounds;
}

Move Climber::finish(const Position& position, Hole hole) {
  Point last = point_extending(position, hole, random_);
  claim_ = std::move(hole);
  claim_.push_back(position.size());
  return {std::move(last), "finish", claim_};
}

const Level* Climber::end_round(const View& view) {
  const Position& position = view.position;
  if (phase_ == Phase::base) {
    if (position.usable_points() < stairs_.base_points || view.round < least_base_rounds_)
      return nullptr;
    show_base(position);
    step_ = 0;
  } else {
    if (plan_.tips.size() < next_count_) return nullptr;
    show_survivors(position);
    const std::int64_t lacking = step().needed - static_cast<std::int64_t>(level_.strips.count());
    if (lacking > 0 && plan_.tips.size() < sites_.size()) {
      next_count_ = std::min(sites_.size(), plan_.tips.size() + (lacking + 1) / 2);
      return nullptr;
    }
    level_.guaranteed = stairs_.is_proved ? step().needed : 0;
    ++step_;
  }
  const bool is_at_top = step_ == stairs_.steps.size();
  if (is_at_top && ends_with_hole(rules_) && level_.strips.count() > 0) {
    phase_ = Phase::finish;
  } else if (!is_at_top && plan_step()) {
    phase_ = Phase::step;
  } else {  // only without a proof: Maker starts again
    phase_ = Phase::base;
    stairs_ = Stairs(rules_, kind_, view.round);
  }
  return &level_;
}

// The lowest point is on the hull, so the others are within a half-turn round it.
void Climber::show_base(const Position& position) {
  std::optional<Index> apex;
  for (Index i = 0; i < position.size(); ++i) {
    const auto height = [&position](Index j) { return std::tie(position[j].y, position[j].x); };
    if (position.is_usable(i) && (!apex || height(i) < height(*apex))) apex = i;
  }
  std::optional<Index> first;
  for (Index i = 0; i < position.size(); ++i) {
    if (!position.is_usable(i) || i == apex) continue;
    if (!first || orientation(position[*apex], position[*first], position[i]) > 0) first = i;
  }
  level_ = {
      {0, Frame::Apex{apex.value(), first.value()}}, {stairs_.base_size, {}}, stairs_.base_strips};

  const Columns& columns = position.columns(level_.frame);
  std::vector<Index> row;
  for (Index r = 0; r + 1 < columns.size(); ++r) {
    if (position.is_usable(columns.at(r))) row.push_back(columns.at(r));
  }
  last_base_point_ = row.back();
  const std::size_t margin = stairs_.margin;
  for (std::size_t i = margin; i + stairs_.base_size + margin <= row.size(); ++i) {
    level_.strips.add(Strip(row).subspan(i, stairs_.base_size));
  }
}

bool Climber::plan_step() {
  const Strips& row = level_.strips;
  const auto run = static_cast<std::size_t>(step().run);
  const bool is_twins = step().kind == Step::twins;
  std::int64_t tips = step().tips;
  while (tips > 0 && step().strips_for(tips) > row.count()) --tips;
  if (tips < (is_twins ? 1 : 2)) return false;

  plan_ = {plan_.number + 1, level_.frame, {row.size, {}}, is_twins ? 2 * run : run, {}, {}};
  sites_.clear();
  std::size_t next = 0;
  const auto take_run = [&] {
    for (std::size_t i = 0; i < run; ++i) plan_.strips.add(row[next++]);
    return plan_.strips.count() / run - 1;
  };
  for (std::int64_t j = 0; j < tips; ++j) {
    Site site{{}, {}, level_.frame.apex->first, last_base_point_};
    if (is_twins || j > 0) {
      site.left_run = is_twins ? take_run() : sites_.back().right_run;
      site.left = plan_.strips.vertices.back();
    }
    plan_.strips_before.push_back(plan_.strips.count());
    if (is_twins || j + 1 < tips) {
      if (site.left_run) next += step().given_up();
      site.right = row[next].front();
      site.right_run = take_run();
    }
    sites_.push_back(site);
  }
  next_count_ = is_thrifty_ ? 1 : sites_.size();
  return true;
}

// A tip goes under the line of each strip's last edge. With two colours the tip must itself be the
// new vertex, so it also goes under the points that stood beside the strip when they were last
// sorted.
Point Climber::next_tip(const Position& position) {
  const Site& site = sites_[plan_.tips.size()];
  const Points points = position.points();
  const Columns& columns = position.last_columns(plan_.frame);
  const bool two_colours = rules_.has_two_colours();
  const std::size_t run = step().run;
  roofs_.clear();
  if (site.right_run) {
    for (std::size_t i = 0; i < 2 * run; ++i)
      prefetch_ahead(points, columns, plan_.strips, *site.right_run * run + i);
  }
  for (std::size_t i = 0; i < run; ++i) {
    if (site.left_run) {
      const Strip strip = plan_.strips[*site.left_run * run + i];
      roofs_.push_back(
          right_roof(points, columns, strip, two_colours ? columns.rank(site.right) - 1 : 0));
    }
    if (site.right_run) {
      const Strip strip = plan_.strips[*site.right_run * run + i];
      roofs_.push_back(left_roof(points, columns, strip,
                                 two_colours ? columns.rank(site.left) + 1 : columns.size()));
    }
  }
  // For a strip of one point, the last edge is the one from the previous tip.
  if (step().kind == Step::arches && step().size == 1 && site.left_run) {
    roofs_.push_back({plan_.tips.back(), site.left});
  }
  const Region is_deep = [this, &points](const Point& p) {
    return std::ranges::all_of(roofs_, [&](Roof roof) { return is_under(points, roof, p); });
  };
  return point_in_wedge(position.set(), points[plan_.frame.apex->centre], points[site.left],
                        points[site.right], is_deep, random_);
}

void Climber::show_survivors(const Position& position) {
  level_.strips = {step().new_size(), {}};
  const std::vector<Index>& tips = plan_.tips;
  for (std::size_t j = 0; j < tips.size(); ++j) {
    if (step().kind == Step::twins) {
      add_survivor(position, 2 * j, {}, tips[j]);
      add_survivor(position, 2 * j + 1, tips[j], {});
    } else if (j > 0) {
      add_survivor(position, j - 1, tips[j - 1], tips[j]);
    }
  }
}

// Any strip of the run that was not stabbed will do. Its new vertex is the first point that its
// cone meets on the way to the tip: the tip, or a point that Breaker put in between.
void Climber::add_survivor(const Position& position, std::size_t run, std::optional<Index> left_tip,
                           std::optional<Index> right_tip) {
  const Points points = position.points();
  const Columns& columns = position.columns(plan_.frame);
  const std::size_t length = step().run;
  for (std::size_t i = run * length; i < (run + 1) * length; ++i) {
    prefetch_ahead(points, columns, plan_.strips, i);
    const Strip strip = plan_.strips[i];
    if (!is_strip(points, columns, strip)) continue;
    longer_.clear();
    if (left_tip)
      longer_.push_back(left_roof(points, columns, strip, columns.rank(*left_tip)).left);
    longer_.insert(longer_.end(), strip.begin(), strip.end());
    if (right_tip)
      longer_.push_back(right_roof(points, columns, strip, columns.rank(*right_tip)).right);
    if (!position.is_usable(longer_.front()) || !position.is_usable(longer_.back())) continue;
    return level_.strips.add(longer_);
  }
}

Strategy climbing_strategy(Step::Kind kind) {
  return {.name = "",
          .side = Side::maker,
          .summary = "",
          .builds_strips = true,
          .variants = {Variant::monochromatic, Variant::bichromatic},
          .refusal = [kind](const Rules& rules, const Arguments&) -> std::string {
            if (ends_with_hole(rules) && rules.k < 3) return "its goal is a hole: raise k to 3";
            if (Stairs(rules, kind).rounds < too_many) return "";
            return "it would need more than 2^60 strips: lower k or t or the bias";
          },
          .bound =
              [kind](const Rules& rules, const Arguments&) {
                const Stairs stairs(rules, kind);
                return stairs.is_proved ? stairs.rounds : empty;
              },
          .make =
              [kind](const Rules& rules, const Arguments&, Random random) {
                return std::make_unique<Climber>(rules, kind, false, random);
              }};
}

Strategy twins() {
  Strategy strategy = climbing_strategy(Step::twins);
  strategy.name = "twins";
  strategy.summary = "builds strips round an apex, and keeps both twins of each tip";
  strategy.bound_text = with_own_proof(
      "3^(k-4) + 2 rounds at 1:1; the base is 2s+1 at 1:s, and 3/(2-s) with two colours");
  return strategy;
}

Strategy arches() {
  Strategy strategy = climbing_strategy(Step::arches);
  strategy.name = "arches";
  strategy.summary = "builds strips round an apex, and extends both ends at once";
  strategy.variants = {Variant::monochromatic};
  strategy.bound_text = with_own_proof(
      "7, 18, 77, 424 rounds for k = 6, 8, 10, 12 at 1:1; the base is √6 there, and √(4s+2) at "
      "1:s");
  return strategy;
}

}  // namespace mblab::plane
