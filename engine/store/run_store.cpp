#include "store/run_store.hpp"

#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <map>
#include <set>

#include "store/compatibility.hpp"
#include "store/writer.hpp"

namespace mblab {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t max_unsaved_values = 1 << 20;

template <class Write>
void writing(const fs::path& folder, Write write) {
  try {
    write();
  } catch (const hdf5::Error& error) {
    throw std::runtime_error(
        fmt::format("cannot write in {}: {}. The games saved there are kept, and the same command "
                    "resumes from them",
                    folder.string(), error.what()));
  }
}

}  // namespace

RunStore::RunStore(fs::path output, Header header, const Visit& visit)
    : output_(std::move(output)), folder_(output_.string() + ".parts"), header_(std::move(header)) {
  take_folder();
  try {
    if (fs::exists(output_)) adopt(output_, visit);
    adopt_parts(visit);
  } catch (const DamagedFile& error) {
    release_folder();
    throw InputError(
        fmt::format("{}. It is left as it is: choose another output, or remove it", error.what()));
  } catch (...) {
    release_folder();
    throw;
  }
  sort_stored();
}

RunStore::~RunStore() { release_folder(); }

void RunStore::take_folder() {
  const auto unwritable = [this](const std::string& cause) {
    return InputError(
        fmt::format("cannot write {}: {}. Give -o a file in a folder that exists and "
                    "that you can write to",
                    output_.string(), cause));
  };
  std::error_code error;
  if (!output_.has_filename() || fs::is_directory(output_, error)) {
    throw unwritable("it is a folder");
  }
  fs::create_directory(folder_, error);
  if (error) throw unwritable(error.message());
  lock_.reset(std::fopen((folder_ / "lock").c_str(), "we"));
  if (!lock_) throw unwritable(std::generic_category().message(errno));
  // The kernel drops this lock when the process dies. A file system without locks is let through.
  if (::flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(
        fmt::format("another process is writing {}: wait for it, or choose another "
                    "output",
                    output_.string()));
  }
}

// The folder stays only if it has parts in it.
void RunStore::release_folder() {
  std::error_code ignored;
  fs::remove(folder_ / "writing.tmp", ignored);
  fs::remove(folder_ / "lock", ignored);
  fs::remove(folder_, ignored);
}

void RunStore::adopt(const fs::path& path, const Visit& visit) {
  const ResultReader reader(path);
  const std::vector<std::int64_t> cell_of = match_cells(reader.header(), header_, path.string());
  // A kill just after the join leaves parts that the output already holds.
  const auto is_in_output = [&](const Extent& extent) {
    return std::any_of(stored_.begin(), stored_.end(), [&](const Stored& s) {
      return s.file == 0 && s.cell == cell_of[extent.cell] &&
             s.extent.first_index <= extent.first_index &&
             extent.first_index < s.extent.first_index + s.extent.games.count;
    });
  };
  if (!files_.empty() && files_[0] == output_ && !reader.extents().empty() &&
      is_in_output(reader.extents().front())) {
    fs::remove(path);
    return;
  }
  // Every checksum must pass before any game counts.
  for (const Extent& extent : reader.extents()) reader.read(extent);
  for (const Extent& extent : reader.extents()) {
    Block block = reader.read(extent);
    block.cell = cell_of[extent.cell];
    visit(block);
    stored_.push_back({block.cell, files_.size(), extent});
  }
  files_.push_back(path);
  output_is_current_ = path == output_ && reader.header().experiment == header_.experiment &&
                       reader.header().overrides == header_.overrides;
}

void RunStore::adopt_parts(const Visit& visit) {
  std::set<fs::path> parts;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
    if (entry.path().extension() == ".h5") parts.insert(entry.path());
  }
  for (const fs::path& part : parts) {
    try {
      adopt(part, visit);
    } catch (const DamagedFile& error) {
      fmt::print(stderr, "mblab: {}; its games will be played again\n", error.what());
      fs::remove(part);
    }
  }
}

void RunStore::sort_stored() {
  std::sort(stored_.begin(), stored_.end(), [](const Stored& a, const Stored& b) {
    return std::pair(a.cell, a.extent.first_index) < std::pair(b.cell, b.extent.first_index);
  });
}

std::vector<std::vector<IndexRange>> RunStore::missing() const {
  std::vector<std::vector<IndexRange>> ranges(header_.cells.size());
  std::vector<std::int64_t> next(header_.cells.size());
  const auto skip_to = [&](std::size_t cell, std::int64_t index) {
    if (index < next[cell]) {
      throw InputError(fmt::format("{} holds game {} of cell {} twice: remove the copied part",
                                   folder_.string(), index, header_.cells[cell].key));
    }
    if (index > next[cell]) ranges[cell].push_back({next[cell], index});
  };
  for (const Stored& s : stored_) {
    skip_to(s.cell, s.extent.first_index);
    next[s.cell] = s.extent.first_index + s.extent.games.count;
  }
  for (std::size_t cell = 0; cell < ranges.size(); ++cell) skip_to(cell, header_.cells[cell].games);
  return ranges;
}

void RunStore::add(Block block) {
  unsaved_values_ += block.games.values.size();
  for (const Table& detail : block.details) unsaved_values_ += detail.values.size();
  unsaved_.push_back(std::move(block));
  // Often at first, then less so, or a week's run would leave a million files.
  using namespace std::chrono_literals;
  const auto now = Clock::now();
  const auto interval = std::clamp<Clock::duration>((now - started_) / 20, 500ms, 2min);
  if (unsaved_values_ >= max_unsaved_values || now - last_saved_ >= interval) save();
}

void RunStore::save() {
  if (unsaved_.empty()) return;
  std::sort(unsaved_.begin(), unsaved_.end(), [](const Block& a, const Block& b) {
    return std::pair(a.cell, a.first_index) < std::pair(b.cell, b.first_index);
  });
  // Named after its first game, which no other part has.
  const Block& first = unsaved_.front();
  const fs::path part =
      folder_ / fmt::format("{}-{}.h5", header_.cells[first.cell].key, first.first_index);
  writing(folder_, [&] {
    ResultWriter writer(folder_ / "writing.tmp", header_);
    for (const Block& block : unsaved_) writer.add(block);
    for (const Extent& extent : writer.commit(part)) {
      stored_.push_back({extent.cell, files_.size(), extent});
    }
  });
  files_.push_back(part);
  output_is_current_ = false;
  unsaved_.clear();
  unsaved_values_ = 0;
  last_saved_ = Clock::now();
}

void RunStore::finish() {
  save();
  sort_stored();
  if (!output_is_current_) writing(folder_, [this] { join(); });
  for (const fs::path& file : files_) {
    if (file != output_) fs::remove(file);
  }
}

void RunStore::join() {
  ResultWriter writer(folder_ / "writing.tmp", header_);
  // Neighbouring games are in a few neighbouring parts, and each open part costs memory.
  constexpr std::size_t max_open = 3;
  std::vector<std::unique_ptr<ResultReader>> open;
  for (const Stored& s : stored_) {
    auto reader = std::find_if(open.begin(), open.end(),
                               [&](const auto& r) { return r->path() == files_[s.file]; });
    if (reader == open.end()) {
      if (open.size() == max_open) open.erase(open.begin());
      reader = open.insert(open.end(), std::make_unique<ResultReader>(files_[s.file]));
    }
    Block block = (*reader)->read(s.extent);
    block.cell = s.cell;
    writer.add(block);
  }
  writer.commit(output_);
}

}  // namespace mblab
