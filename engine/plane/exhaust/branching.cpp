#include "plane/exhaust/branching.hpp"

#include <fmt/format.h>

#include "plane/settings.hpp"
#include "plane/start.hpp"

namespace mblab::plane {
namespace {

constexpr std::int64_t max_depth = 40;
// Raise it whenever the points or the order of the leaves change.
constexpr std::int64_t tree_version = 1;

// The finisher meets points that it has not played or answered, just as with a start position.
void check_finisher(Rules rules, const Contestant& finisher) {
  const Strategy& strategy = *finisher.strategy;
  if (!rules.start) {
    rules.start = std::make_shared<Start>(Start::from_text("0 0 maker\n", rules.variant));
  }
  std::string refusal;
  if (std::ranges::count(strategy.variants, rules.variant) == 0) {
    refusal = "it does not play this game";
  } else if (strategy.side == Side::maker && !strategy.builds_strips &&
             (rules.ending == Ending::claim || rules.t > 1)) {
    refusal = "it builds no strips to claim";
  } else if (strategy.refusal) {
    refusal = strategy.refusal(rules, finisher.arguments);
  }
  if (refusal.empty()) return;
  throw SettingError("finisher",
                     fmt::format("{} '{}' cannot finish a game that others began ({}): set "
                                 "finisher to another strategy",
                                 name_of(strategy.side), finisher.arguments.normalised(), refusal));
}

}  // namespace

std::optional<Branching> read_branching(const SettingReader& settings, const Setup& setup,
                                        const std::vector<Strategy>& registry) {
  if (!settings.contains("depth")) {
    for (const std::string key : {"side", "after", "trunk", "finisher"}) {
      if (!settings.contains(key)) continue;
      throw SettingError(
          key,
          fmt::format("{0} belongs to an exhaustive search: set depth, or leave {0} out", key));
    }
    return std::nullopt;
  }
  const auto side = static_cast<Side>(settings.choice("side", {"maker", "breaker"}));
  const Branching branching{
      .side = side,
      .depth = settings.whole("depth", 1, max_depth),
      .after = settings.whole("after", 0, PointSet::max_size),
      .trunk = settings.whole("trunk", 0, std::numeric_limits<std::int64_t>::max()),
      .finisher = settings.contains("finisher") ? read_entrant(settings, "finisher", side, registry)
                                                : setup.contestant(side)};
  check_finisher(setup.rules, branching.finisher);
  for (const Contestant* c : {&setup.maker, &setup.breaker}) {
    const bool only_finishes = c->strategy->side == side && branching.after == 0;
    if (c->strategy->is_repeatable || only_finishes) continue;
    throw SettingError(name_of(c->strategy->side),
                       fmt::format("'{}' is not repeatable, and each line of an exhaustive search "
                                   "is played from the start: let its moves follow from its seed",
                                   c->strategy->name));
  }
  return branching;
}

void record_branching(Setup& setup) {
  CellRecord& record = setup.record;
  std::optional<Branching>& b = setup.branching;
  std::vector<Field> fields{{"depth", b ? b->depth : empty},
                            {"side", b ? name_of(b->side) : ""},
                            {"after", b ? b->after : empty},
                            {"trunk", b ? b->trunk : empty},
                            {"finisher", b ? b->finisher.arguments.normalised() : ""}};
  record.fields.insert(record.fields.end(), fields.begin(), fields.end());
  record.fields.insert(record.fields.end(),
                       {{"finisher_version", b ? b->finisher.strategy->version : empty},
                        {"finisher_fingerprint", b ? b->finisher.strategy->fingerprint : ""},
                        {"tree_version", b ? tree_version : empty}});
  if (!b) return;
  b->trunk_key = digest(record.key);
  // A limit can cut a line short, and so changes which leaf an index means.
  fields.insert(fields.end(), {{"cell", record.key},
                               {"max_rounds", record.text("max_rounds")},
                               {"max_bits", record.text("max_bits")}});
  record.key = cell_key(fields, known_settings());
}

}  // namespace mblab::plane
