#include "plane/search/alpha_beta.hpp"

#include "plane/search/segments.hpp"

namespace mblab::plane::search {
namespace {

constexpr int max_plies = LocalPosition::max_depth;
constexpr double unbounded = std::numeric_limits<double>::infinity();
// The value to Maker of winning one ply sooner. A largest hole at the root weighs 1.
constexpr double ply_of_a_win = 0x1p36;

// The root spends one node in `root_share` on its candidates, and searches the best `root_width`.
constexpr int root_share = 10;
constexpr int root_width = 20;
// Each later move has one scan. The searcher follows the best few of its own first moves in a turn,
// and otherwise only the best: in the games measured, more of the opponent's gained nothing.
constexpr int own_width = 3;
// After the first scan, `refining` segments of each pass through the best `refined` moves so far.
constexpr int refining = 4;
constexpr int refined = 2;
// Breaker's further points in a turn are chosen greedily, and at most this many are foreseen.
constexpr int points_foreseen = 6;
// A root move's gain counts this many times, since later gains rest on fewer samples.
constexpr int root_emphasis = 3;

}  // namespace

Turn AlphaBeta::after(Turn turn) const {
  if (turn.breakers_points > 1) return {turn.round, turn.breakers_points - 1};
  if (turn.breakers_points == 1) return {turn.round + 1, 0};
  // A changing bias is known only up to max_rounds, and no move may depend on that limit.
  const std::int64_t round = rules_->bias.is_constant() ? turn.round : plies_[0].turn.round;
  const auto points = std::min<std::int64_t>(rules_->bias.points_in(round), points_foreseen);
  return {points > 0 ? turn.round : turn.round + 1, points};
}

// After a move that leaves a hole of this size, Maker has won or can finish at once.
int AlphaBeta::deciding_size(int ply) const {
  if (rules_->ending != Ending::first_hole) return std::numeric_limits<int>::max();
  return after(plies_[ply].turn).mover() == Side::maker ? rules_->k - 1 : rules_->k;
}

// Weights are kept within the range of a float.
void AlphaBeta::set_weights(int largest) {
  const auto base = static_cast<float>(settings_.base);
  weights_[largest] = 1;
  for (int size = largest; size > 0; --size) {
    weights_[size - 1] = std::max(weights_[size] / base, 0x1p-80F);
  }
  for (int size = largest; size <= largest + max_plies; ++size) {
    weights_[size + 1] = std::min(weights_[size] * base, 0x1p80F);
  }
}

double AlphaBeta::potential_of(const LocalPosition& local) const {
  double potential = 0;
  for (int size = local.largest(), larger = 0; larger < std::ssize(local.holes()); --size) {
    const int count = local.count_from(size);
    potential += (count - std::exchange(larger, count)) * weights_[size];
  }
  return potential;
}

Segments AlphaBeta::draw_segments(int ply) {
  const Ply& now = plies_[ply];
  Segments segments;
  int drawn = 0;
  if (!now.choices.empty()) {
    for (; drawn < refining; ++drawn) {
      const auto rank = random_->below(std::min<std::size_t>(now.choices.size(), refined));
      segments[drawn] = segment_through(now.choices[rank].place, *random_);
    }
  } else if (now.killer && now.killer->origin < local_->size()) {
    segments[drawn++] = segment_through(*now.killer, *random_);
  }
  for (; drawn < segments_in_scan; ++drawn) {
    segments[drawn] = new_segment(*local_, now.turn.mover(), *random_);
  }
  return segments;
}

// Lists the best moves found, with one for each score.
void AlphaBeta::list_choices(int ply, std::int64_t scans, int width) {
  Ply& now = plies_[ply];
  std::vector<Choice>& choices = now.choices;
  const double sign = now.turn.mover() == Side::maker ? 1 : -1;
  const double before = potential_of(*local_);
  const int deciding = deciding_size(ply);
  double least = -unbounded;
  choices.clear();
  for (; scans > 0; --scans) {
    const Segments segments = draw_segments(ply);
    Prospects prospects;
    scan(*local_, segments, weights_, is_usable(now.turn.mover()), prospects);
    nodes_ += moves_in_scan;
    // Of equal moves the most central is kept, as it leaves more room and so shorter coordinates.
    for (int i = 0; i < moves_on_segment; ++i) {
      const int step = moves_on_segment / 2 + (i % 2 == 0 ? i / 2 : -1 - i / 2);
      for (int s = 0; s < segments_in_scan; ++s) {
        const double gain = prospects.potential[step][s] - before;
        const int largest = prospects.largest[step][s];
        double value = now.potential + gain;
        if (largest >= deciding)
          value += ply_of_a_win * (2 * max_plies - ply - (rules_->k - largest));
        const double score = sign * value;
        if (score <= least) continue;
        const auto at = std::ranges::lower_bound(choices, score, std::greater(), &Choice::score);
        if (at != choices.end() && at->score == score) continue;
        choices.insert(at, {place_on(segments[s], step), gain, score, largest});
        if (std::ssize(choices) > width) choices.pop_back();
        if (std::ssize(choices) == width) least = choices.back().score;
      }
    }
  }
}

// Returns the choice's score for the mover, looking ahead by `turns`, this one included.
double AlphaBeta::score_of(int ply, const Choice& choice, int turns, double alpha, double beta) {
  const Ply& now = plies_[ply];
  const Turn turn = after(now.turn);
  if (now.turn.breakers_points <= 1) --turns;
  if (turns == 0 || choice.largest >= deciding_size(ply) || ply + 1 == max_plies)
    return choice.score;

  local_->push(local_->point_at(choice.place.origin, choice.place.offset),
               is_usable(now.turn.mover()));
  Ply& next = plies_[ply + 1];
  next.turn = turn;
  next.potential = now.potential + choice.gain * (ply == 0 ? root_emphasis : 1);
  const double score = turn.mover() == now.turn.mover()
                           ? best_score(ply + 1, turns, alpha, beta)
                           : -best_score(ply + 1, turns, -beta, -alpha);
  local_->pop();
  return score;
}

double AlphaBeta::best_score(int ply, int turns, double alpha, double beta) {
  Ply& now = plies_[ply];
  const bool is_last = turns == 1 && now.turn.breakers_points <= 1;
  const bool opens_turn = plies_[ply - 1].turn.breakers_points <= 1;
  const bool is_own = now.turn.mover() == plies_[0].turn.mover();
  list_choices(ply, 1, is_own && opens_turn && !is_last ? own_width : 1);
  double best = -unbounded;
  for (const Choice& choice : now.choices) {
    if (best >= beta || nodes_ > settings_.nodes) break;
    const double score = score_of(ply, choice, turns, std::max(alpha, best), beta);
    if (score <= best) continue;
    best = score;
    now.killer = choice.place;
  }
  return best;
}

// A move that proves better goes to the front, so a search that is cut short still counts.
void AlphaBeta::search_root(int turns) {
  std::vector<Choice>& choices = plies_[0].choices;
  double best = -unbounded;
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    const double score = score_of(0, *choice, turns, best, unbounded);
    if (nodes_ > settings_.nodes) return;
    if (score <= best) continue;
    best = score;
    std::rotate(choices.begin(), choice, choice + 1);
  }
}

std::span<const Choice> AlphaBeta::search(const Rules& rules, Settings settings,
                                          LocalPosition& local, Turn turn, int count,
                                          Random& random) {
  rules_ = &rules;
  settings_ = settings;
  local_ = &local;
  random_ = &random;
  nodes_ = 0;
  set_weights(local.largest());
  for (Ply& ply : plies_) ply.killer.reset();
  Ply& root = plies_[0];
  root.turn = {turn.round, std::min<std::int64_t>(turn.breakers_points, points_foreseen)};
  const std::int64_t nodes = settings.looks_ahead ? settings.nodes / root_share : settings.nodes;
  list_choices(0, 1 + (nodes - 1) / moves_in_scan,
               settings.looks_ahead ? std::max(root_width, count) : count);
  // The potential swings from turn to turn, so a search is best ended after the opponent's. One
  // round alone chooses no better than the potential does, so the first search is of two.
  for (int turns = 4; settings.looks_ahead && turns <= max_plies && nodes_ <= settings.nodes;
       turns += 2) {
    search_root(turns);
  }
  return root.choices;
}

}  // namespace mblab::plane::search
