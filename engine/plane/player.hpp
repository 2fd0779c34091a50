// What a strategy sees and what it returns. One object plays one game.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "geometry/strips.hpp"
#include "plane/position.hpp"

namespace mblab::plane {

// What a Maker who builds strips is doing in the current level. Every Breaker may read it.
struct Plan {
  // Maker will play a group's point strictly between these two columns.
  struct Window {
    Rational left;
    Rational right;
  };

  std::int64_t number = 0;  // counts the levels that Maker has begun
  Frame frame;
  Strips strips;                // the strips that Maker is extending by one vertex
  std::size_t group_size = 2;   // so many consecutive strips share one new point
  std::vector<Window> windows;  // one for each group; none round an apex
  std::vector<Index> tips;      // the new points played so far, in the order of the groups
  // Round an apex, for each tip that Maker will play: how many of the strips are to its left.
  std::vector<std::size_t> strips_before = {};
};

// The strips that Maker shows when a level is over.
struct Level {
  Frame frame;
  Strips strips;
  std::int64_t guaranteed = 0;  // how many Maker's strategy promised
};

struct View {
  const Position& position;
  const Plan* plan = nullptr;  // null while Maker has none
  std::int64_t round = 0;
  // Where the referee follows them: a largest hole of Maker's that survived Breaker's last turn.
  Hole survivor = {};
};

struct Move {
  Point point;
  std::string_view note = {};  // for pictures; it must last until the player's next call
  // Maker may claim a k-hole, counterclockwise, which must last as long. This point is the next
  // index.
  std::span<const Index> claim = {};
};

struct Play;

class Player {
 public:
  virtual ~Player() = default;

  // A point that repeats another, or is collinear with two, forfeits the game.
  virtual Move move(const View& view) = 0;

  // For Breaker in the one-round game, before each move: whether Breaker stops here.
  virtual bool is_done(const View& /*view*/) { return false; }

  // Called before the game is recorded. An InputError from any call means that there is no game.
  virtual void end_game(const Play& /*game*/) {}

  // Optional for a Maker: a copy that would play on just as this one will. Without one, a Breaker
  // who plays ahead must replay each line from the start.
  virtual std::unique_ptr<Player> clone() const { return nullptr; }

  // Makes this game's Maker afresh, with the same arguments and random stream, for these rules.
  using MakerSource = std::function<std::unique_ptr<Player>(const Rules&)>;
  // Called before the game, for a Breaker whose strategy `knows_maker`.
  virtual void meet(const MakerSource& /*maker*/) {}

  // The rest is for Makers who build strips.

  virtual const Plan* plan() const { return nullptr; }

  // Called after Breaker's last point of each round. The referee checks the strips returned: a
  // false one, or fewer than were guaranteed, forfeits the game. Showing t of size k is the claim.
  virtual const Level* end_round(const View& /*view*/) { return nullptr; }
};

}  // namespace mblab::plane
