#include "store/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "store/stored_games.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

// An experiment grows by games and by limits. The rest makes the order of the files irrelevant.
auto growth_of(const Header& header) {
  std::int64_t games = 0;
  double limits = 0;
  for (const CellRecord& cell : header.cells) {
    games += cell.games;
    for (const Field& field : cell.fields) {
      if (const auto* n = std::get_if<std::int64_t>(&field.value))
        limits += static_cast<double>(*n);
    }
  }
  return std::tuple(games, limits, header.experiment, header.overrides);
}

class Surveyor {
 public:
  void add_run(const fs::path& output, const Paths& files) {
    std::optional<Survey::Run> run;
    for (const fs::path& file : files) {
      try {
        const ResultReader reader(file);
        is_part(file) ? reader.check() : reader.check_addresses();
        add_file(reader);
        std::error_code gone;
        run = {output, reader.header().shard, reader.header().threads,
               fs::last_write_time(file, gone)};
      } catch (const DamagedFile& error) {
        if (!is_part(file)) throw;
        fmt::print(stderr, "mblab: warning: {}; its games count as not played\n", error.what());
      }
    }
    if (run) survey_.runs.push_back(*run);
  }

  Survey finish() {
    if (survey_.files.empty()) throw InputError("no part of this run can be read");
    Header& header = survey_.header;
    header.shard = {};
    header.timings.assign(header.cells.size(), {});
    for (const auto& [first_file, stage] : stages_) {
      if (extends(stage.schema, header.schema)) header.schema = stage.schema;
    }
    for (auto& [first_file, stage] : stages_) {
      try {
        add_timings(stage, match_cells(stage, header, first_file), header.timings);
      } catch (const OtherExperiment& error) {
        throw InputError(fmt::format("{} (\"now\" is {}). Such files cannot be combined",
                                     error.what(), grown_file_.string()));
      }
    }
    return std::move(survey_);
  }

 private:
  // Nearly all files have the same header, so only the distinct ones are kept.
  void add_file(const ResultReader& reader) {
    const Header& header = reader.header();
    if (survey_.files.empty() || growth_of(survey_.header) < growth_of(header)) {
      survey_.header = header;
      grown_file_ = reader.path();
    }
    survey_.files.push_back(reader.path());
    survey_.commits.insert(reader.commit());
    for (const Extent& extent : reader.extents()) {
      IndexSet& seen = seen_[header.cells[extent.cell].key];
      if (!seen.present(extent.indices()).empty()) survey_.has_copies = true;
      seen.add(extent.indices());
    }
    const auto same = std::ranges::find_if(stages_, [&header](const auto& stage) {
      const Header& other = stage.second;
      return other.seed == header.seed && other.schema == header.schema &&
             other.cells == header.cells;
    });
    if (same == stages_.end()) {
      stages_.emplace_back(reader.path(), header).second.timings.resize(header.cells.size());
      return;
    }
    for (std::size_t c = 0; c < header.timings.size(); ++c) {
      same->second.timings[c].add(header.timings[c]);
    }
  }

  Survey survey_;
  fs::path grown_file_;
  std::map<std::string, IndexSet> seen_;  // by the cell's key
  std::vector<std::pair<fs::path, Header>> stages_;
};

}  // namespace

std::int64_t Survey::shards() const {
  const Run* latest = nullptr;
  for (const Run& run : runs) {
    if (run.shard.count > 1 && (latest == nullptr || run.written > latest->written)) latest = &run;
  }
  return latest == nullptr ? 1 : latest->shard.count;
}

void with_survey(const std::function<Paths()>& find,
                 const std::function<void(const Survey&)>& use) {
  for (;;) {
    Paths listed;
    const Paths outputs = find();
    try {
      Surveyor surveyor;
      for (const fs::path& output : outputs) {
        const Paths files = files_of(output);
        listed.insert(listed.end(), files.begin(), files.end());
        surveyor.add_run(output, files);
      }
      return use(surveyor.finish());
    } catch (const InputError&) {
      if (std::ranges::all_of(listed, [](const fs::path& file) { return fs::exists(file); })) throw;
    }
  }
}

Paths runs_named(Paths outputs) {
  for (fs::path& output : outputs) {
    if (output.extension() == ".parts") output.replace_extension();
    if (files_of(output).empty() && with_shards({output}).empty()) {
      throw InputError(fmt::format("{}: there is no such file", output.string()));
    }
  }
  return with_shards(outputs);
}

std::vector<std::int64_t> unfinished_shards(const Header& header, const std::vector<IndexSet>& held,
                                            std::int64_t count) {
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 0; number < count; ++number) {
    for (std::size_t c = 0; c < held.size(); ++c) {
      const CellRecord& cell = header.cells[c];
      const auto lacks = [&](IndexRange range) { return !held[c].absent(range).empty(); };
      if (std::ranges::any_of(Shard{number, count}.share(cell.key, cell.games), lacks)) {
        numbers.push_back(number);
        break;
      }
    }
  }
  return numbers;
}

}  // namespace mblab
