#include "plane/protocol/plan_check.hpp"

#include <fmt/format.h>

#include "geometry/predicates.hpp"

namespace mblab::plane {
namespace {

std::string fault_in_windows(const Plan& plan, const Position& position) {
  const std::size_t group = plan.group_size;
  if (group < 2 || plan.windows.size() * group != plan.strips.count()) {
    return "it needs one window for each group, and at least two strips in a group";
  }
  for (std::size_t i = 0; i < plan.strips.count(); ++i) {
    const Plan::Window& window = plan.windows[i / group];
    const bool is_beside = window.right <= plan.frame.across(position[plan.strips[i].front()]) ||
                           window.left >= plan.frame.across(position[plan.strips[i].back()]);
    if (window.left >= window.right || !is_beside) {
      return fmt::format("window {} is empty, or meets a strip of its group", i / group);
    }
  }
  return "";
}

std::string fault_in_gaps(const Plan& plan, const Position& position) {
  const Strips& strips = plan.strips;
  for (const std::size_t gap : plan.strips_before) {
    if (gap == 0 || gap == strips.count()) continue;
    if (gap > strips.count() ||
        orientation(position[plan.frame.apex->centre], position[strips[gap - 1].back()],
                    position[strips[gap].front()]) >= 0) {
      return fmt::format("gap {} does not exist, or spans a half-turn or more", gap);
    }
  }
  return "";
}

}  // namespace

std::string fault_in_plan(const Plan& plan, const Position& position) {
  const Strips& strips = plan.strips;
  if (strips.count() == 0 || strips.vertices.size() % strips.size != 0) {
    return fmt::format("it has {} vertices as strips of size {}", strips.vertices.size(),
                       strips.size);
  }
  const auto& apex = plan.frame.apex;
  if (apex &&
      (std::max(apex->centre, apex->first) >= position.size() || apex->centre == apex->first)) {
    return "apex and first must be two points of the board";
  }
  if (const auto faulty =
          first_faulty_strip(position.points(), position.columns(plan.frame), strips)) {
    return fmt::format("number {} of its strips is no strip, or overlaps the one before it",
                       *faulty);
  }
  return apex ? fault_in_gaps(plan, position) : fault_in_windows(plan, position);
}

bool is_next_tip(const Plan& plan, const Position& position, const Point& p) {
  const std::size_t next = plan.tips.size();
  if (!plan.frame.apex) {
    const Rational column = plan.frame.across(p);
    return next < plan.windows.size() && plan.windows[next].left < column &&
           column < plan.windows[next].right;
  }
  if (next == plan.strips_before.size()) return false;
  const Point& apex = position[plan.frame.apex->centre];
  const std::size_t gap = plan.strips_before[next];
  return (gap == 0 || orientation(apex, position[plan.strips[gap - 1].back()], p) < 0) &&
         (gap == plan.strips.count() ||
          orientation(apex, p, position[plan.strips[gap].front()]) < 0);
}

}  // namespace mblab::plane
