// What outside programs say. The input stands for a program's output, and its answers are played
// against a built-in strategy, who must not forfeit whatever she meets.
#include "board/players/outside_player.hpp"
#include "board/referee.hpp"
#include "board/setup.hpp"
#include "fuzz/harness.hpp"
#include "game/outside/greeting.hpp"
#include "plane/protocol/messages.hpp"
#include "plane/protocol/plan_check.hpp"
#include "plane/referee.hpp"
#include "plane/setup.hpp"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long seeds take several lines
namespace mblab::fuzz {
namespace {

using outside::Fault;
using outside::Line;

Line next_line(std::string_view& output) {
  const std::size_t end = output.find('\n');
  if (end == std::string_view::npos) throw Fault(Fault::crash, "closed its output");
  Line line{std::string(output.substr(0, end))};
  output.remove_prefix(end + 1);
  return line;
}

bool fuzz_greeting(std::string_view input) {
  outside::Greeting greeting;
  try {
    greeting = outside::read_greeting([&] { return next_line(input); });
  } catch (const Fault&) {
    return false;
  }
  // Each parameter can be set to its last value, and the call then reads back.
  Call call{"player", {}};
  for (const Parameter& p : greeting.parameters) {
    call.arguments.emplace_back(p.name, p.choices.empty() ? p.text_of(p.most) : p.choices.back());
  }
  const std::string text = Arguments(call, greeting.parameters).normalised();
  require(Arguments(Call::parse(text), greeting.parameters).normalised() == text, text + " reads");
  return true;
}

// A fault is her forfeit. Any other exception is a crash, which is also a forfeit, but a bug.
template <class Answer>
auto or_forfeit(Answer answer) {
  try {
    return answer();
  } catch (const Fault& fault) {
    throw Forfeit(Reason::bad_answer, fault.what());
  }
}

class PlaneSpeaker final : public plane::Player {
 public:
  explicit PlaneSpeaker(std::string_view output) : output_(output) {}

  plane::Move move(const plane::View& view) override {
    return or_forfeit([&]() -> plane::Move {
      hole_.clear();
      for (;;) {
        Line line = next_line(output_);
        const std::string_view keyword = line.word();
        if (keyword == "point") return {place(plane::read_point(line), view.position), {}, hole_};
        if (keyword == "hole") hole_ = plane::read_hole(line);
        if (keyword == "plan") publish(plane::read_plan(line), line, view.position);
      }
    });
  }

  const plane::Plan* plan() const override { return plan_ ? &*plan_ : nullptr; }

  const plane::Level* end_round(const plane::View& /*view*/) override {
    if (!output_.starts_with("strips ")) return nullptr;
    return or_forfeit([&] {
      Line line = next_line(output_);
      line.word();
      return &(level_ = plane::read_level(line));
    });
  }

 private:
  Point place(Point point, const plane::Position& position) {
    if (plan_ && is_next_tip(*plan_, position, point)) plan_->tips.push_back(position.size());
    return point;
  }

  void publish(plane::Plan plan, const Line& line, const plane::Position& position) {
    if (!fault_in_plan(plan, position).empty()) line.refuse("it is unsound");
    const std::string text = plan_line(plan);
    Line again(text.substr(5, text.size() - 6));
    require(plan_line(plane::read_plan(again)) == text, "it is read back from " + text);
    plan.number = plan_ ? plan_->number + 1 : 1;
    plan_ = std::move(plan);
  }

  std::string_view output_;
  std::vector<Index> hole_;
  std::optional<plane::Plan> plan_;
  plane::Level level_;
};

// Writes down a built-in Maker's plans and points, as a program would say them.
class PlaneScribe final : public plane::Player {
 public:
  PlaneScribe(std::unique_ptr<Player> maker, std::string& output)
      : maker_(std::move(maker)), output_(output) {}

  plane::Move move(const plane::View& view) override {
    plane::Move move = maker_->move(view);
    if (plan() != nullptr && std::exchange(told_, plan()->number) != plan()->number)
      output_ += plan_line(*plan());
    output_ += plane::point_line(move.point, Side::maker);
    return move;
  }
  const plane::Plan* plan() const override { return maker_->plan(); }
  const plane::Level* end_round(const plane::View& view) override {
    return maker_->end_round(view);
  }

 private:
  std::unique_ptr<Player> maker_;
  std::string& output_;
  std::int64_t told_ = -1;
};

plane::Setup plane_setup(std::string_view& input) {
  static const std::vector<plane::Strategy> registry = plane::built_in_strategies();
  Settings settings{{"until", "claim"}, {"max_rounds", "8"}, {"max_bits", "3000"}};
  settings["maker"] = pick<std::string>(input, {"strips", "twins"});
  settings["k"] = pick<std::string>(input, {"6", "3"});
  settings["breaker"] = pick<std::string>(
      input, {"stabber", "spoiler", "flanker", "random(where=near)", "piercer", "greedy(nodes=9)"});
  plane::StartFiles starts;
  return plane::read_setup(settings, registry, starts);
}

std::unique_ptr<plane::Player> player_of(const plane::Setup& setup, Side side) {
  const plane::Contestant& contestant = setup.contestant(side);
  return contestant.strategy->make(setup.rules, contestant.arguments, Random{1});
}

bool fuzz_plane_answers(std::string_view input) {
  const plane::Setup setup = plane_setup(input);
  PlaneSpeaker maker(input);
  const plane::Play game = play_game(setup.rules, maker, *player_of(setup, Side::breaker));
  require(game.outcome != Outcome::breaker_forfeit && game.reason != Reason::crash,
          "nothing is wrong: " + game.detail);
  return !is_forfeit(game.outcome);
}

std::string plane_answers_seed(std::string_view choices) {
  std::string output(choices);
  const plane::Setup setup = plane_setup(choices);
  PlaneScribe maker(player_of(setup, Side::maker), output);
  play_game(setup.rules, maker, *player_of(setup, Side::breaker));
  return output;
}

class BoardSpeaker final : public board::Player {
  using Elements = std::vector<board::Element>;

 public:
  explicit BoardSpeaker(std::string_view output) : output_(output) {}

  board::Element move(const board::Position& position) override {
    return answer(position, "take", 1)[0];
  }
  Elements offer(const board::Position& position, int size) override {
    return answer(position, "offer", size);
  }
  board::Element choose(const board::Position& position, const Elements& /*offer*/) override {
    return move(position);
  }

 private:
  Elements answer(const board::Position& position, std::string_view keyword, int count) {
    return or_forfeit([&] {
      return board::read_answer(next_line(output_), {keyword, 1, count}, position.board()).elements;
    });
  }

  std::string_view output_;
};

// The program plays both sides.
bool fuzz_board_answers(std::string_view input) {
  Settings settings{{"board", "mnk(k=2)"}, {"n", "3"}};
  settings["game"] = pick(input, board::variant_names());
  settings["restriction"] = pick(input, board::restriction_names());
  const auto game = attempt([&] {
    board::BoardCache boards;
    return board::read_setup({settings, board::known_settings()}, boards).sample;
  });
  if (!game) return false;
  BoardSpeaker both(input);
  const board::Play play = play_game(**game, both, both, Random{1}, true);
  require(play.reason != Reason::crash, "nothing is wrong: " + play.detail);
  return !is_forfeit(play.outcome);
}

}  // namespace

std::vector<Harness> protocol_harnesses() {
  return {{"greeting",
           fuzz_greeting,
           {"sides maker breaker\ngames monochromatic strong\nparameter depth 2 -1..9 how far\n"
            "parameter aim b a|b|c.d\nsummary plays well\nversion 3\nclaims\nunrepeatable\n"
            "file weights.txt\ndigest 1f\nready\n"},
           3000},
          {"plane-answers",
           fuzz_plane_answers,
           {plane_answers_seed("000"), plane_answers_seed("101"), plane_answers_seed("002"),
            plane_answers_seed("104"),
            "013point 0 0\nstrips shear=1/2 size=1 vertices=0 guaranteed=1\npoint 1e-9 0\n"
            "hole 0,2,4\npoint 0 1e-9 a note\n"},
           1000},
          {"board-answers",
           fuzz_board_answers,
           {"00take 4\ntake 0\ntake 1\n", "23take 0\ntake 3\ntake 1\n",
            "40offer 4 0\ntake 4\noffer 1 2\ntake 2\n"},
           1500}};
}

}  // namespace mblab::fuzz
// NOLINTEND(bugprone-suspicious-missing-comma)
