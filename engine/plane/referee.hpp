// Plays one game, trusting neither player: every move and every claim is checked exactly.
#pragma once

#include <stdexcept>
#include <string>

#include "core/records.hpp"
#include "geometry/fan.hpp"
#include "plane/player.hpp"

namespace mblab::plane {

// Why a game is unfinished or forfeited. Result files store these numbers: add at the end only.
enum class Reason : std::uint8_t {
  none,
  max_rounds,
  repeated_point,
  collinear_point,
  wrong_claim,
  crash,
  max_bits,
  max_points,
  timeout,
  bad_answer,
  long_answer
};

inline std::vector<std::string> reason_labels() {
  return {"",         "max_rounds", "repeated point", "collinear point", "wrong claim", "crash",
          "max_bits", "max_points", "timeout",        "bad answer",      "long answer"};
}

// A player may throw this. Any other exception of hers is a crash.
class Forfeit : public std::runtime_error {
 public:
  Forfeit(Reason why, const std::string& detail) : runtime_error(detail), reason(why) {}

  Reason reason;
};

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

struct Game {
  Position position;

  Outcome outcome = Outcome::unfinished;
  Reason reason = Reason::none;
  std::optional<Side> ended_by = {};  // nobody, if the start position settled the game
  std::int64_t rounds = 0;
  std::int64_t strips = empty;
  std::int64_t largest_hole = empty;
  std::int64_t surviving_hole = empty;
  int coordinate_bits = 0;
  std::vector<LevelRecord> levels = {};
  std::vector<Survivor> survivors = {};

  // The witness of Maker's win is one of these.
  Hole hole = {};
  Level claim = {};
  std::optional<Index> apex = {};  // of the last strips that she showed

  std::string detail = {};              // of a forfeit
  std::optional<Point> rejected = {};   // the illegal move
  std::vector<std::string> notes = {};  // one for each move, if they were asked for
};

Game play_game(const Rules& rules, Player& maker, Player& breaker, bool keep_notes = false);

}  // namespace mblab::plane
