// Several runs of one experiment as one result file.
#pragma once

#include "store/incidents.hpp"
#include "store/reader.hpp"
#include "store/survey.hpp"

namespace mblab {

// The games that some files hold together, for each cell.
struct Holdings {
  explicit Holdings(const Header& header) : held(header.cells.size()), incidents(held.size()) {}

  std::vector<IndexSet> held;
  std::vector<Incidents> incidents;
};

// Throws InputError, as a merge would, if two of the files disagree about a game.
Holdings holdings_of(const Survey& survey);

struct Merged {
  Header header;
  Incidents incidents;
  std::int64_t games = 0;
  std::int64_t left = 0;
  std::string gaps = {};  // which games and shards are missing, in words; empty if none
};

// Writes the games of the inputs, of their shards, and of the output if it has any. Throws
// InputError, with no file changed, if they do not belong together, if one is damaged, or if games
// are missing and `partial` is false.
Merged merge(const Paths& inputs, const std::filesystem::path& output, bool partial);

// A result file, or a snapshot of the games so far if its run has not ended or it has shards.
// Throws InputError if a merge of its files would.
ResultReader open_run(const std::filesystem::path& output);

}  // namespace mblab
