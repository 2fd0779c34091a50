#include "plane/transcript.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/json_text.hpp"
#include "plane/start.hpp"

namespace mblab::plane {
namespace {

std::string move_object(const Point& p, Side side, const std::string& note) {
  return fmt::format(R"({{"player": "{}", "x": "{}", "y": "{}"{}}})", name_of(side), p.x.str(),
                     p.y.str(), note.empty() ? "" : ", \"note\": " + json_string(note));
}

std::string witness_object(const Play& game) {
  if (!game.hole.empty()) return fmt::format(R"({{"hole": [{}]}})", fmt::join(game.hole, ", "));
  std::vector<std::string> strips;
  for (std::size_t i = 0; i < game.claim.strips.count(); ++i) {
    strips.push_back(fmt::format("[{}]", fmt::join(game.claim.strips[i], ", ")));
  }
  if (const auto& apex = game.claim.frame.apex) {
    return fmt::format(R"({{"apex": {}, "strips": [{}]}})", apex->centre, fmt::join(strips, ", "));
  }
  const Point direction = game.claim.frame.direction();
  return fmt::format(R"({{"direction": ["{}", "{}"], "strips": [{}]}})", direction.x.str(),
                     direction.y.str(), fmt::join(strips, ", "));
}

}  // namespace

std::string transcript_of(const Rules& rules, const Play& game, const CellRecord& cell,
                          std::uint64_t seed, std::int64_t index) {
  // The start position is among the moves, so all that is left to say is how many of them it is.
  std::vector<Field> settings = cell.fields;
  std::erase_if(settings, [](const Field& field) { return field.name.starts_with("start"); });
  if (rules.start) settings.push_back({"start", start_size(rules)});
  std::string json = transcript_opening("mblab-transcript", settings, cell.key, seed, index);

  json += "\n \"moves\": [";
  const Position& position = game.position;
  for (Index i = 0; i < position.size(); ++i) {
    json += i == 0 ? "\n  " : ",\n  ";
    json += move_object(position[i], position.owner(i), game.notes[i]);
  }

  json += "],\n \"levels\": [";
  for (const LevelRecord& level : game.levels) {
    json += fmt::format("{}\n  {{{}}}", &level == game.levels.data() ? "" : ",",
                        json_members({{"level", level.level},
                                      {"round", level.round},
                                      {"strips", level.strips},
                                      {"guaranteed", level.guaranteed}}));
  }

  if (game.surviving_hole != empty) {
    json += "],\n \"survivors\": [";
    for (const Survivor& survivor : game.survivors) {
      json += fmt::format("{}{{{}}}", &survivor == game.survivors.data() ? "" : ", ",
                          json_members({{"round", survivor.round}, {"hole", survivor.hole}}));
    }
  }

  json += "],\n " + json_members(game.fields()) + ", " +
          json_members({{"strips", game.strips},
                        {"largest_hole", game.largest_hole},
                        {"surviving_hole", game.surviving_hole},
                        {"points", std::int64_t{position.size()}},
                        {"coordinate_bits", game.coordinate_bits},
                        {"apex", game.apex ? std::int64_t{*game.apex} : empty}});
  if (game.rejected) json += ",\n \"rejected\": " + move_object(*game.rejected, *game.ended_by, "");
  if (game.outcome == Outcome::maker) json += ",\n \"witness\": " + witness_object(game);
  json += "}\n";
  return json;
}

}  // namespace mblab::plane
