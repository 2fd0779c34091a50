#include "plane/family.hpp"

#include <fmt/format.h>

#include "plane/settings.hpp"
#include "plane/start.hpp"
#include "plane/transcript.hpp"

namespace mblab::plane {
namespace {

constexpr int nobody = 2;  // the third label of `ended_by`

// Places in the schema below.
constexpr std::size_t surviving_hole_column = 8;
constexpr std::size_t failure_column = 9;
constexpr std::size_t expect_holds_column = 10;
constexpr std::size_t levels_table = 0;
constexpr std::size_t survivors_table = 1;

enum class Failure : std::uint8_t { none, forfeit, bound, hole_bound, expect };

bool is_outside_forfeit(Outcome outcome, const Setup& setup) {
  const Contestant& loser = outcome == Outcome::maker_forfeit ? setup.maker : setup.breaker;
  return is_forfeit(outcome) && loser.strategy->is_outside();
}

// For Maker, in the order by which the report picks a cell's worst game.
std::int64_t badness_of(const Game& game, Failure failure) {
  std::int64_t rank = 4;
  if (game.outcome == Outcome::breaker_forfeit) rank = 0;
  if (game.outcome == Outcome::maker) rank = 1;
  if (game.outcome == Outcome::unfinished) rank = game.reason == Reason::max_rounds ? 3 : 2;
  if (game.outcome == Outcome::maker_forfeit) rank = 5;
  if (failure != Failure::none) rank += 8;
  return (rank << 56) + (game.rounds << 28) + game.surviving_hole + 1;
}

Failure failure_of(const Game& game, const Setup& setup, std::optional<Truth> expected) {
  if (is_forfeit(game.outcome) && !is_outside_forfeit(game.outcome, setup)) return Failure::forfeit;
  if (game.reason == Reason::max_rounds && game.rounds == setup.bound) return Failure::bound;
  if (setup.hole_bound != empty && game.surviving_hole > setup.hole_bound) {
    return Failure::hole_bound;
  }
  if (expected == Truth::no) return Failure::expect;
  return Failure::none;
}

class PlaneCell final : public Cell {
 public:
  explicit PlaneCell(Setup setup) : setup_(std::move(setup)), key_(digest(setup_.record.key)) {
    record = setup_.record;
    has_outside_player = setup_.has_outside_player();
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
    const bool needs_text = transcript != nullptr || has_outside_player;
    const Game game =
        play_game(setup_.rules, *make(setup_.maker), *make(setup_.breaker), needs_text);

    const std::int64_t row = block.games.rows();
    for (const LevelRecord& level : game.levels) {
      block.details[levels_table].add(
          {row, level.level, level.round, level.strips, level.guaranteed});
    }
    for (const Survivor& survivor : game.survivors) {
      block.details[survivors_table].add({row, survivor.round, survivor.hole});
    }
    std::optional<Truth> expected;
    if (setup_.expectation) expected = setup_.expectation->decide(game);
    const Failure failure = failure_of(game, setup_, expected);
    block.games.add({static_cast<int>(game.outcome), static_cast<int>(game.reason),
                     game.ended_by ? static_cast<int>(*game.ended_by) : nobody, game.rounds,
                     game.strips, game.largest_hole, game.position.size(), game.coordinate_bits,
                     game.surviving_hole, static_cast<int>(failure),
                     expected ? 1 + static_cast<int>(*expected) : 0});
    if (!needs_text) return;
    std::string text = transcript_of(setup_.rules, game, record, seed, index);
    if (has_outside_player) {
      block.kept.push_back({index, badness_of(game, failure), is_forfeit(game.outcome),
                            failure != Failure::none, text});
    }
    if (transcript != nullptr) *transcript = std::move(text);
  }

  bool is_repeatable(Row game) const override {
    const auto reason = static_cast<Reason>(game[Common::reason]);
    const bool is_accident =
        has_outside_player && (reason == Reason::timeout || reason == Reason::crash);
    return !is_accident && setup_.maker.strategy->is_repeatable &&
           setup_.breaker.strategy->is_repeatable;
  }

  std::string failure(Row game) const override {
    switch (static_cast<Failure>(game[failure_column])) {
      case Failure::forfeit: {
        const bool by_maker = game[Common::outcome] == static_cast<int>(Outcome::maker_forfeit);
        const Contestant& loser = by_maker ? setup_.maker : setup_.breaker;
        return fmt::format("{} '{}' forfeited ({}), which is a bug in that strategy",
                           name_of(loser.strategy->side), loser.arguments.normalised(),
                           reason_labels().at(game[Common::reason]));
      }
      case Failure::bound:
        return fmt::format("Maker had not won by round {}, her proved bound", setup_.bound);
      case Failure::hole_bound:
        return fmt::format("a {}-hole survived Breaker's turn, and her proved bound is {}",
                           game[surviving_hole_column], setup_.hole_bound);
      case Failure::expect:
        return fmt::format("the expectation '{}' is false", record.text("expect"));
      default:
        return "";
    }
  }

  std::string_view doubt(Row game) const override {
    switch (static_cast<Reason>(game[Common::reason])) {
      case Reason::max_bits:
        return "stopped at max_bits, and show nothing about who wins";
      case Reason::max_points:
        return "stopped at the limit on points, and show nothing about who wins";
      default:
        if (game[expect_holds_column] != 1 + static_cast<int>(Truth::undecided)) return "";
        return "leave `expect` undecided: they ended too early, or the formula has no value";
    }
  }

 private:
  void estimate_cost() {
    const Rules& rules = setup_.rules;
    auto points =
        static_cast<double>(std::min<std::size_t>(rules.most_moves(), PointSet::max_size));
    double per_point = setup_.maker.strategy->nanoseconds_per_point +
                       setup_.breaker.strategy->nanoseconds_per_point;
    // The O(n) strategies are also those whose coordinates outgrow doubles.
    double bytes_per_point = per_point > 0 ? 600 : 130;
    if (rules.ending == Ending::first_hole) {
      // Observed: 7-holes come at about 12 random points, and each size takes about 1.7 times as
      // many. A game that looks for holes after every move does not live to see 100,000 points.
      double typical = rules.has_two_colours() ? 1000 : 12;
      for (int size = 7; size < rules.k; ++size) typical *= 1.7;
      points = std::min({points, setup_.hole_bound == empty ? typical : points, 1e5});
      per_point += 100;
      bytes_per_point = 2000;
    }
    if (rules.start) {
      points += rules.start->position.size();
      per_point += 20;  // the check for general position
    }
    nanoseconds = 1000 + points * (100 + per_point * points / 2);
    bytes = points * bytes_per_point;
    if (has_outside_player) {  // the protocol, and copies of the transcript
      nanoseconds += points * 30'000;
      bytes += points * 400;
    }
  }

  Setup setup_;
  std::uint64_t key_;
};

}  // namespace

void PlaneFamily::add(const std::vector<Strategy>& strategies) {
  for (const Strategy& strategy : strategies) {
    if (std::ranges::count(registry_, strategy.name, &Strategy::name) == 0) continue;
    throw InputError(
        fmt::format("there is a strategy '{}' already: choose another name", strategy.name));
  }
  registry_.insert(registry_.end(), strategies.begin(), strategies.end());
}

std::vector<SettingInfo> PlaneFamily::settings() const { return known_settings(); }

std::vector<StrategyInfo> PlaneFamily::strategies() const {
  std::vector<StrategyInfo> infos;
  infos.reserve(registry_.size());
  for (const Strategy& s : registry_) {
    infos.push_back({s.name, name_of(s.side), s.version, s.summary, s.game_names(), s.parameters,
                     s.bound_text, s.fingerprint});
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
                    {"coordinate_bits"},
                    {"surviving_hole"},
                    {"failure", 1, {"", "forfeit", "bound", "hole_bound", "expect"}},
                    {"expect_holds", 1, {"", "no", "undecided", "yes"}}},
          .details = {{"levels", {{"row"}, {"level"}, {"round"}, {"strips"}, {"guaranteed"}}},
                      {"survivors", {{"row"}, {"round"}, {"hole"}}}},
          .exported = {"cell",
                       "game",
                       "k",
                       "t",
                       "bias",
                       "until",
                       "maker",
                       "breaker",
                       "n",
                       "start",
                       "max_rounds",
                       "max_bits",
                       "expect",
                       "index",
                       "outcome",
                       "reason",
                       "ended_by",
                       "rounds",
                       "bound",
                       "strips",
                       "largest_hole",
                       "points",
                       "coordinate_bits",
                       "surviving_hole",
                       "hole_bound",
                       "failure",
                       "expect_holds"}};
}

std::unique_ptr<Cell> PlaneFamily::make_cell(const Settings& settings) const {
  return std::make_unique<PlaneCell>(read_setup(settings, registry_, starts_));
}

}  // namespace mblab::plane
