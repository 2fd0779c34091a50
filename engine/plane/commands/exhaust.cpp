#include <fmt/ranges.h>

#include <set>

#include "batch/memory.hpp"
#include "batch/replay.hpp"
#include "core/machine.hpp"
#include "core/output_file.hpp"
#include "game/cell_json.hpp"
#include "plane/commands/commands.hpp"
#include "plane/exhaust/leaves.hpp"
#include "store/merge.hpp"

namespace mblab::plane {
namespace {

[[noreturn]] void refuse_game(const Family& family, const std::string& game) {
  throw InputError(
      fmt::format("exhaust is for games in the plane ({}), and not for '{}': in the other games, "
                  "`solve` tries every move",
                  fmt::join(family.games(), ", "), game));
}

// Adds the settings of the stored game that is to be the trunk, and returns its seed.
std::uint64_t take_stored_trunk(const Family& family, const CommandLine& given,
                                Settings& settings) {
  const std::set<std::string> free{"depth",      "side",     "after",      "finisher",
                                   "max_rounds", "max_bits", "timeout_ms", "expect"};
  for (const std::string& key : names_of(family.settings())) {
    if (!given.has(key) || free.contains(key)) continue;
    throw InputError(fmt::format("the stored game decides {}: leave it out{}", key,
                                 key == "maker" || key == "breaker" ? ", or use --finisher" : ""));
  }
  if (given.has("seed")) throw InputError("the stored game decides the seed: leave it out");
  const auto [reader, address] = named_game(given);
  const CellRecord& record = reader.header().cells[address.cell];
  if (reader.header().schema.family != family.schema().family)
    refuse_game(family, record.text("game"));
  if (!given.has("after")) {
    throw InputError("say how many of the stored game's points to keep, with --after N");
  }
  if (!record.text("depth").empty()) {
    throw InputError("that game is a leaf of a search: raise the depth of that search instead");
  }
  replay(reader, address, family);  // which throws unless these players still play it so
  settings.merge(settings_of(record));
  settings["trunk"] = std::to_string(address.index);
  return reader.header().seed;
}

std::vector<std::size_t> histogram_columns(const Schema& schema) {
  std::vector<std::size_t> columns;
  for (const char* name : {"outcome", "reason", "rounds", "strips", "surviving_hole"}) {
    columns.push_back(place_of(name, schema.games));
  }
  return columns;
}

// An object for each row, with null where a value does not apply.
Json histogram_json(const Leaves& leaves, const Schema& schema) {
  const std::vector<std::size_t> columns = histogram_columns(schema);
  Json rows = Json::array();
  for (const auto& [values, count] : leaves.histogram) {
    Json& row = rows.emplace_back();
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const Column& column = schema.games[columns[c]];
      const Json value = column.labels.empty() ? Json(values[c]) : Json(column.labels[values[c]]);
      row[column.name] = value == Json(empty) || value == Json("") ? Json() : value;
    }
    row["leaves"] = count;
  }
  return rows;
}

std::string histogram_table(const Json& histogram) {
  std::vector<TextRow> rows(histogram.size() + 1);
  std::size_t text_columns = 0;
  for (const auto& column : histogram[0].items()) {
    const std::string& name = column.key();
    const auto is_null = [&name](const Json& row) { return row[name].is_null(); };
    if (std::ranges::all_of(histogram, is_null)) continue;
    if (name == "outcome" || name == "reason") ++text_columns;
    rows[0].push_back(name);
    for (std::size_t r = 0; r < histogram.size(); ++r) {
      const Json& value = histogram[r][name];
      if (value.is_string()) {
        rows[r + 1].push_back(value.get<std::string>());
      } else {
        rows[r + 1].push_back(value.is_null() ? "-" : value.dump());
      }
    }
  }
  return aligned(rows, text_columns);
}

std::string tested_side(const CellRecord& cell) {
  return cell.text("side") == "maker" ? "breaker" : "maker";
}

void print_leaves(const Leaves& leaves, const Cell& tree, const Schema& schema,
                  const CommandLine& given) {
  const CellRecord& cell = tree.record;
  const Json histogram = histogram_json(leaves, schema);
  const std::string tested = tested_side(cell);
  const std::int64_t cut_off = leaves.tally.cut_off();
  const std::int64_t stopped = leaves.tally.incidents.stopped.games;
  if (given.has("json")) {
    return print_json(cell_json(cell, schema,
                                {{"leaves", leaves.tally.games},
                                 {"tested", tested},
                                 {"lost", leaves.lost},
                                 {"cut_off", leaves.tally.cut_off()},
                                 {"stopped_games", stopped},
                                 {"failures", leaves.tally.incidents.failures.games},
                                 {"histogram", histogram},
                                 {"caveat", tree.caveat()},
                                 {"worst", Json::parse(leaves.worst_transcript)}}));
  }
  fmt::print("{}\n\n{}\n{} leaves, of which {} '{}' lost {}.\n", described(cell, schema),
             histogram_table(histogram), leaves.tally.games, tested, cell.text(tested),
             leaves.lost - (tested == "maker" ? cut_off : 0));
  if (cut_off > 0) {
    fmt::print("In {} Breaker held out until max_rounds, and nobody had won.\n", cut_off);
  }
  if (stopped > 0) fmt::print("{} stopped at a limit on size, with no winner.\n", stopped);
  fmt::print("{}\n", tree.caveat());
}

void print_worst(const Leaves& leaves, const CellRecord& cell, const CommandLine& given) {
  fmt::print("The worst line for {} is leaf {}", tested_side(cell), leaves.worst_index);
  if (given.has("worst")) {
    fmt::print(", which is in {}\n", given.text("worst"));
  } else {
    fmt::print(":\n\n{}", leaves.worst_transcript);
  }
}

int exhaust(const Family& family, const CommandLine& given) {
  if (given.has("game") &&
      std::ranges::count(family.games(), lower_case(trimmed(given.text("game")))) == 0)
    refuse_game(family, given.text("game"));
  if (!given.has("depth")) throw InputError("say how many moves to exhaust, with --depth D");
  Settings settings = given.settings(family.settings());
  std::uint64_t seed = given.seed();
  if (given.has("results")) {
    seed = take_stored_trunk(family, given, settings);
  } else if (given.has("row") || given.has("cell") || given.has("index")) {
    throw InputError("--row, --cell and --index name a stored game: give its result file too");
  }
  const std::unique_ptr<Cell> cell = family.make_cell(settings);
  check_memory(*cell, memory_budget());
  if (given.has("worst")) {
    check_output(given.text("worst"), {"transcript", "mblab-transcript"},
                 {given.text_or("results", ""), given.text_or("start", "")});
  }

  const Schema schema = family.schema();
  const Leaves leaves =
      play_leaves(*cell, schema, seed, histogram_columns(schema), given.threads());
  print_leaves(leaves, *cell, schema, given);
  if (given.has("worst")) write_output(given.text("worst"), leaves.worst_transcript);
  if (!given.has("json")) print_worst(leaves, cell->record, given);
  flush_output();
  const Tally& tally = leaves.tally;
  report_doubts({tally});
  if (tally.incidents.failures.games == 0) return exit_done;
  fmt::print(stderr, "mblab: FAILURE in {} of {} leaves. In the first, leaf {}, {}\n",
             tally.incidents.failures.games, tally.games, tally.incidents.failures.first.index,
             tally.first_failure);
  return exit_failed;
}

}  // namespace

Command exhaust_command(const Family& family) {
  std::vector<Option> options = settings_options(family.settings());
  options.insert(
      options.end(),
      {{"seed", "--seed", Option::optional, "the experiment's seed (default: 1)"},
       {"results", "RESULTS", Option::optional,
        "an HDF5 file, to branch from one of its games, with that game's settings and seed"},
       {"row", "--row", Option::optional, "that game's row in the export"},
       {"cell", "--cell", Option::optional, "the key of that game's cell"},
       {"index", "--index", Option::optional, "that game's index in its cell"},
       {"worst", "--worst", Option::optional, "write the worst line's transcript to this file"},
       threads_option(),
       json_option()});
  return {"exhaust",
          "Try every distinct reply to a strategy: this can refute it, not prove it",
          "mblab exhaust -k 3 --until claim --after 8 --depth 2 --worst worst.json",
          std::move(options),
          [&family](const CommandLine& given) { return exhaust(family, given); },
          true};
}

}  // namespace mblab::plane
