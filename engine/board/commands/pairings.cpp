#include <atomic>

#include "board/commands/commands.hpp"
#include "board/pairing/document.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/output_file.hpp"
#include "core/words.hpp"
#include "game/cell_json.hpp"

namespace mblab::board {
namespace {

using pairing::Lattice;

std::vector<Lattice> periods_to_search(const Grid& grid, const CommandLine& given) {
  const int per_cell = static_cast<int>(grid.places.size());
  const int most = Lattice::max_vertices / per_cell;
  std::vector<Lattice> periods;
  for (const std::string& text : given.all("period")) {
    const Lattice period = periods.emplace_back(Lattice::parse(text));
    if (period.tiles() <= most) continue;
    throw InputError(fmt::format("a period of the {} grid has at most {} cells, and {} has {}",
                                 grid.name, most, text, period.tiles()));
  }
  if (!periods.empty() && given.has("cells"))
    throw InputError("give --period or --cells, not both");
  if (periods.empty()) {
    const auto cells =
        given.has("cells") ? read_whole("--cells", given.text("cells"), 1, most) : 12 / per_cell;
    for (int count = 1; count <= cells; ++count) {
      for (const Lattice& period : pairing::lattices_of(grid, count)) {
        periods.push_back(period);
      }
    }
  }
  std::ranges::stable_sort(periods, {}, &Lattice::tiles);
  return periods;
}

void print_periodic(const pairing::ProvedPairing& proved) {
  const auto& [pairing, certificate, reply] = proved;
  fmt::print("{} grid, s = {}, period {}\n", pairing.grid->name, pairing.s, pairing.period.text());
  fmt::print("at least {} per set against every reply, certified by search\n",
             certificate.lower.get_str());
  fmt::print("at most {} per set for this pairing, on the torus {}\npairs:", reply.score.get_str(),
             reply.period.text());
  const auto text = [&grid = *pairing.grid](const pairing::Site& site) {
    const std::string vertex = grid.places.size() > 1 ? fmt::format(",{}", site.vertex) : "";
    return fmt::format("({},{}{})", site.dx, site.dy, vertex);
  };
  for (const auto& [a, b] : pairing.pairs()) fmt::print(" {}-{}", text(a), text(b));
  fmt::print("{}\n", pairing.pairs().empty() ? " none" : "");
}

// The score per set that a file's pairing is proved to have. Pairings for different games cannot be
// ranked, so neither may replace the other.
mpq_class stored_score(const std::string& text, const std::string& path,
                       const pairing::PeriodicSearchOptions& search) {
  Json json = Json::parse(text, nullptr, false);
  mpq_class score;
  if (json.is_object() && json["grid"] == search.grid->name && json["s"] == search.s &&
      json["lower"].is_string() && score.set_str(json["lower"].get<std::string>(), 10) == 0 &&
      score.get_den() > 0) {
    return score;
  }
  throw InputError(fmt::format(
      "{} holds no periodic pairing of the {} grid for s = {}, and is left as it is. Choose "
      "another name",
      path, search.grid->name, search.s));
}

void save_pairing(const std::string& path, const std::string& document, const mpq_class& score,
                  const pairing::PeriodicSearchOptions& search) {
  update_output(path, [&](const std::string& text) {
    const mpq_class stored = text.empty() ? score : stored_score(text, path, search);
    if (stored <= score) return document;
    fmt::print(stderr, "mblab: note: {} keeps its stronger pairing, which scores at least {}\n",
               path, stored.get_str());
    return text;
  });
}

int search_pairings(const CommandLine& given) {
  if (given.has("table")) {
    if (given.values.size() > (given.has("json") ? 2U : 1U))
      throw InputError("--table prints the bundled bounds, and takes no option but --json");
    print_grid_bounds(given.has("json"));
    return exit_done;
  }
  if (!given.has("grid") || !given.has("s")) throw InputError("give a grid and -s, or --table");
  const Grid& grid = grids()[read_choice("grid", given.text("grid"), names_of(grids()))];
  pairing::PeriodicSearchOptions search{
      .grid = &grid,
      .s = static_cast<int>(read_whole("-s", given.text("s"), 1, std::ssize(grid.sets[0]))),
      .periods = periods_to_search(grid, given),
      .threads = given.threads()};
  if (given.has("steps")) search.steps = read_whole("--steps", given.text("steps"), 1, 10'000'000);
  search.seed = given.whole("seed", 1);
  if (given.has("output")) {
    const std::string& path = given.text("output");
    check_output(path, {"pairing", "mblab-pairing"});
    if (has_contents(path)) stored_score(read_file(path, 1 << 30), path, search);
  }
  std::atomic<bool> was_stopped = false;
  search.should_stop = [&was_stopped, should_stop = given.stop_condition()] {
    if (should_stop()) was_stopped = true;
    return was_stopped.load();
  };
  search.report = [](const pairing::ProvedPairing& proved) {
    fmt::print(stderr, "period {}: at least {}\n", proved.pairing.period.text(),
               proved.certificate.lower.get_str());
  };

  const pairing::ProvedPairing best = search_periodic(search);
  if (!given.has("json")) print_periodic(best);
  if (given.has("json") || given.has("output")) {
    Json json = Json::parse(document_of(best));
    json["stopped"] = was_stopped.load();
    if (given.has("json")) print_json(json);
    if (given.has("output")) {
      save_pairing(given.text("output"), json.dump() + "\n", best.certificate.lower, search);
    }
  }
  if (!was_stopped) return exit_done;
  fmt::print(stderr, "mblab: stopped early, with the best bound proved so far\n");
  return exit_stopped;
}

}  // namespace

Command pairings_command() {
  return {"pairings",
          "Search periodic pairings of an infinite grid, and prove their s-of-k score per set",
          "mblab pairings rhombus -s 2 --cells 8 -o pairing.json && mblab verify pairing.json",
          {{"grid", "GRID", Option::optional, "triangle, square, rhombus or hexagon"},
           {"s", "-s", Option::optional, "how many vertices of a set score it"},
           {"period", "--period", Option::repeated,
            "AxB repeats after (A, 0) and (0, B) cells, and AxB+C after (A, 0) and (C, B)"},
           {"cells", "--cells", Option::optional,
            "try every period of up to so many cells (default: 12, and 6 for hexagons)"},
           {"steps", "--steps", Option::optional, "of annealing, for each period (default: 1000)"},
           {"seed", "--seed", Option::optional, "of the annealing (default: 1)"},
           {"time-limit", "--time-limit", Option::optional,
            "stop after this long, with the best bound proved so far, and exit with 75"},
           {"output", "-o,--output", Option::optional,
            "write the pairing and its proof to this file, unless it has a stronger one"},
           {"table", "--table", Option::flag, "print the bundled bounds for every grid and s"},
           threads_option(),
           json_option()},
          search_pairings};
}

}  // namespace mblab::board
