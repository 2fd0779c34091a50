#include "plane/protocol/outside_player.hpp"

#include <fmt/format.h>

#include "game/outside/conversation.hpp"
#include "plane/protocol/messages.hpp"
#include "plane/protocol/plan_check.hpp"
#include "plane/referee.hpp"
#include "plane/start.hpp"

namespace mblab::plane {
namespace {

// An answer may list every point as a vertex.
constexpr std::size_t answer_bytes_a_point = 64;
constexpr std::size_t note_bytes = 200;

std::string settings_words(const Rules& rules) {
  return fmt::format("game={} k={} t={} bias={} until={} n={}",
                     variant_names()[static_cast<int>(rules.variant)], rules.k, rules.t,
                     rules.bias.text(), rules.ending == Ending::claim ? "claim" : "first-hole",
                     rules.n);
}

class OutsidePlayer final : public Player {
 public:
  OutsidePlayer(outside::Conversation conversation, Side side, const Rules& rules)
      : conversation_(std::move(conversation)), side_(side), rules_(rules) {}

  Move move(const View& view) override {
    if (!point_) converse([&] { ask_for_move(view, false); });
    if (plan_ && is_next_tip(*plan_, view.position, *point_)) {
      plan_->tips.push_back(view.position.size());
    }
    return {*std::exchange(point_, std::nullopt), note_, hole_};
  }

  bool is_done(const View& view) override {
    converse([&] { ask_for_move(view, true); });
    return !point_;
  }

  const Plan* plan() const override { return plan_ ? &*plan_ : nullptr; }

  const Level* end_round(const View& view) override {
    level_.reset();
    if (claims()) converse([&] { ask_for_strips(view); });
    return level_ ? &*level_ : nullptr;
  }

  void end_game(const Play& game) override {
    conversation_.end(new_points(game.position), game.outcome, limits(game.position));
  }

 private:
  template <class Talk>
  void converse(Talk talk) {
    outside::converse(conversation_, talk);
  }

  bool claims() const { return conversation_.program().greeting().claims; }

  void ask_for_move(const View& view, bool may_pass) {
    ask(view, fmt::format("move {} {}\n", view.round, points_left(view)));
    hole_.clear();
    for (const std::int64_t old_plan = plan_number_;;) {
      outside::Line line = conversation_.read_line();
      const std::string_view keyword = line.word();
      if (keyword == "point") {
        point_ = read_point(line);
        note_ = outside::excerpt(line.rest(), note_bytes);
        return;
      }
      if (keyword == "pass" && may_pass) return line.expect_end();
      if (keyword != "plan" && keyword != "hole") {
        line.refuse("the answer to 'move' is 'point X Y'");
      }
      if (side_ != Side::maker || !claims()) {
        line.refuse("only a Maker whose greeting has 'claims' may say that");
      }
      if (keyword == "hole") {
        hole_ = read_hole(line);
      } else {
        // The deadline does not cover the time that checking a plan takes.
        if (plan_number_ != old_plan) line.refuse("an answer has at most one plan");
        publish(read_plan(line), view.position);
      }
    }
  }

  void publish(Plan plan, const Position& position) {
    if (const std::string fault = fault_in_plan(plan, position); !fault.empty()) {
      throw Forfeit(Reason::wrong_claim, "Maker's plan is unsound: " + fault);
    }
    plan.number = ++plan_number_;
    plan_ = std::move(plan);
  }

  void ask_for_strips(const View& view) {
    ask(view, fmt::format("show {}\n", view.round));
    outside::Line line = conversation_.read_line();
    const std::string_view keyword = line.word();
    if (keyword == "pass") return line.expect_end();
    if (keyword != "strips") line.refuse("the answer to 'show' is 'pass' or 'strips ...'");
    level_ = read_level(line);
  }

  void ask(const View& view, const std::string& question) {
    std::string lines = new_points(view.position);
    if (side_ == Side::breaker) lines += news_of(view.plan);
    conversation_.send(lines + question, limits(view.position));
  }

  std::string new_points(const Position& position) {
    std::string lines;
    for (; points_told_ < position.size(); ++points_told_) {
      lines += point_line(position[points_told_], position.owner(points_told_));
    }
    return lines;
  }

  std::string news_of(const Plan* plan) {
    const std::int64_t number = plan == nullptr ? no_plan : plan->number;
    std::string lines;
    if (std::exchange(plan_told_, number) != number) {
      lines = plan == nullptr ? "plan\n" : plan_line(*plan);
      tips_told_ = 0;
    }
    for (; plan != nullptr && tips_told_ < plan->tips.size(); ++tips_told_) {
      lines += fmt::format("tip {}\n", plan->tips[tips_told_]);
    }
    return lines;
  }

  // In this turn, counting the one that is asked for.
  std::int64_t points_left(const View& view) const {
    const std::int64_t size = view.position.size();
    if (rules_.variant == Variant::one_round) {
      return rules_.n + (side_ == Side::maker ? 0 : rules_.one_round_budget()) - size;
    }
    if (side_ == Side::maker) return 1;
    const std::int64_t at_start = rules_.start ? rules_.start->position.size() : 0;
    return at_start + view.round + rules_.bias.points_after(view.round) - size;
  }

  outside::Limits limits(const Position& position) const {
    return outside::answer_limits(rules_.timeout_ms, answer_bytes_a_point * position.size());
  }

  static constexpr std::int64_t no_plan = -1;

  outside::Conversation conversation_;
  Side side_;
  const Rules& rules_;

  // What the program has been told.
  Index points_told_ = 0;
  std::int64_t plan_told_ = no_plan;
  std::size_t tips_told_ = 0;

  // What it has answered.
  std::optional<Point> point_;
  std::string note_;
  std::vector<Index> hole_;
  std::optional<Plan> plan_;
  std::int64_t plan_number_ = 0;
  std::optional<Level> level_;
};

std::string refusal_of_claims(const Rules& rules, const Arguments& /*arguments*/) {
  if (rules.variant != Variant::one_round || rules.ending != Ending::claim) return "";
  return "the one-round game has no claims: leave `until` out";
}

}  // namespace

std::vector<Strategy> strategies_of(const std::shared_ptr<outside::Program>& program) {
  const outside::Greeting& greeting = program->greeting();
  std::vector<Strategy> strategies = outside::strategies_of<Strategy>(
      *program, variant_names(), greeting.games.empty() ? variant_names() : greeting.games);
  for (Strategy& strategy : strategies) {
    const Side side = strategy.side;
    strategy.builds_strips = greeting.claims && side == Side::maker;
    strategy.refusal = refusal_of_claims;
    strategy.make = [program, side](const Rules& rules, const Arguments& arguments, Random random) {
      return std::make_unique<OutsidePlayer>(
          outside::Conversation(*program, side, arguments, random, settings_words(rules)), side,
          rules);
    };
  }
  return strategies;
}

}  // namespace mblab::plane
