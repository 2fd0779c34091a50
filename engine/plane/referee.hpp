// Plays one game, trusting neither player: every move and every claim is checked exactly.
#pragma once

#include "game/result.hpp"
#include "plane/player.hpp"

namespace mblab::plane {

struct LevelRecord {
  std::int64_t level;
  std::int64_t round;
  std::int64_t strips = empty;
  std::int64_t guaranteed = empty;
};

// The size of Maker's largest hole changed to this at the end of this round.
struct Survivor {
  std::int64_t round;
  std::int64_t hole;
};

struct Play : GameResult {
  explicit Play(Position start) : position(std::move(start)) {}

  // Makes this a game that has not begun, and keeps the memory that a short game needs.
  void clear(std::size_t expected_points);

  Position position;

  std::int64_t strips = empty;
  std::int64_t largest_hole = empty;
  std::int64_t surviving_hole = empty;
  int coordinate_bits = 0;
  std::vector<LevelRecord> levels = {};
  std::vector<Survivor> survivors = {};

  // The witness of Maker's win is one of these.
  Hole hole = {};
  Level claim = {};
  std::optional<Index> apex = {};  // of the last strips that Maker showed

  std::optional<Point> rejected = {};   // the illegal move
  std::vector<std::string> notes = {};  // one for each move, if they were asked for
};

Play play_game(const Rules& rules, Player& maker, Player& breaker, bool keep_notes = false);

// The same for a caller who plays many games and wants only their figures. A hole that the referee
// finds is left out, and the new game takes the place and the memory of an earlier one.
void play_for_figures(const Rules& rules, Player& maker, Player& breaker, Play& game);

// A game that is over, or waits for a point of Breaker's. Copies of it can go on in different ways.
struct PausedGame {
  bool is_over() const { return breakers_points == 0; }

  Play game;
  std::int64_t breakers_points;  // those left in this round
  Hole survivor;
};

// Plays from the start, or on from a pause, until the game is over or Breaker is to move with at
// least `size` points on the board. The caller tells the players when the game has ended.
PausedGame play_until(Index size, const Rules& rules, Player& maker, Player& breaker,
                      std::optional<PausedGame> from = {});

}  // namespace mblab::plane
