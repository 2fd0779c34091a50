#include "store/compatibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/words.hpp"

namespace mblab {
namespace {

// If the field is a limit that was raised, the numbers of the reasons with which it may have
// stopped a game. Otherwise there are none.
std::vector<std::int64_t> raised_limit(const Field& stored, const CellRecord& wanted,
                                       const Schema& schema) {
  const FieldInfo info = schema.field(stored.name);
  const auto before = to_whole(stored.text());
  const auto now = to_whole(wanted.text(stored.name));
  const std::size_t column = place_of(reason_column, schema.games);
  if (info.role != FieldInfo::limit || column == schema.games.size()) return {};
  if (!before || !now || *now < *before) return {};
  const std::vector<std::string>& labels = schema.games[column].labels;
  const std::vector<std::string> reasons = split_outside_brackets(info.reason, ',');
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 1; number < std::ssize(labels); ++number) {
    if (std::ranges::count(reasons, labels[number]) > 0) numbers.push_back(number);
  }
  return numbers;
}

std::string difference_in(const Field& stored, const CellRecord& wanted, const Schema& schema) {
  const auto shown = [](const std::string& text) { return text.empty() ? "empty" : text; };
  const FieldInfo::Content content = schema.field(stored.name).content;
  const char* meaning = "";
  if (content == FieldInfo::version) meaning = ", so the moves differ";
  if (content == FieldInfo::fingerprint) meaning = ", so that player has been edited";
  return fmt::format("{} is {} in the file and {} now{}", stored.name, shown(stored.text()),
                     shown(wanted.text(stored.name)), meaning);
}

// What became of a cell that is gone, if it was changed in place.
std::string fate_of(const CellRecord& stored, const Header& wanted) {
  const auto changes = [&stored](const CellRecord& cell) {
    return std::ranges::count_if(stored.fields, [&cell](const Field& field) {
      return field.text() != cell.text(field.name);
    });
  };
  return fmt::format(
      "this experiment has no such cell (in the nearest, {})",
      difference(stored, *std::ranges::min_element(wanted.cells, {}, changes), wanted.schema));
}

CellMatch match_of(const CellRecord& stored, const Header& wanted, std::int64_t number, Need need) {
  const CellRecord& now = wanted.cells[number];
  if (stored.games > now.games && need == Need::every_cell) {
    return {
        empty, {}, fmt::format("games is {} in the file and only {} now", stored.games, now.games)};
  }
  CellMatch match{number};
  if (stored.fields == now.fields) return match;
  for (const Field& field : stored.fields) {
    if (field.text() == now.text(field.name)) continue;
    const std::vector<std::int64_t> reasons = raised_limit(field, now, wanted.schema);
    if (reasons.empty()) return {empty, {}, difference_in(field, now, wanted.schema)};
    match.outdated_reasons.insert(match.outdated_reasons.end(), reasons.begin(), reasons.end());
  }
  return match;
}

}  // namespace

const Field* differing_field(const CellRecord& stored, const CellRecord& wanted) {
  for (const Field& field : stored.fields) {
    if (field.text() != wanted.text(field.name)) return &field;
  }
  return nullptr;
}

std::string difference(const CellRecord& stored, const CellRecord& wanted, const Schema& schema) {
  const Field* field = differing_field(stored, wanted);
  return field == nullptr ? "only the key differs" : difference_in(*field, wanted, schema);
}

bool extends(const Schema& newer, const Schema& older) {
  Schema shortened = newer;
  for (std::size_t c = 0; c < std::min(newer.games.size(), older.games.size()); ++c) {
    std::vector<std::string>& labels = shortened.games[c].labels;
    labels.resize(std::min(labels.size(), older.games[c].labels.size()));
  }
  shortened.fields = older.fields;  // Cells are compared by their values.
  return shortened == older;
}

std::vector<CellMatch> match_cells(const Header& stored, const Header& wanted,
                                   const std::string& file, Need need) {
  const auto refusal = [&file](const std::string& cause) {
    return OtherExperiment(
        fmt::format("{} holds the results of another experiment: {}", file, cause));
  };
  if (!extends(wanted.schema, stored.schema)) throw refusal("its games have other columns");
  if (stored.seed != wanted.seed) {
    throw refusal(fmt::format("its seed is {}, not {}", stored.seed, wanted.seed));
  }
  std::map<std::string, std::int64_t> number_of;
  for (std::int64_t c = 0; c < std::ssize(wanted.cells); ++c) number_of[wanted.cells[c].key] = c;

  std::vector<CellMatch> matches;
  const auto refusal_for = [&](std::size_t c) {
    const CellRecord& cell = stored.cells[c];
    return refusal(
        fmt::format("for its cell {}, {}", described(cell, stored.schema),
                    matches[c].mismatch.empty() ? fate_of(cell, wanted) : matches[c].mismatch));
  };
  bool has_some = false;
  for (const CellRecord& cell : stored.cells) {
    const auto found = number_of.find(cell.key);
    matches.push_back(found == number_of.end() ? CellMatch{empty}
                                               : match_of(cell, wanted, found->second, need));
    has_some = has_some || matches.back().cell != empty;
    if (matches.back().cell == empty && need == Need::every_cell)
      throw refusal_for(matches.size() - 1);
  }
  if (!has_some && !matches.empty()) throw refusal_for(0);
  return matches;
}

void add_timings(const Header& stored, const std::vector<CellMatch>& matches,
                 std::vector<Timing>& timings) {
  for (std::size_t c = 0; c < stored.timings.size(); ++c) {
    // Games under a lower limit say little about the time under this one.
    if (matches[c].outdated_reasons.empty()) timings[matches[c].cell].add(stored.timings[c]);
  }
}

}  // namespace mblab
