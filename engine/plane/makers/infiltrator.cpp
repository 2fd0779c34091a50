// `infiltrator`: a Maker who attacks fences. She grows one hole a vertex at a time, and each
// attempt is a campaign. For each move she draws candidates where a fence is weakest, guesses the
// fence that each would get from the last one that she saw, and plays one whose hole would survive
// it. If any hole that lacks one vertex has survived, she finishes it.
//
// Four campaigns take turns. The first is a flat chain that dives into each fence, which beats a
// Breaker who never fences a point again. The second is a flat chain of long steps, which is
// thinner than the fences of a Breaker who ignores the angle rule. The third grows a flat chain at
// both ends, which leaves its oldest points in the middle, where no fence is sure to help. The
// fourth mixes all tactics.
#include <map>

#include "plane/extending.hpp"
#include "plane/makers/growing_hole.hpp"
#include "plane/offset.hpp"
#include "plane/strategy.hpp"

namespace mblab::plane {
namespace {

// A tactic says how far from a vertex of her hole Maker plays, and in which direction.
enum class Reach : std::uint8_t { in_fence, in_territory, far };
enum class Aim : std::uint8_t { flat, wide, along_edge, critical };

struct Tactic {
  Reach reach;
  Aim aim;
};

constexpr int flatness = 12;  // a flat turn is about 2^-12 radians
constexpr int patience = 4;   // a campaign ends after this many moves without a record
constexpr int candidates = 24;

struct Direction {
  double x;
  double y;

  static Direction of(const Offset& offset) {
    const double length = std::sqrt(offset.x * offset.x + offset.y * offset.y);
    return {offset.x / length, offset.y / length};
  }
  Direction turned_left(double slope) const { return {x - slope * y, y + slope * x}; }
};

class Infiltrator final : public Player {
 public:
  Infiltrator(int k, int bits, Random random) : k_(k), bits_(bits), random_(random) {}

  std::unique_ptr<Player> clone() const override { return std::make_unique<Infiltrator>(*this); }

  Move move(const View& view) override {
    const Position& position = view.position;
    if (std::ssize(view.survivor) + 1 >= k_) {
      Point p = point_extending(position, hole_to_finish(position), random_);
      if (p.bits() <= bits_) return {std::move(p), "finish"};
    }
    observe(position);
    std::optional<Move> move = hole_.size() == 0 ? std::nullopt : best_extension(position);
    if (!move) {
      // With no precision left to go deeper, Maker starts afresh.
      move = {point_in_box(position, random_), "new campaign"};
      start_campaign();
      hole_ = {};
    }
    hole_ = hole_.with(move->point, position.size()).value();
    mine_.push_back(position.size());
    seen_ = position.size() + 1;
    return std::move(*move);
  }

 private:
  void observe(const Position& position) {
    if (mine_.empty()) return;
    // Each new point is taken to be a post of the fence round Maker's nearest point.
    std::map<Index, std::vector<Offset>> fresh;
    for (Index i = seen_; i < position.size(); ++i) {
      const auto [centre, offset] = nearest_own_point(position, position[i]);
      fresh[centre].push_back(offset);
    }
    for (auto& [centre, posts] : fresh) fences_[centre] = std::move(posts);

    hole_.shrink_to_avoid(position.points().subspan(seen_));
    moves_since_record_ = hole_.size() > record_ ? 0 : moves_since_record_ + 1;
    record_ = std::max(record_, hole_.size());
    if (moves_since_record_ >= patience) {
      // The campaign starts at Maker's newest point, so that the lengths of her coordinates add up
      // and do not multiply.
      start_campaign();
      hole_ = GrowingHole().with(position[mine_.back()], mine_.back()).value();
    }
  }

  void start_campaign() {
    ++campaign_;
    record_ = 0;
    moves_since_record_ = 0;
  }

  std::pair<Index, Offset> nearest_own_point(const Position& position, const Point& p) const {
    std::optional<std::pair<Index, Offset>> nearest;
    for (const Index i : mine_) {
      if (position[i] == p) continue;
      const Offset offset(position[i], p);
      if (!nearest || offset.exponent <= nearest->second.exponent) nearest.emplace(i, offset);
    }
    return nearest.value_or(std::pair(mine_.back(), Offset({0, 0}, {1, 0})));
  }

  std::optional<Move> best_extension(const Position& position) {
    const int room = nearest_own_point(position, position[mine_.back()]).second.exponent;
    std::optional<Move> doomed;
    for (int i = 0; i < candidates; ++i) {
      const bool by_plan = campaign_ % 4 < 3 && i < candidates / 3;
      const Tactic tactic =
          by_plan
              ? Tactic{campaign_ % 4 == 0 ? Reach::in_fence : Reach::far, Aim::flat}
              : Tactic{static_cast<Reach>(random_.below(3)), static_cast<Aim>(random_.below(4))};
      const bool at_newest = by_plan ? campaign_ % 4 < 2 : random_.coin();
      const std::size_t v = at_newest ? hole_.newest() : random_.below(hole_.size());
      const int distance = distance_for(tactic.reach, v);
      if (flatness - distance + 50 > bits_) continue;
      Point p = point_beside(position.set(), v, tactic.aim, distance);
      if (p.bits() > bits_) continue;
      const auto longer = hole_.with(p, position.size());
      if (!longer) continue;
      const bool is_safe = by_plan || static_cast<int>(longer->size()) >= k_ ||
                           !longer->contains_any(expected_fence(p, distance - room));
      if ((!is_safe && doomed) || longer->newest_corner_contains_any(position.points())) continue;
      Move move{std::move(p), note_for(tactic)};
      if (is_safe) return move;
      doomed = std::move(move);
    }
    return doomed;
  }

  static std::string_view note_for(Tactic tactic) {
    if (tactic.aim == Aim::critical) return "at a critical angle";
    if (tactic.reach == Reach::in_fence) return "inside a fence";
    return tactic.reach == Reach::in_territory ? "inside a disk" : "far";
  }

  // Returns the distance as an exponent of two.
  int distance_for(Reach reach, std::size_t v) {
    const int far = hole_.size() == 1 && mine_.size() == 1 ? -2 : scale_at(v);
    int fence = far;
    for (const Offset& post : fences_[hole_.index(v)]) fence = std::min(fence, post.exponent);
    if (reach == Reach::in_fence) return fence - 2;
    if (reach == Reach::in_territory) return fence + random_.below(far - fence + 1);
    return far - random_.below(2);
  }

  // Returns the exponent of the shorter edge at a vertex, or for a lone point, of a few times the
  // size of its fence.
  int scale_at(std::size_t v) {
    if (hole_.size() == 1) {
      const std::vector<Offset>& posts = fences_[hole_.index(v)];
      return posts.empty() ? -2 : std::min(posts.front().exponent + 4, -2);
    }
    return std::min(Offset(hole_[v], hole_[v + 1]).exponent,
                    Offset(hole_[v], hole_[v + hole_.size() - 1]).exponent);
  }

  Point point_beside(const PointSet& set, std::size_t v, Aim aim, int distance) {
    const Direction d = direction_for(v, aim);
    const Point target = hole_[v] + scaled(Point{d.x, d.y}, distance);
    const int blur = distance - flatness - 4;
    return point_near(set, target, blur, blur, random_);
  }

  // A point extends the hole if it lies between one edge, continued past the vertex, and the other.
  Direction direction_for(std::size_t v, Aim aim) {
    const double slight = std::ldexp(1 + random_.fraction(8), -flatness);
    const std::vector<Offset>& posts = fences_[hole_.index(v)];
    if (aim == Aim::critical && !posts.empty()) {
      // Aim just past a post, or just past where a post of the new point will lie along the edge.
      const Direction post = Direction::of(posts[random_.below(posts.size())]);
      const double sign = random_.coin() ? 1 : -1;
      return Direction{sign * post.x, sign * post.y}.turned_left(random_.coin() ? slight : -slight);
    }
    if (hole_.size() == 1) return {2 * random_.fraction(20) - 1, random_.coin() ? 1.0 : -1.0};
    const bool forwards = random_.coin();
    const std::size_t back = hole_.size() - 1;
    const double inwards = forwards ? 1 : -1;
    const Direction onwards = Direction::of(Offset(hole_[v + (forwards ? back : 1)], hole_[v]));
    const Direction other = Direction::of(Offset(hole_[v], hole_[v + (forwards ? 1 : back)]));
    if (aim == Aim::flat) return onwards.turned_left(inwards * slight);
    if (aim == Aim::along_edge) return other.turned_left(-inwards * slight);
    const double share = random_.fraction(16);
    return Direction{share * onwards.x + (1 - share) * other.x,
                     share * onwards.y + (1 - share) * other.y}
        .turned_left(hole_.size() == 2 ? 1 : 0);
  }

  // Guesses p's fence: the last fence, moved to p and scaled with the room round Maker's points.
  std::vector<Point> expected_fence(const Point& p, int scale) {
    std::vector<Point> posts;
    for (const Offset& post : fences_[mine_.back()]) {
      posts.push_back(p + scaled(Point{post.x, post.y}, post.exponent + scale));
    }
    return posts;
  }

  int k_;
  int bits_;
  Random random_;
  std::vector<Index> mine_;
  std::map<Index, std::vector<Offset>> fences_;  // the latest posts round each Maker point
  Index seen_ = 0;
  GrowingHole hole_;
  int campaign_ = -1;
  std::size_t record_ = 0;
  int moves_since_record_ = 0;
};

}  // namespace

Strategy infiltrator() {
  return {
      .name = "infiltrator",
      .side = Side::maker,
      .version = 2,
      .summary = "grows a hole inside disks, inside fences and at the critical angles",
      .parameters = {Parameter::whole("bits", 1024, 64, 1'000'000,
                                      "the longest coordinate that it plays")},
      .variants = {Variant::monochromatic, Variant::bichromatic},
      .nanoseconds_per_point = 300,
      .seeks_holes = true,
      .make =
          [](const Rules& rules, const Arguments& arguments, Random random) {
            return std::make_unique<Infiltrator>(rules.k, arguments["bits"], random);
          },
  };
}

}  // namespace mblab::plane
