// Owns a player, and copies the player when it is itself copied.
#pragma once

#include "plane/player.hpp"

namespace mblab::plane {

// A copy is empty if the player cannot be cloned.
class PlayerCopy : public std::unique_ptr<Player> {
 public:
  PlayerCopy(std::unique_ptr<Player> player = nullptr) : unique_ptr(std::move(player)) {}
  PlayerCopy(const PlayerCopy& other) : unique_ptr(other ? other->clone() : nullptr) {}
  PlayerCopy(PlayerCopy&&) noexcept = default;
  PlayerCopy& operator=(PlayerCopy&&) noexcept = default;
  ~PlayerCopy() = default;
};

}  // namespace mblab::plane
