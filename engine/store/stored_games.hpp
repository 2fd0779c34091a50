// One file's games as games of an experiment that may have grown since: under its numbering of
// cells, in its order, and without those that a raised limit has outdated.
#pragma once

#include <functional>

#include "store/compatibility.hpp"
#include "store/reader.hpp"

namespace mblab {

using Visit = std::function<void(const Block&)>;

class StoredGames {
 public:
  // Throws DamagedFile or OtherExperiment.
  StoredGames(const std::filesystem::path& path, const Header& experiment,
              Need need = Need::every_cell);

  const ResultReader& reader() const { return reader_; }
  const std::vector<CellMatch>& matches() const { return matches_; }
  std::int64_t count() const;
  // Visits the games that their cell's set does not have yet, and adds them to it.
  void visit_new(std::vector<IndexSet>& held, const Visit& visit) const;

  // The file's extents, in the experiment's order.
  std::size_t size() const { return order_.size(); }
  GameAddress end(std::size_t i) const { return {match(i).cell, order_[i]->indices().end}; }
  // The extent's games from that one on. They are several packs, or none, where some are outdated.
  std::vector<Pack> packs(std::size_t i, GameAddress from) const;

 private:
  const CellMatch& match(std::size_t i) const { return matches_[order_[i]->cell]; }
  std::vector<Block> read(std::size_t i, const std::vector<IndexRange>& wanted) const;

  ResultReader reader_;
  std::vector<CellMatch> matches_;
  std::vector<const Extent*> order_;
};

}  // namespace mblab
