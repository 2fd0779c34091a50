#include "store/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/temporary_folder.hpp"
#include "core/words.hpp"
#include "store/join.hpp"
#include "store/output_lock.hpp"
#include "store/stored_games.hpp"
#include "store/writer.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

Holdings join_all(const Survey& survey, const std::function<void(const SharedPack&)>& use) {
  const Header& header = survey.header;
  Holdings holdings(header);
  join(survey.files, header, [&](const SharedPack& pack) {
    use(pack);
    const Block block = unpacked(*pack, header.schema);
    holdings.held[block.cell].add(block.indices());
    holdings.incidents[block.cell].add(block, header.schema);
  });
  return holdings;
}

std::string gaps_in(const Survey& survey, const std::vector<IndexSet>& held, const Merged& merged) {
  std::string text =
      fmt::format("{} of {} games are missing", merged.left, merged.games + merged.left);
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
  ResultWriter writer(lock.new_file(".tmp"), header);
  const auto [held, incidents] =
      join_all(survey, [&](const SharedPack& pack) { writer.add(pack); });
  Merged merged{header, {}};
  for (std::size_t c = 0; c < held.size(); ++c) {
    merged.incidents += incidents[c];
    merged.games += total_size(held[c].present({0, header.cells[c].games}));
    merged.left += total_size(held[c].absent({0, header.cells[c].games}));
  }
  if (merged.left > 0) merged.gaps = gaps_in(survey, held, merged);
  if (merged.left > 0 && !partial) {
    throw InputError(merged.gaps + ". Play them, or merge what there is with --partial");
  }
  writer.commit(followed(output), output);
  if (survey.commits.size() > 1) {
    fmt::print(stderr, "mblab: note: these games were written by several builds: {}\n",
               fmt::join(survey.commits, ", "));
  }
  return merged;
}

}  // namespace

Holdings holdings_of(const Survey& survey) {
  if (survey.has_copies) return join_all(survey, [](const SharedPack&) {});
  // With nothing to compare, it is quicker to read one file after another.
  Holdings holdings(survey.header);
  for (const fs::path& file : survey.files) {
    StoredGames(file, survey.header).visit_new(holdings.held, [&](const Block& block) {
      holdings.incidents[block.cell].add(block, survey.header.schema);
    });
  }
  return holdings;
}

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
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + output.string());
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
    if (runs == Paths{output}) return reader;
    // A merged file serves as it is, once its shards are seen to add nothing and to agree with it.
    bool is_current = false;
    const auto compare = [&](const Survey& survey) {
      is_current = std::ranges::is_permutation(survey.header.cells, reader.header().cells);
      if (is_current) holdings_of(survey);
    };
    if (reader.missing_games() == 0) with_survey([&] { return runs_named({output}); }, compare);
    if (is_current) return reader;
  }
  const TemporaryFolder folder;
  merge({output}, folder / "snapshot.h5", true);
  return {folder / "snapshot.h5", output};  // it stays readable while it is open
}

}  // namespace mblab
