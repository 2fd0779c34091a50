// A Maker who builds strips round an apex, and lengthens them by the steps of `Stairs`.
// docs/methods/faster.md has the proofs.
#pragma once

#include "plane/makers/cones.hpp"
#include "plane/makers/stairs.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {

class Climber : public Player {
 public:
  // A thrifty Maker leaves a step as soon as enough longer strips stand.
  Climber(const Rules& rules, Step::Kind kind, bool is_thrifty, Random random);

  std::unique_ptr<Player> clone() const override { return std::make_unique<Climber>(*this); }

  Move move(const View& view) override;
  const Plan* plan() const override { return phase_ == Phase::step ? &plan_ : nullptr; }
  const Level* end_round(const View& view) override;

 protected:
  // While Maker builds the base, any point will do.
  bool is_in_base() const { return phase_ == Phase::base; }
  // Counts the rounds that Maker needs after the base.
  std::int64_t rounds_to_climb() const;
  // Adds the last vertex to a hole that lacks just one, and claims the result.
  Move finish(const Position& position, Hole hole);

  Rules rules_;
  Random random_;
  std::int64_t least_base_rounds_ = 0;

 private:
  enum class Phase : std::uint8_t { base, step, finish };

  // The site of a tip: the runs on either side, and the two points that it goes between.
  struct Site {
    std::optional<std::size_t> left_run;
    std::optional<std::size_t> right_run;
    Index left;
    Index right;
  };

  const Step& step() const { return stairs_.steps[step_]; }
  void show_base(const Position& position);
  // Returns false if too few strips are left for even one tip.
  bool plan_step();
  Point next_tip(const Position& position);
  void show_survivors(const Position& position);
  void add_survivor(const Position& position, std::size_t run, std::optional<Index> left_tip,
                    std::optional<Index> right_tip);

  Step::Kind kind_;
  bool is_thrifty_;
  Stairs stairs_;
  Phase phase_ = Phase::base;
  std::size_t step_ = 0;
  Index last_base_point_ = 0;  // in the frame's order
  Level level_;
  Plan plan_;
  std::vector<Site> sites_;
  std::size_t next_count_ = 0;  // the survivors are next counted after this many tips
  std::vector<Roof> roofs_;
  std::vector<Index> longer_;
  Hole claim_;
};

// Returns the strategy of a Maker who climbs these stairs. The caller fills in its name and texts.
Strategy climbing_strategy(Step::Kind kind);

}  // namespace mblab::plane
