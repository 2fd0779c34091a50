// The tree of an exhaustive search. Where it branches, it has a child for each face of the line
// arrangement. Its leaves are numbered depth first, so that any one can be played alone.
#pragma once

#include <atomic>

#include "plane/exhaust/line.hpp"

namespace mblab::plane {

class Tree {
 public:
  static constexpr std::int64_t max_leaves = 1'000'000'000;
  // Before the last branching. Each is played to, and kept in memory.
  static constexpr std::int64_t max_positions = 2'000'000;
  // On the board where it branches. An arrangement grows with the fourth power.
  static constexpr Index max_points = 80;

  // Counts the leaves. The setup must have a branching, and outlive the tree. Throws SettingError
  // if the tree is too large, or does not branch.
  Tree(const Setup& setup, std::uint64_t seed, int threads);

  std::uint64_t seed() const { return seed_; }
  std::int64_t leaves() const { return root_.leaves; }
  // Throws InputError if there is no such leaf, or a player does not repeat its moves.
  Play play(std::int64_t leaf, bool keep_notes) const;

 private:
  struct Node {
    Point point = {};             // the choice that leads here
    std::int64_t first_leaf = 0;  // among those of its parent
    std::int64_t leaves = 1;
    std::optional<std::uint64_t> position = {};  // its digest, if the game branches here
    std::vector<Node> children = {};  // none at the last branching: there would be too many
  };

  void refuse_if_too_large() const;
  void grow(Node& node, const std::vector<Point>& line);
  Point last_choice(const Node& node, const View& view, std::int64_t face) const;

  const Setup& setup_;
  std::uint64_t seed_;
  std::uint64_t serial_;  // unlike its address, no later tree has it
  Node root_;
  std::atomic<std::int64_t> leaves_so_far_ = 0;
  std::atomic<std::int64_t> positions_so_far_ = 0;
};

}  // namespace mblab::plane
