// Owns a player, and copies the player when it is itself copied.
#pragma once

#include "plane/search/searcher.hpp"

namespace mblab::plane {

// A copy is empty if the player cannot be cloned.
class PlayerCopy : public std::unique_ptr<Player> {
 public:
  PlayerCopy(std::unique_ptr<Player> player = nullptr) : unique_ptr(std::move(player)) {}
  PlayerCopy(const PlayerCopy& other) : unique_ptr(other ? clone_of(*other) : nullptr) {}
  PlayerCopy(PlayerCopy&&) noexcept = default;
  PlayerCopy& operator=(PlayerCopy&&) noexcept = default;
  ~PlayerCopy() = default;

 private:
  static std::unique_ptr<Player> clone_of(const Player& player) {
    const auto* searcher = dynamic_cast<const search::Searcher*>(&player);
    return searcher != nullptr ? std::make_unique<search::Searcher>(*searcher) : player.clone();
  }
};

}  // namespace mblab::plane
