#include "store/stored_games.hpp"

#include <algorithm>

namespace mblab {

StoredGames::StoredGames(const std::filesystem::path& path, const Header& experiment, Need need)
    : reader_(path), matches_(match_cells(reader_.header(), experiment, path, need)) {
  for (const Extent& extent : reader_.extents()) {
    if (matches_[extent.cell].cell != empty) order_.push_back(&extent);
  }
  std::ranges::sort(order_, {}, [this](const Extent* extent) {
    return GameAddress{matches_[extent->cell].cell, extent->first_index};
  });
}

std::int64_t StoredGames::count() const {
  std::int64_t games = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    if (match(i).outdated_reasons.empty()) {
      games += order_[i]->games.count;
    } else {
      for (const Block& block : read(i, {order_[i]->indices()})) games += block.games.rows();
    }
  }
  return games;
}

void StoredGames::visit_new(std::vector<IndexSet>& held, const Visit& visit) const {
  for (std::size_t i = 0; i < size(); ++i) {
    for (const Block& block : read(i, held[match(i).cell].absent(order_[i]->indices()))) {
      held[block.cell].add(block.indices());
      visit(block);
    }
  }
}

std::vector<Pack> StoredGames::packs(std::size_t i, GameAddress from) const {
  IndexRange wanted = order_[i]->indices();
  if (from.cell == match(i).cell) wanted.begin = std::max(wanted.begin, from.index);
  std::vector<Pack> packs;
  if (wanted == order_[i]->indices() && match(i).outdated_reasons.empty()) {
    packs.emplace_back(reader_.read_packed(*order_[i])).outline.first.cell = match(i).cell;
  } else {
    for (const Block& block : read(i, {wanted})) packs.push_back(packed(block));
  }
  return packs;
}

std::vector<Block> StoredGames::read(std::size_t i, const std::vector<IndexRange>& wanted) const {
  std::vector<Block> pieces;
  if (wanted.empty()) return pieces;
  Block block = reader_.read(*order_[i]);
  block.cell = match(i).cell;
  const std::vector<std::int64_t>& reasons = match(i).outdated_reasons;
  if (reasons.empty() && wanted[0] == block.indices()) {
    pieces.push_back(std::move(block));
    return pieces;
  }
  const std::size_t reason = place_of(reason_column, reader_.header().schema.games);
  IndexSet outdated;
  for (std::int64_t row = 0; row < block.games.rows() && !reasons.empty(); ++row) {
    if (std::ranges::count(reasons, block.games[row][reason]) == 0) continue;
    outdated.add({block.first_index + row, block.first_index + row + 1});
  }
  for (const IndexRange range : wanted) {
    for (const IndexRange valid : outdated.absent(range)) pieces.push_back(block.slice(valid));
  }
  return pieces;
}

}  // namespace mblab
