#include "plane/breakers/hunter_rehearsals.hpp"

#include "game/outside/attempts.hpp"

namespace mblab::plane {
namespace {

// A Breaker who repeats the points of an opening, and then asks `next` for each further one.
class Repeater final : public Player {
 public:
  using Next = std::function<Move(const View&)>;

  Repeater(Points opening, Next next) : opening_(opening), next_(std::move(next)) {}

  Move move(const View& view) override {
    const Index size = view.position.size();
    return size < opening_.size() ? Move{opening_[size]} : next_(view);
  }

 private:
  Points opening_;
  Next next_;
};

}  // namespace

Rehearsal Rehearsals::replay(Points opening) const {
  Repeater repeater(opening, nullptr);
  return outside::undisturbed([&] { return from_start(opening.size(), repeater); });
}

Rehearsal Rehearsals::play_out(Points opening, Player& breaker) const {
  Repeater repeater(opening, [&breaker](const View& view) { return breaker.move(view); });
  return from_start(std::numeric_limits<Index>::max(), repeater);
}

Rehearsal Rehearsals::after(const Rehearsal& line, const Point& point) const {
  Repeater repeater(line.points(), [&point](const View&) { return Move{point}; });
  const auto pause = static_cast<Index>(line.points().size() + 1);
  PlayerCopy maker = line.maker;
  if (!maker) return outside::undisturbed([&] { return from_start(pause, repeater); });
  PausedGame paused = play_until(pause, rules_, *maker, repeater, line.paused);
  return {std::move(paused), std::move(maker)};
}

Rehearsal Rehearsals::from_start(Index pause, Player& breaker) const {
  const PlayerCopy maker = make_maker_(rules_);
  Rehearsal line{play_until(pause, rules_, *maker, breaker), maker};
  maker->end_game(line.paused.game);  // This frees an outside Maker's process for the next line.
  return line;
}

}  // namespace mblab::plane
