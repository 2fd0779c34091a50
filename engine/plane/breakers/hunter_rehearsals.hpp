// Plays lines of a game ahead of the real one, with the real referee and the actual Maker.
#pragma once

#include "plane/player_copy.hpp"
#include "plane/referee.hpp"

namespace mblab::plane {

struct Rehearsal {
  Points points() const { return paused.game.position.points(); }

  PausedGame paused;
  PlayerCopy maker;  // empty if Maker cannot be cloned
};

class Rehearsals {
 public:
  // The rules must outlive this object and its rehearsals.
  Rehearsals(const Rules& rules, Player::MakerSource maker)
      : rules_(rules), make_maker_(std::move(maker)) {}

  // Plays from the start, and pauses once Breaker has repeated the points of `opening`, which lists
  // both players'.
  Rehearsal replay(Points opening) const;
  // The same, but then `breaker` plays to the end. Call it within `outside::undisturbed`.
  Rehearsal play_out(Points opening, Player& breaker) const;
  // Plays this point of Breaker's, and pauses before the next.
  Rehearsal after(const Rehearsal& line, const Point& point) const;

 private:
  Rehearsal from_start(Index pause, Player& breaker) const;

  const Rules& rules_;
  Player::MakerSource make_maker_;
};

}  // namespace mblab::plane
