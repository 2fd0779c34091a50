#include "store/join.hpp"

#include <fmt/format.h>

#include <deque>
#include <optional>
#include <set>

#include "store/stored_games.hpp"

namespace mblab {
namespace {

// A place in one file, which outlasts closing the file.
struct Cursor {
  // Reads until so many bytes are ready, or the file ends.
  void read(const Header& experiment, std::size_t bytes) {
    while (ready_bytes < bytes && !is_at_end) {
      if (!games) {
        // A run that is going on may have put more games in the file since it was last open.
        games = std::make_unique<StoredGames>(path, experiment);
        for (next = 0; next < games->size() && games->end(next) <= read_until;) ++next;
      }
      is_at_end = next == games->size();
      if (is_at_end) return games.reset();
      for (Pack& pack : games->packs(next, read_until)) {
        ready_bytes += ready.emplace_back(std::make_shared<Pack>(std::move(pack)))->bytes();
      }
      read_until = games->end(next++);
    }
  }

  const std::filesystem::path& path;
  std::unique_ptr<StoredGames> games = {};
  std::size_t next = 0;
  GameAddress read_until = {};
  bool is_at_end = false;
  std::deque<SharedPack> ready = {};
  std::size_t ready_bytes = 0;
};

// Takes packs in the order of their first games, and leaves out the games that it has seen.
class Once {
 public:
  explicit Once(const Header& experiment) : experiment_(experiment) {}

  // Null if no game is new.
  SharedPack news_in(const SharedPack& pack, const std::filesystem::path& path) {
    SharedPack news = pack;
    if (last_ && pack->outline.first < last_->outline.end()) {
      const Block block = unpacked(*pack, experiment_.schema);
      const IndexRange all = block.indices();
      const std::int64_t seen = last_->outline.end().index;
      compare(block, {all.begin, std::min(all.end, seen)}, path);
      if (all.end <= seen) return nullptr;
      news = std::make_shared<Pack>(packed(block.slice({seen, all.end})));
    }
    last_ = pack;
    last_path_ = &path;
    last_block_.reset();
    return news;
  }

 private:
  void compare(const Block& block, IndexRange both, const std::filesystem::path& path) {
    if (!last_block_) last_block_ = unpacked(*last_, experiment_.schema);
    if (block.slice(both) == last_block_->slice(both)) return;
    IndexRange game{both.begin, both.begin + 1};
    while (block.slice(game) == last_block_->slice(game)) game = {game.end, game.end + 1};
    throw InputError(
        fmt::format("{} and {} disagree about game {} of the cell {}: their players did not play "
                    "alike. Move one of the files away",
                    last_path_->string(), path.string(), game.begin,
                    described(experiment_.cells[block.cell], experiment_.schema)));
  }

  const Header& experiment_;
  SharedPack last_;  // the one that reaches furthest
  const std::filesystem::path* last_path_ = nullptr;
  std::optional<Block> last_block_;
};

}  // namespace

void join(const Paths& files, const Header& experiment,
          const std::function<void(const SharedPack&)>& use, std::size_t read_ahead) {
  std::deque<Cursor> cursors;
  // The cursors that have games left, and those of them whose files are open, by their next game.
  std::set<std::pair<GameAddress, std::size_t>> waiting;
  std::set<std::pair<GameAddress, std::size_t>> open;
  const auto queue = [&](std::size_t number) {
    Cursor& cursor = cursors[number];
    cursor.read(experiment, 1);
    if (cursor.ready.empty()) return;
    waiting.emplace(cursor.ready.front()->outline.first, number);
    if (cursor.games) open.emplace(cursor.ready.front()->outline.first, number);
    if (open.size() <= max_open_files) return;
    Cursor& needed_last = cursors[open.extract(--open.end()).value().second];
    needed_last.read(experiment, read_ahead / files.size());
    needed_last.games.reset();
  };
  for (const std::filesystem::path& file : files) {
    cursors.push_back({file});
    queue(cursors.size() - 1);
  }
  for (Once once(experiment); !waiting.empty();) {
    const auto [address, number] = waiting.extract(waiting.begin()).value();
    open.erase({address, number});
    Cursor& cursor = cursors[number];
    if (const SharedPack news = once.news_in(cursor.ready.front(), cursor.path)) use(news);
    cursor.ready_bytes -= cursor.ready.front()->bytes();
    cursor.ready.pop_front();
    queue(number);
  }
}

}  // namespace mblab
