#include "plane/family.hpp"

#include <fmt/format.h>

#include "plane/setup.hpp"
#include "plane/start.hpp"
#include "plane/transcript.hpp"

namespace mblab::plane {
namespace {

constexpr int nobody = 2;  // the third label of `ended_by`

class PlaneCell final : public Cell {
 public:
  explicit PlaneCell(Setup setup) : setup_(std::move(setup)), key_(digest(setup_.record.key)) {
    record = setup_.record;
    estimate_cost();
  }

  void play(std::uint64_t seed, std::int64_t index, Block& block,
            std::string* transcript) const override {
    const auto make = [&](const Contestant& contestant) {
      const Strategy& strategy = *contestant.strategy;
      const Random random{seed, key_, static_cast<std::uint64_t>(index),
                          static_cast<std::uint64_t>(strategy.side)};
      return strategy.make(setup_.rules, contestant.arguments, random);
    };
    const Game game =
        play_game(setup_.rules, *make(setup_.maker), *make(setup_.breaker), transcript != nullptr);

    const std::int64_t row = block.games.rows();
    for (const LevelRecord& level : game.levels) {
      block.levels.add({row, level.level, level.round, level.strips, level.guaranteed});
    }
    block.games.add({static_cast<int>(game.outcome), static_cast<int>(game.reason),
                     game.ended_by ? static_cast<int>(*game.ended_by) : nobody, game.rounds,
                     game.strips, game.largest_hole, game.position.size(), game.coordinate_bits});
    if (transcript != nullptr) *transcript = transcript_of(setup_.rules, game, record, seed, index);
  }

  std::string failure(Row game) const override {
    const auto outcome = static_cast<Outcome>(game[Common::outcome]);
    if (outcome == Outcome::maker_forfeit || outcome == Outcome::breaker_forfeit) {
      const Contestant& loser = outcome == Outcome::maker_forfeit ? setup_.maker : setup_.breaker;
      return fmt::format("{} '{}' forfeited ({}), which is a bug in that strategy",
                         name_of(loser.strategy->side), loser.arguments.normalised(),
                         reason_labels().at(game[Common::reason]));
    }
    if (outcome != Outcome::maker && setup_.bound != empty &&
        game[Common::rounds] >= setup_.bound) {
      return fmt::format("Maker had not won by round {}, her proved bound", setup_.bound);
    }
    return "";
  }

 private:
  void estimate_cost() {
    const Rules& rules = setup_.rules;
    auto points = static_cast<double>(Rules::points_after(rules.max_rounds));
    double per_point = setup_.maker.strategy->nanoseconds_per_point +
                       setup_.breaker.strategy->nanoseconds_per_point;
    // The O(n) strategies are also those whose coordinates outgrow doubles.
    const double bytes_per_point = per_point > 0 ? 600 : 130;
    if (rules.ending == Ending::first_hole) {
      // Observed: 7-holes come at about 12 random points, and each size takes 2.5 times as many.
      double typical = 12;
      for (int size = 7; size < rules.k; ++size) typical *= 2.5;
      points = std::min(points, typical);
      per_point += 100;
    }
    if (rules.start) {
      points += rules.start->position.size();
      per_point += 20;  // the check for general position
    }
    nanoseconds = 1000 + points * (100 + per_point * points / 2);
    bytes = points * (rules.ending == Ending::first_hole ? 2000 : bytes_per_point);
  }

  Setup setup_;
  std::uint64_t key_;
};

}  // namespace

std::vector<SettingInfo> PlaneFamily::settings() const { return known_settings(); }

std::vector<StrategyInfo> PlaneFamily::strategies() const {
  std::vector<StrategyInfo> infos;
  infos.reserve(registry_.size());
  for (const Strategy& s : registry_) {
    infos.push_back({s.name, name_of(s.side), s.version, s.summary, s.parameters, s.bound_text});
  }
  return infos;
}

Schema PlaneFamily::schema() const {
  return {.family = "plane",
          .games = {{"outcome", 1, outcome_labels()},
                    {"reason", 1, reason_labels()},
                    {"ended_by", 1, {name_of(Side::maker), name_of(Side::breaker), ""}},
                    {"rounds"},
                    {"strips"},
                    {"largest_hole"},
                    {"points"},
                    {"coordinate_bits"}},
          .levels = {{"row"}, {"level"}, {"round"}, {"strips"}, {"guaranteed"}},
          .exported = {"cell",   "game",           "k",          "t",     "bias",   "until",
                       "maker",  "breaker",        "max_rounds", "start", "index",  "outcome",
                       "reason", "ended_by",       "rounds",     "bound", "strips", "largest_hole",
                       "points", "coordinate_bits"}};
}

std::unique_ptr<Cell> PlaneFamily::make_cell(const Settings& settings) const {
  return std::make_unique<PlaneCell>(read_setup(settings, registry_, starts_));
}

}  // namespace mblab::plane
