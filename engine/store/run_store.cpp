#include "store/run_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "store/join.hpp"
#include "store/writer.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

// A save closes a part that has so many bytes. The join takes milliseconds to open one, on a single
// thread. Every part repeats the cells, so a run of many takes larger ones.
std::size_t part_bytes(const Header& header) { return (8 << 20) + 1024 * header.cells.size(); }
// Quick games are saved early, once they take this much more memory than that.
constexpr std::size_t max_unsaved_bytes = 10 << 20;

template <class Write>
void writing(const fs::path& output, Write write) {
  const auto failure = [&output](const std::string& cause) {
    return std::runtime_error(
        fmt::format("cannot write in {}: {}. The games saved there are kept, and the same command "
                    "resumes from them",
                    parts_folder(output).string(), cause));
  };
  try {
    write();
  } catch (const hdf5::Error& error) {
    throw failure(error.what());
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  }
}

}  // namespace

RunStore::RunStore(fs::path output, Header header, Visit visit)
    : output_(std::move(output)),
      lock_(output_),
      header_(std::move(header)),
      visit_(std::move(visit)),
      settled_(header_.cells.size()),
      timings_(header_.cells.size()) {
  header_.timings.resize(header_.cells.size());
  try {
    if (fs::exists(output_)) adopt(output_);
    adopt_parts();
  } catch (const DamagedFile& error) {
    throw InputError(
        fmt::format("{}. It is left as it is: choose another output, or remove it", error.what()));
  } catch (const OtherExperiment& error) {
    throw InputError(
        fmt::format("{}. They are left as they are; choose another output with -o. With --reuse, "
                    "it copies any cells that are the same",
                    error.what()));
  }
  for (std::size_t c = 0; c < settled_.size(); ++c) {
    const CellRecord& cell = header_.cells[c];
    IndexSet share;
    for (const IndexRange range : header_.shard.share(cell.key, cell.games)) share.add(range);
    for (const IndexRange range : share.absent({0, INT64_MAX})) settled_[c].add(range);
    timings_[c].expected = header_.timings[c].expected;
  }
  begin_part();
}

void RunStore::adopt(const fs::path& file) {
  const StoredGames games(file, header_);
  games.reader().check_addresses();
  // A kill just after the join leaves parts that the output already holds.
  games.visit_new(settled_, visit_);
  const Header& stored = games.reader().header();
  add_timings(stored, games.matches(), timings_);
  output_is_current_ = file == output_ && stored.experiment == header_.experiment &&
                       stored.overrides == header_.overrides &&
                       (stored.shard == header_.shard || games.reader().missing_games() == 0);
}

void RunStore::adopt_parts() {
  Paths useless;
  for (const fs::path& part : parts_of(output_)) {
    try {
      const ResultReader reader(part);
      reader.check();
      if (reader.extents().empty()) {
        useless.push_back(part);
        continue;
      }
    } catch (const DamagedFile& error) {
      fmt::print(stderr, "mblab: {}; its games will be played again\n", error.what());
      useless.push_back(part);
      continue;
    }
    adopt(part);
  }
  for (const fs::path& part : useless) fs::remove(part);
}

std::set<std::string> RunStore::copy_from(const fs::path& file, Need need) {
  const StoredGames games(file, header_, need);
  games.visit_new(settled_, [this](const Block& block) {
    visit_(block);
    add(packed(block));
  });
  std::set<std::string> mismatches;
  for (const CellMatch& match : games.matches()) mismatches.insert(match.mismatch);
  mismatches.erase("");
  return mismatches;
}

std::vector<std::vector<IndexRange>> RunStore::missing() const {
  std::vector<std::vector<IndexRange>> ranges(header_.cells.size());
  for (std::size_t c = 0; c < ranges.size(); ++c) {
    ranges[c] = settled_[c].absent({0, header_.cells[c].games});
  }
  return ranges;
}

void RunStore::add(Pack pack, double seconds) {
  const auto [cell, first] = pack.outline.first;
  settled_[cell].add({first, pack.outline.end().index});
  if (seconds > 0) {
    for (Timing* timing : {&header_.timings[cell], &timings_[cell]}) {
      timing->add({timing->expected, pack.outline.rows[0], seconds});
    }
  }
  for (const KeptGame& game : std::exchange(pack.kept, {})) {
    if (kept_.offer(cell, game)) kept_bytes_ += game.transcript.size();
  }
  bytes_ += packs_.emplace_back(std::move(pack)).bytes();
  has_news_ = true;
  output_is_current_ = false;
  if (bytes_ + kept_bytes_ >= part_bytes(header_) + max_unsaved_bytes) save();
}

void RunStore::begin_part() {
  part_ = lock_.new_file(".h5");
  packs_.clear();
  kept_ = {};
  bytes_ = kept_bytes_ = 0;
  for (Timing& timing : header_.timings) timing = {timing.expected};
}

void RunStore::save() {
  if (!has_news_) return;
  const Stopwatch watch;
  tidy(packs_, header_.schema);
  writing(output_, [this] {
    ResultWriter writer(lock_.new_file(".tmp"), header_);
    writer.add_as_part(packs_, kept_);
    writer.commit(part_, output_);
  });
  bytes_ = 0;
  for (const Pack& pack : packs_) bytes_ += pack.bytes();
  if (bytes_ + kept_bytes_ >= part_bytes(header_)) begin_part();
  has_news_ = false;
  save_seconds_ = watch.seconds();
  last_saved_ = {};
}

// Often at first, then less so: a shared file system is slow to sync.
void RunStore::save_if_due() {
  const double pause = std::max(started_.seconds() / 20, 10 * save_seconds_);
  if (last_saved_.seconds() >= std::clamp(pause, 0.5, 60.0)) save();
}

void RunStore::finish() {
  if (!output_is_current_) {
    if (!packs_.empty()) save();
    begin_part();
    header_.timings = timings_;
    writing(output_, [this] {
      ResultWriter writer(lock_.new_file(".tmp"), header_, std::max<int>(header_.threads, 1));
      join(files_of(output_), header_, [&writer](const SharedPack& pack) { writer.add(pack); });
      writer.commit(followed(output_), output_);
    });
  }
  for (const fs::path& part : parts_of(output_)) fs::remove(part);
}

}  // namespace mblab
