#include "plane/exhaust/line.hpp"

namespace mblab::plane {
namespace {

// The random stream that this side has in the ordinary game `trunk`.
Random trunk_stream(const Setup& setup, std::uint64_t seed, Side side) {
  const Branching& branching = *setup.branching;
  return Random{seed, branching.trunk_key, static_cast<std::uint64_t>(branching.trunk),
                static_cast<std::uint64_t>(side)};
}

std::unique_ptr<Player> trunk_player(const Setup& setup, std::uint64_t seed, Side side) {
  return setup.player(setup.contestant(side), trunk_stream(setup, seed, side),
                      trunk_stream(setup, seed, Side::maker));
}

// The side that branches. Its own strategy opens, the chosen points follow, and the finisher plays
// the rest. The finisher is a new player, since the opener's plans know nothing of the chosen
// points.
class Relay final : public Player {
 public:
  Relay(const Setup& setup, std::uint64_t seed, const Choice& choose)
      : setup_(setup), branching_(*setup.branching), seed_(seed), choose_(choose) {}

  Move move(const View& view) override {
    if (Player* player = player_for(view)) return player->move(view);
    std::optional<Point> point = choose_(view);
    if (!point) throw Forfeit(Reason::none, "");
    ++chosen_;
    return {std::move(*point), "branch"};
  }

  bool is_done(const View& view) override {
    Player* player = player_for(view);
    return player != nullptr && player->is_done(view);
  }

  void end_game(const Play& game) override {
    if (current_ != nullptr) current_->end_game(game);
  }

  const Plan* plan() const override {
    const Plan* plan = current_ != nullptr ? current_->plan() : nullptr;
    if (plan == nullptr) return nullptr;
    if (current_ == opener_.get()) openers_plans_ = plan->number;
    if (current_ == opener_.get() || openers_plans_ == 0) return plan;
    // Breakers tell plans apart by their numbers.
    renumbered_ = *plan;
    renumbered_.number += openers_plans_;
    return &renumbered_;
  }

  const Level* end_round(const View& view) override {
    return current_ != nullptr ? current_->end_round(view) : nullptr;
  }

 private:
  // Null if the next point is a chosen one.
  Player* player_for(const View& view) {
    if (view.position.size() < branching_.after) {
      if (!opener_) opener_ = trunk_player(setup_, seed_, branching_.side);
      return current_ = opener_.get();
    }
    if (chosen_ < branching_.depth) {
      // This frees an outside player's process for another game.
      if (current_ != nullptr && setup_.has_outside_player())
        current_->end_game(Play(view.position));
      return current_ = nullptr;
    }
    if (!finisher_) {
      // With the opener's stream, the finisher would aim at the same points again.
      const Random random{seed_, branching_.trunk_key, static_cast<std::uint64_t>(branching_.trunk),
                          digest("finisher")};
      finisher_ =
          setup_.player(branching_.finisher, random, trunk_stream(setup_, seed_, Side::maker));
    }
    return current_ = finisher_.get();
  }

  const Setup& setup_;
  const Branching& branching_;
  std::uint64_t seed_;
  const Choice& choose_;
  std::int64_t chosen_ = 0;
  std::unique_ptr<Player> opener_;
  std::unique_ptr<Player> finisher_;
  Player* current_ = nullptr;
  mutable std::int64_t openers_plans_ = 0;
  mutable Plan renumbered_;
};

}  // namespace

Play play_line(const Setup& setup, std::uint64_t seed, const Choice& choose, bool keep_notes) {
  Relay relay(setup, seed, choose);
  if (setup.branching->side == Side::maker) {
    return play_game(setup.rules, relay, *trunk_player(setup, seed, Side::breaker), keep_notes);
  }
  return play_game(setup.rules, *trunk_player(setup, seed, Side::maker), relay, keep_notes);
}

}  // namespace mblab::plane
