// `stabber`: the Breaker for whom the pigeonhole count is tight. One point kills at most one
// candidate, and a group counts until all of its candidates are dead. So she wastes nothing: she
// kills whole groups, from the left, with one point under each strip.
#include "plane/placing.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

class Stabber final : public Player {
 public:
  explicit Stabber(Random random) : random_(random) {}

  Move move(const View& view) override {
    const Plan* plan = view.plan;
    if (plan != nullptr && plan->strips.size != size_) {
      size_ = plan->strips.size;
      killed_ = 0;
    }
    // However base points lie, they pair up into 2-strips: there is nothing to kill yet.
    if (plan == nullptr || killed_ * size_ >= plan->strips.vertices.size()) {
      return {point_in_box(view.position, random_)};
    }
    const Strip strip = plan->strips[killed_++];
    const Point& a = view.position[strip[0]];
    const Point& b = view.position[strip[1]];
    const Frame& frame = plan->frame;
    return {deep_point(view.position.set(), frame, frame.across(a), frame.across(b),
                       depth_below(std::min(a.y, b.y))),
            "stab"};
  }

 private:
  Random random_;
  std::size_t size_ = 0;  // of the strips under attack
  std::size_t killed_ = 0;
};

}  // namespace

Strategy stabber() {
  return {
      .name = "stabber",
      .side = Side::breaker,
      .summary = "kills Maker's strips group by group, so that only the guaranteed number survives",
      .make = [](const Rules&, const Arguments&,
                 Random random) { return std::make_unique<Stabber>(random); },
  };
}

}  // namespace mblab::plane
