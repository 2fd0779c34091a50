#include "plane/referee.hpp"

#include <fmt/format.h>

#include "plane/start.hpp"

namespace mblab::plane {
namespace {

// A claim game of a proved strategy lasts to its last round; a hole comes early.
std::size_t expected_points(const Rules& rules) {
  if (rules.ending == Ending::first_hole) return 32;
  return Rules::points_after(rules.max_rounds);
}

class Referee {
 public:
  Referee(const Rules& rules, Player& maker, Player& breaker, bool keep_notes)
      : rules_(rules), maker_(maker), breaker_(breaker), keep_notes_(keep_notes) {
    if (rules.ending == Ending::first_hole) game_.largest_hole = 0;
    game_.levels.reserve(rules.k);
    if (rules.start) set_up(*rules.start);
  }

  Game play() {
    try {
      while (!over_ && game_.rounds < rules_.max_rounds) play_round();
      if (!over_) game_.reason = Reason::max_rounds;
    } catch (const std::bad_alloc&) {
      throw;  // the machine's fault, not a player's
    } catch (const std::exception& error) {
      forfeit(Reason::crash, error.what());
    }
    return std::move(game_);
  }

 private:
  void set_up(const Start& start) {
    game_.position = start.position;
    for (const Point& p : start.position.points()) {
      game_.coordinate_bits = std::max({game_.coordinate_bits, p.x.bits(), p.y.bits()});
    }
    if (keep_notes_) game_.notes.resize(start.position.size());
    if (rules_.ending != Ending::first_hole) return;
    game_.largest_hole = std::ssize(start.largest_hole);
    for (int size = 3; size <= game_.largest_hole; ++size) game_.levels.push_back({size, 0});
    if (game_.largest_hole < rules_.k) return;
    // Any k vertices of a hole form a hole.
    game_.hole.assign(start.largest_hole.begin(), start.largest_hole.begin() + rules_.k);
    end(Outcome::maker);
  }

  void play_round() {
    view_.round = ++game_.rounds;
    take_turn(Side::maker, maker_);
    view_.plan = maker_.plan();
    const std::int64_t breaker_points =
        Rules::breaker_points_after(game_.rounds) - Rules::breaker_points_after(game_.rounds - 1);
    for (std::int64_t i = 0; i < breaker_points && !over_; ++i) take_turn(Side::breaker, breaker_);
    if (over_) return;
    acting_ = Side::maker;
    if (const Level* level = maker_.end_round(view_)) judge(*level);
  }

  void take_turn(Side side, Player& player) {
    game_.ended_by = acting_ = side;
    Move move = player.move(view_);
    const int bits = std::max(move.point.x.bits(), move.point.y.bits());
    if (const auto conflict = game_.position.add(std::move(move.point), side)) [[unlikely]] {
      reject(move.point, *conflict);  // NOLINT(bugprone-use-after-move): a refused point stays
      return;
    }
    game_.coordinate_bits = std::max(game_.coordinate_bits, bits);
    if (keep_notes_) game_.notes.emplace_back(move.note);
    if (rules_.ending == Ending::first_hole) look_for_new_hole();
  }

  // A new hole has the new point as a vertex, and without that vertex it was a hole before. So the
  // record grows by at most one a move, and only one size has to be tried.
  void look_for_new_hole() {
    thread_local Fan fan;
    const Position& position = game_.position;
    const int size = std::max(static_cast<int>(game_.largest_hole) + 1, 3);
    if (position.size() < static_cast<Index>(size)) return;
    fan.build_around(position.points(), position.size() - 1);
    Hole hole = fan.find_hole(size);
    if (hole.empty()) return;
    game_.largest_hole = size;
    game_.levels.push_back({size, game_.rounds});
    if (size == rules_.k) {
      game_.hole = std::move(hole);
      end(Outcome::maker);
    }
  }

  void judge(const Level& level) {
    if (std::string fault = fault_in(level); !fault.empty()) {
      forfeit(Reason::wrong_claim, std::move(fault));
      return;
    }
    const auto size = static_cast<std::int64_t>(level.strips.size);
    const auto count = static_cast<std::int64_t>(level.strips.count());
    last_level_ = size;
    if (rules_.ending != Ending::claim) return;
    game_.levels.push_back({size, game_.rounds, count, level.guaranteed});
    game_.strips = count;
    if (size == rules_.k && count >= rules_.t) {
      game_.claim = level;
      game_.claim.strips.keep_first(rules_.t);
      end(Outcome::maker);
    }
  }

  std::string fault_in(const Level& level) const {
    const Strips& strips = level.strips;
    const auto size = static_cast<std::int64_t>(strips.size);
    if (size <= last_level_ || size > rules_.k || strips.vertices.size() % strips.size != 0) {
      return fmt::format("after level {}, she showed {} vertices as strips of size {}", last_level_,
                         strips.vertices.size(), size);
    }
    const auto count = static_cast<std::int64_t>(strips.count());
    const std::int64_t owed = std::max(level.guaranteed, size == rules_.k ? rules_.t : 0);
    if (count < owed || level.guaranteed < 0) {
      return fmt::format("she showed {} strips of size {}, and owed {}", count, size, owed);
    }
    const Position& position = game_.position;
    const auto faulty =
        first_faulty_strip(position.points(), position.columns(level.frame), strips);
    if (!faulty) return "";
    return fmt::format("number {} of her {}-strips is no strip, or overlaps the one before it",
                       *faulty, size);
  }

  void reject(const Point& p, Conflict conflict) {
    game_.rejected = p;
    if (conflict.is_repeat()) {
      forfeit(Reason::repeated_point, fmt::format("the point repeats move {}", conflict.first));
    } else {
      forfeit(Reason::collinear_point, fmt::format("the point is collinear with moves {} and {}",
                                                   conflict.first, conflict.second));
    }
  }

  void forfeit(Reason reason, std::string detail) {
    game_.reason = reason;
    game_.detail = std::move(detail);
    game_.ended_by = acting_;
    end(acting_ == Side::maker ? Outcome::maker_forfeit : Outcome::breaker_forfeit);
  }

  void end(Outcome outcome) {
    game_.outcome = outcome;
    over_ = true;
  }

  const Rules& rules_;
  Player& maker_;
  Player& breaker_;
  bool keep_notes_;
  Game game_{Position(expected_points(rules_))};
  View view_{game_.position};
  Side acting_ = Side::maker;
  std::int64_t last_level_ = 0;
  bool over_ = false;
};

}  // namespace

Game play_game(const Rules& rules, Player& maker, Player& breaker, bool keep_notes) {
  return Referee(rules, maker, breaker, keep_notes).play();
}

}  // namespace mblab::plane
