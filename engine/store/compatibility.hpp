// Whether stored games belong to an experiment.
#pragma once

#include "core/errors.hpp"
#include "core/records.hpp"

namespace mblab {

class OtherExperiment : public InputError {
 public:
  using InputError::InputError;
};

struct CellMatch {
  std::int64_t cell;  // its number in the experiment, or `empty` if it has no such cell
  // Raising a limit outdates just the games that it cut off, which have these reasons.
  std::vector<std::int64_t> outdated_reasons = {};
  std::string mismatch = {};  // why not, if it has a cell of that key
};

// A run continues a file only as a whole. From any other it may take just the cells that they
// share.
enum class Need : std::uint8_t { every_cell, some_cell };

// Whether they are the same, but for labels that `newer` adds at the end.
bool extends(const Schema& newer, const Schema& older);

// Finds each stored cell in `wanted`, which may have more cells, more games and higher limits.
// Throws OtherExperiment, naming the first difference, if it differs in any other way.
std::vector<CellMatch> match_cells(const Header& stored, const Header& wanted,
                                   const std::string& file, Need need = Need::every_cell);

// Adds the time that the stored games took to the experiment's cells.
void add_timings(const Header& stored, const std::vector<CellMatch>& matches,
                 std::vector<Timing>& timings);

// The first field of `stored` that has another value in `wanted`, or null.
const Field* differing_field(const CellRecord& stored, const CellRecord& wanted);
// The same in words.
std::string difference(const CellRecord& stored, const CellRecord& wanted, const Schema& schema);

}  // namespace mblab
