// The tables in which `run` and `status` print a line for each cell.
#pragma once

#include <functional>

#include "batch/tally.hpp"
#include "core/words.hpp"

namespace mblab {

// Warns, on standard error, of the games that say less than they seem to.
void report_doubts(const std::vector<Tally>& tallies);

// Such as "(shard 1/4) ", or nothing for a whole run.
std::string shard_remark(Shard shard);
// One line for each cell, under a line with the settings that they share and the remark.
std::string cell_table(const Header& header, const std::string& remark, const TextRow& titles,
                       const std::function<TextRow(std::size_t)>& figures_of);
std::string summary_table(const Header& header, Shard shard, const std::vector<Tally>& tallies);

}  // namespace mblab
