#include "batch/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/errors.hpp"
#include "core/units.hpp"

namespace mblab {
namespace {

// The store, its writer and its readers each hold the cells' records, most of all in the last join.
double bytes_to_store(const Header& header) {
  constexpr double copies = 5;
  std::size_t bytes = 0;
  for (const CellRecord& cell : header.cells) {
    for (const Field& field : cell.fields) bytes += sizeof field + field.text().size();
  }
  return copies * static_cast<double>(bytes);
}

void check_game(double bytes, double memory) {
  if (bytes <= memory) return;
  throw InputError(
      fmt::format("one game needs about {} of memory, and {} is available: lower k, t or "
                  "max_rounds, or ask for more memory",
                  bytes_text(bytes), bytes_text(memory)));
}

}  // namespace

void check_memory(const Cell& cell, double memory) {
  check_game(cell.bytes + cell.transcript_bytes, memory);
}

void check_memory(const Experiment& experiment, int threads, double memory) {
  if (const double bytes = bytes_to_store(experiment.header); bytes > memory) {
    throw InputError(
        fmt::format("storing {} cells needs about {} of memory, and {} is available: "
                    "split the experiment, or ask for more memory",
                    experiment.cells.size(), bytes_text(bytes), bytes_text(memory)));
  }
  std::vector<std::size_t> order(experiment.cells.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return experiment.cells[a]->bytes > experiment.cells[b]->bytes;
  });
  const std::string& origin = experiment.origins[order[0]];
  blaming(origin, [&] { check_game(experiment.cells[order[0]]->bytes, memory); });
  int playing = 0;
  double bytes = 0;
  for (const std::size_t c : order) {
    const Cell& cell = *experiment.cells[c];
    for (std::int64_t game = 0; game < cell.record.games && playing < threads; ++game) {
      bytes += cell.bytes;
      if (bytes > memory) {
        throw InputError(
            fmt::format("{}: a game of this sweep needs about {} of memory, and {} threads would "
                        "not fit in the {} available: use --threads {}",
                        origin, bytes_text(experiment.cells[order[0]]->bytes), threads,
                        bytes_text(memory), playing));
      }
      ++playing;
    }
  }
}

}  // namespace mblab
