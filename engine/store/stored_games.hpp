// One file's games as games of an experiment that may have grown since: under its numbering of
// cells, in its order, and without those that a raised limit has outdated.
#pragma once

#include "store/compatibility.hpp"
#include "store/reader.hpp"

namespace mblab {

class StoredGames {
 public:
  // Throws DamagedFile or OtherExperiment.
  StoredGames(const std::filesystem::path& path, const Header& experiment,
              Need need = Need::every_cell);

  const ResultReader& reader() const { return reader_; }
  const std::vector<CellMatch>& matches() const { return matches_; }
  // Adds the time that this file's games took to their cells.
  void add_timings(std::vector<Timing>& timings) const {
    mblab::add_timings(reader_.header(), matches_, timings);
  }

  // The file's extents, in the experiment's order.
  std::size_t size() const { return order_.size(); }
  std::int64_t cell(std::size_t i) const { return matches_[order_[i]->cell].cell; }
  IndexRange indices(std::size_t i) const;
  // Several blocks, or none, where games are outdated.
  std::vector<Block> read(std::size_t i) const;

 private:
  ResultReader reader_;
  std::vector<CellMatch> matches_;
  std::vector<const Extent*> order_;
};

}  // namespace mblab
