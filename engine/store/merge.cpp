#include "store/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/temporary_folder.hpp"
#include "core/words.hpp"
#include "store/compatibility.hpp"
#include "store/join.hpp"
#include "store/output_lock.hpp"
#include "store/survey.hpp"
#include "store/writer.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

// Joins neighbours into temporary files until the rest can all be open at once.
Paths fewer_files(Paths files, const Header& header, OutputLock& lock) {
  for (bool are_temporary = false; files.size() > max_open_files; are_temporary = true) {
    Paths joined;
    for (std::size_t first = 0; first < files.size(); first += max_open_files) {
      const Paths group(&files[first],
                        &files[std::min(first + max_open_files, files.size()) - 1] + 1);
      ResultWriter writer(lock.new_file(".tmp"), header, Layout::packed);
      join(group, header, [&writer](const Block& block) { writer.add(block); });
      writer.commit(joined.emplace_back(lock.new_file(".tmp")));
      for (const fs::path& file : are_temporary ? group : Paths()) fs::remove(file);
    }
    files = std::move(joined);
  }
  return files;
}

std::string gaps_in(const Survey& survey, const std::vector<IndexSet>& held) {
  std::int64_t missing = 0;
  std::int64_t games = 0;
  for (std::size_t c = 0; c < held.size(); ++c) {
    games += survey.header.cells[c].games;
    missing += total_size(held[c].absent({0, survey.header.cells[c].games}));
  }
  if (missing == 0) return "";
  std::string text = fmt::format("{} of {} games are missing", missing, games);
  const std::int64_t count = survey.shards();
  if (count == 1) return text;
  std::set<std::int64_t> given;
  for (const Survey::Run& run : survey.runs) {
    if (run.shard.count == count) given.insert(run.shard.number);
  }
  std::vector<std::int64_t> absent;
  std::vector<std::int64_t> unfinished;
  for (const std::int64_t number : unfinished_shards(survey.header, held, count)) {
    (given.contains(number) ? unfinished : absent).push_back(number);
  }
  if (!absent.empty()) text += fmt::format("; missing shards of {}: {}", count, as_ranges(absent));
  if (!unfinished.empty())
    text += fmt::format("; unfinished shards of {}: {}", count, as_ranges(unfinished));
  return text;
}

Merged write_merged(const Survey& survey, const fs::path& output, OutputLock& lock, bool partial) {
  const Header& header = survey.header;
  const Paths files =
      survey.runs.size() > 1 ? fewer_files(survey.files, header, lock) : survey.files;
  Merged merged;
  std::vector<IndexSet> held(header.cells.size());
  ResultWriter writer(lock.new_file(".tmp"), header);
  join(files, header, [&](const Block& block) {
    writer.add(block);
    held[block.cell].add(block.indices());
    merged.games += block.games.rows();
  });
  merged.gaps = gaps_in(survey, held);
  if (!partial && !merged.gaps.empty()) {
    throw InputError(merged.gaps + ". Play them, or merge what there is with --partial");
  }
  writer.commit(followed(output));
  if (survey.commits.size() > 1) {
    fmt::print(stderr, "mblab: note: these games were written by several builds: {}\n",
               fmt::join(survey.commits, ", "));
  }
  return merged;
}

// Whether the file is whole, and no other run has seen the experiment grow further.
bool has_merged(const ResultReader& reader, const Paths& runs) {
  if (reader.missing_games() > 0) return false;
  try {
    for (const fs::path& run : runs) {
      for (const fs::path& file : files_of(run))
        match_cells(ResultReader(file).header(), reader.header(), file);
    }
  } catch (const InputError&) {
    return false;
  }
  return true;
}

}  // namespace

Merged merge(const Paths& inputs, const fs::path& output, bool partial) {
  const auto find = [&] {
    Paths runs = runs_named(inputs);
    const auto is_output = [&output](const fs::path& run) {
      return fs::weakly_canonical(run) == fs::weakly_canonical(output);
    };
    if (!files_of(output).empty() && std::ranges::none_of(runs, is_output)) runs.push_back(output);
    return runs;
  };
  OutputLock lock(output);
  Merged merged;
  try {
    with_survey(find, [&](const Survey& s) { merged = write_merged(s, output, lock, partial); });
  } catch (const hdf5::Error& error) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}. No file was changed", output.string(), error.what()));
  }
  for (const fs::path& part : parts_of(output)) fs::remove(part);
  return merged;
}

ResultReader open_run(const fs::path& output) {
  const Paths runs = runs_named({output});
  if (fs::is_regular_file(output) && parts_of(output).empty()) {
    ResultReader reader(output);
    if (runs == Paths{output} || has_merged(reader, runs)) return reader;
  }
  const TemporaryFolder folder;
  merge({output}, folder / "snapshot.h5", true);
  return {folder / "snapshot.h5", output};  // it stays readable while it is open
}

}  // namespace mblab
