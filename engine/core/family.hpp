// What a family of games gives the batch runner: its settings, its result columns, and "play one
// game from this seed". The runner and the store know nothing else about it.
#pragma once

#include <map>
#include <memory>

#include "core/parameters.hpp"
#include "core/records.hpp"

namespace mblab {

// Values as the user typed them, by key.
using Settings = std::map<std::string, std::string>;

struct SettingInfo {
  // Only in words do ranges and lists within a text mean "each of these".
  enum Kind : std::uint8_t { words, formula, path };

  std::string name;
  std::string default_value;  // empty if it is required, or depends on other settings
  std::string help;
  Kind kind = words;
};

struct StrategyInfo {
  std::string name;
  std::string side;
  int version;
  std::string summary;
  std::vector<std::string> games;
  std::vector<Parameter> parameters;
  std::string proved_bound;      // in words; empty if there is none
  std::string fingerprint = {};  // of an outside player
};

// One combination of settings, checked and ready to play. Threads share it.
class Cell {
 public:
  virtual ~Cell() = default;

  // Appends the game to the block, and writes its transcript if asked. The game is a function of
  // the seed, the cell's key and the index alone.
  virtual void play(std::uint64_t seed, std::int64_t index, Block& block,
                    std::string* transcript) const = 0;

  // What this game shows to be wrong, such as a proved bound; empty if nothing is.
  virtual std::string failure(Row game) const = 0;

  // Why this game says less than it seems to, in words that follow "3 games"; empty if it does not.
  virtual std::string_view doubt(Row game) const = 0;

  // Whether playing it again must give the same game. A program that stalled once may not again.
  virtual bool is_repeatable(Row /*game*/) const { return true; }

  CellRecord record;
  // Then a forfeit is a result like any other, and `play` adds each transcript to the block.
  bool has_outside_player = false;
  // Rough figures for one game, from the settings alone. They steer scheduling, never results.
  double nanoseconds = 0;
  double bytes = 0;
};

class Family {
 public:
  virtual ~Family() = default;

  virtual std::vector<SettingInfo> settings() const = 0;
  virtual std::vector<StrategyInfo> strategies() const = 0;
  virtual Schema schema() const = 0;
  // Throws SettingError. The fields of a cell's record, as text, make that cell again. The cell
  // must not outlive the family.
  virtual std::unique_ptr<Cell> make_cell(const Settings& settings) const = 0;
};

}  // namespace mblab
