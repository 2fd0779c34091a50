// `hunter`: a Breaker who searches for Maker's worst case, and knows Maker's moves in advance.
//
// It runs a beam search some way ahead of the real game. Each step takes the most promising of the
// points that `potential` suggests in the lines of the beam, and lets the actual Maker answer them.
// In a claim game it first plays whole games with the Breakers who attack a plan.
// docs/methods/hunter.md has more.
#include <fmt/format.h>

#include "game/outside/attempts.hpp"
#include "plane/breakers/hunter_rehearsals.hpp"
#include "plane/search/searcher.hpp"
#include "plane/search/strategies.hpp"
#include "plane/start.hpp"

namespace mblab::plane {

Strategy stabber();
Strategy flanker();

namespace {

// The beam runs this many points ahead of the real game. Its lines agree long before that.
constexpr std::size_t points_ahead = 32;
// A claim game gets a beam only if whole games are at most this long. Longer ones turn on the plan.
constexpr std::size_t short_claim = 256;
// At most this many points are tried in one line, which keeps the beam varied.
constexpr int points_per_line = 4;
// This bounds the memory: the lines of the beam have at most about so many points between them.
constexpr std::int64_t max_rehearsed_points = 1 << 17;

// No move may depend on a limit, so rehearsals have limits of their own. Throws InputError.
Rules rehearsed_rules(Rules rules, const Arguments& arguments) {
  rules.max_bits = Rules().max_bits;
  rules.max_rounds = arguments["rounds"];
  if (!rules.bias.is_constant()) rules.bias = Bias(rules.bias.text(), rules.max_rounds);
  while (rules.max_rounds > 1 && rules.most_moves() > max_rehearsed_points) rules.max_rounds /= 2;
  return rules;
}

// Whether Maker forfeits the game, or has not won it as far as Breaker looks.
bool is_never_won(const Play& game) {
  return game.outcome == Outcome::maker_forfeit || game.reason == Reason::max_rounds;
}

auto worth_to_breaker(const Play& game) {
  return std::tuple(is_never_won(game), game.rounds, -game.strips);
}

class Hunter final : public Player {
 public:
  Hunter(const Rules& rules, const Arguments& arguments, Random random)
      : rules_(rehearsed_rules(rules, arguments)),
        nodes_(arguments["nodes"]),
        random_(random),
        adviser_(potential().make_with_defaults(rules_, Random{random_.next()})),
        stand_in_(potential().make_with_defaults(rules, Random{random_.next()})) {}

  void meet(const MakerSource& maker) override { rehearsals_.emplace(rules_, maker); }

  Move move(const View& view) override {
    const Position& position = view.position;
    if (rehearsals_ && points_checked_ == 0) begin(position.points());
    drop_lines_that_leave(position.points());
    const std::size_t ahead = rules_.ending == Ending::claim ? short_claim : points_ahead;
    while (!beam_.empty() && beam_[0].rehearsal.points().size() <= position.size() + ahead) step();

    const Rehearsal* line = best_line();
    if (line != nullptr && line->points().size() > position.size()) {
      // A Maker who does not repeat its moves may have changed the line's past.
      const Point& point = line->points()[position.size()];
      if (position.set().is_legal(point)) return {point, "foreseen"};
    }
    return {stand_in_->move(view).point, "unforeseen"};
  }

 private:
  struct Line {
    Rehearsal rehearsal;
    std::vector<search::RankedMove> moves;  // the most promising first
  };

  void begin(Points opening) {
    if (rules_.ending == Ending::claim) {
      play_whole_games(opening);
      if (finished_->points().size() > start_size(rules_) + short_claim || is_settled()) return;
    }
    add_line(rehearsals_->replay(opening));
  }

  // Each game repeats the best so far up to the end of a random level, and then another Breaker
  // takes over. The first games have no such opening.
  void play_whole_games(Points opening) {
    const std::array strategies{stabber(), flanker()};
    for (std::size_t i = 0; i < std::max(nodes_, strategies.size()) && !is_settled(); ++i) {
      Points kept = opening;
      if (i >= strategies.size()) {
        const std::vector<LevelRecord>& levels = finished_->paused.game.levels;
        const std::size_t level = random_.below(levels.size());
        const std::int64_t round = level == 0 ? 0 : levels[level - 1].round;
        const std::size_t size = start_size(rules_) + round + rules_.bias.points_after(round);
        if (size > opening.size() && size < finished_->points().size())
          kept = finished_->points().first(size);
      }
      const Random random{random_.next()};
      std::unique_ptr<Player> breaker;
      Rehearsal game = outside::undisturbed([&] {
        breaker = strategies[i % strategies.size()].make_with_defaults(rules_, random);
        return rehearsals_->play_out(kept, *breaker);
      });
      // A Breaker who has held out as far as the rehearsals go is the one to carry on.
      if (game.paused.game.reason == Reason::max_rounds) stand_in_ = std::move(breaker);
      keep_if_best(std::move(game));
    }
  }

  // Makes the beam longer by one point of Breaker's.
  void step() {
    const std::vector<Line> lines = std::exchange(beam_, {});
    std::vector<std::pair<const Line*, const search::RankedMove*>> nodes;
    for (const Line& line : lines) {
      for (const search::RankedMove& move : line.moves) nodes.emplace_back(&line, &move);
    }
    std::ranges::stable_sort(nodes, {}, [this](const auto& node) { return danger(*node.second); });
    const std::size_t room = 1 + max_rehearsed_points / lines[0].rehearsal.points().size();
    nodes.resize(std::min({nodes.size(), nodes_, room}));
    for (const auto& [line, move] : nodes) {
      add_line(rehearsals_->after(line->rehearsal, move->point));
      if (is_settled()) return beam_.clear();
    }
  }

  void add_line(Rehearsal rehearsal) {
    if (rehearsal.paused.is_over()) return keep_if_best(std::move(rehearsal));
    const Play& game = rehearsal.paused.game;
    std::vector<search::RankedMove> moves = dynamic_cast<search::Searcher&>(*adviser_).ranked_moves(
        {game.position, nullptr, game.rounds}, points_per_line);
    beam_.push_back({std::move(rehearsal), std::move(moves)});
  }

  // Most Makers finish a hole that lacks one vertex, however low the potential is.
  std::pair<int, double> danger(const search::RankedMove& move) const {
    return {std::max(move.largest, rules_.k - 2), move.potential};
  }

  void keep_if_best(Rehearsal game) {
    if (finished_ && worth_to_breaker(game.paused.game) <= worth_to_breaker(finished_->paused.game))
      return;
    finished_ = std::move(game);
  }

  bool is_settled() const { return finished_ && is_never_won(finished_->paused.game); }

  // This drops the lines that Breaker has not chosen, and all of them if Maker has departed.
  void drop_lines_that_leave(Points played) {
    const Points news = played.subspan(points_checked_);
    const auto leaves = [&](const Rehearsal& line) {
      return line.points().size() < played.size() ||
             !std::ranges::equal(news, line.points().subspan(points_checked_, news.size()));
    };
    std::erase_if(beam_, [&](const Line& line) { return leaves(line.rehearsal); });
    if (finished_ && leaves(*finished_)) finished_.reset();
    points_checked_ = played.size();
  }

  // A line that is still in the beam has outlasted the finished ones.
  const Rehearsal* best_line() const {
    if (beam_.empty()) return finished_ ? &*finished_ : nullptr;
    const auto promise = [this](const Line& line) { return danger(line.moves[0]); };
    return &std::ranges::min_element(beam_, {}, promise)->rehearsal;
  }

  Rules rules_;
  std::size_t nodes_;
  Random random_;
  std::unique_ptr<Player> adviser_;   // the Searcher who suggests points
  std::unique_ptr<Player> stand_in_;  // plays where nothing is foreseen
  std::optional<Rehearsals> rehearsals_;
  std::vector<Line> beam_;             // its lines are equally long
  std::optional<Rehearsal> finished_;  // the best line that has been played to its end
  std::size_t points_checked_ = 0;     // those of the real game, with which all lines agree
};

Effort effort_of_rehearsals(const Rules& rules, const Arguments& arguments, Effort game,
                            bool replays) {
  const auto nodes = static_cast<double>(arguments["nodes"]);
  if (rules.ending == Ending::claim && game.points > short_claim) {
    return {0, nodes * game.nanoseconds, 2 * game.bytes};
  }
  const double lines = std::min(nodes, 1 + max_rehearsed_points / game.points);
  const double advice = potential().nanoseconds_per_point * game.points * game.points / 2;
  const double answers = game.nanoseconds * (replays ? game.points / 4 : 1);
  // A step holds the old lines and the new ones.
  return {0, lines * (advice + answers), 2 * lines * (50'000 + game.bytes)};
}

}  // namespace

Strategy hunter() {
  return {
      .name = "hunter",
      .side = Side::breaker,
      .version = potential().version,  // add to it when these moves change
      .summary = "plays ahead against the actual Maker, for the longest game or the fewest strips",
      .parameters = {Parameter::whole(
                         "nodes", 32, 1, 10'000,
                         "it lets Maker answer so many points for each one that it plays"),
                     Parameter::whole("rounds", 2000, 1, Bias::max_changing_rounds,
                                      "it foresees nothing after this round")},
      .variants = {Variant::monochromatic, Variant::bichromatic},
      .refusal = [](const Rules& rules, const Arguments& arguments) -> std::string {
        try {
          rehearsed_rules(rules, arguments);
          return "";
        } catch (const InputError& error) {
          return fmt::format(
              "it looks as far as round {}, whatever max_rounds is, and {}. Lower its parameter "
              "`rounds`",
              arguments["rounds"], error.what());
        }
      },
      .rehearsals = effort_of_rehearsals,
      .make = [](const Rules& rules, const Arguments& arguments,
                 Random random) { return std::make_unique<Hunter>(rules, arguments, random); },
  };
}

}  // namespace mblab::plane
