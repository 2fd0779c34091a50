#include "plane/search/scan.hpp"

#include "core/vector_versions.hpp"

namespace mblab::plane::search {
namespace {

constexpr double middle_move = (moves_on_segment - 1) / 2.0;

// A set of moves, with a word for each segment.
using Words = std::uint32_t __attribute__((vector_size(4 * segments_in_scan)));
struct alignas(sizeof(Words)) Moves {
  Words bits;
};

// A number for each of half the segments, as wider vectors of doubles compile badly.
constexpr int half = segments_in_scan / 2;
using Numbers = double __attribute__((vector_size(8 * half)));
using Floats = float __attribute__((vector_size(4 * segments_in_scan)));
using Wholes = std::int32_t __attribute__((vector_size(4 * segments_in_scan)));
struct alignas(sizeof(Numbers)) Vectors {
  void set(int segment, Vector v) {
    x[segment / half][segment % half] = v.x;
    y[segment / half][segment % half] = v.y;
    length[segment / half][segment % half] = std::abs(v.x) + std::abs(v.y);
  }

  Numbers x[2];
  Numbers y[2];
  Numbers length[2];
};

// How the moves lie to one line.
struct Sides {
  Moves right;
  Moves blocked;  // those whose triangle with the line's two points is not empty
};

// `points` are seen from each segment's origin, and so is its first move.
MBLAB_VECTOR_VERSIONS void find_sides(std::span<const LocalPosition::Line> lines,
                                      const Vectors* points, const Vectors& first,
                                      const Vectors& step, Sides* __restrict sides) {
  for (const LocalPosition::Line& line : lines) {
    const Vectors& a = points[line.from];
    const Vectors& b = points[line.to];
    const auto [dx, dy] = line.direction;
    using HalfFloats = float __attribute__((vector_size(4 * half)));
    HalfFloats heights[2];
    HalfFloats rises[2];
    for (int h = 0; h < 2; ++h) {
      // The line's nearer point gives the more precise height.
      const auto is_nearer = a.length[h] < b.length[h];
      const Numbers height = dx * (first.y[h] - (is_nearer ? a.y[h] : b.y[h])) -
                             dy * (first.x[h] - (is_nearer ? a.x[h] : b.x[h]));
      const Numbers rise = dx * step.y[h] - dy * step.x[h];
      heights[h] = __builtin_convertvector(height / rise, HalfFloats);
      rises[h] = __builtin_convertvector(rise, HalfFloats);
    }
    Floats crossing = 1 - __builtin_shufflevector(heights[0], heights[1], 0, 1, 2, 3, 4, 5, 6, 7);
    crossing = crossing > 0 ? crossing : 0;
    crossing = crossing < moves_on_segment ? crossing : moves_on_segment;
    const Words before = __builtin_convertvector(__builtin_convertvector(crossing, Wholes), Words);
    const Words early = ((Words{} + 1) << before / 2 << (before - before / 2)) - 1;
    const Floats rise = __builtin_shufflevector(rises[0], rises[1], 0, 1, 2, 3, 4, 5, 6, 7);
    sides->right.bits = early ^ (__builtin_bit_cast(Wholes, rise) >> 31);
    sides->blocked.bits = Words{};
    ++sides;
  }
}

// Adds the holes of one size to the prospects. Each hole has the set of the moves that leave it
// standing. The sets are added up one binary digit at a time, which uses them up.
[[gnu::always_inline]] inline void add_holes(Moves* sets, std::size_t count, int size, float weight,
                                             Prospects& prospects) {
  std::array<Moves, 16> digits;
  int length = 0;
  for (; count > 0; ++length, count /= 2) {
    Words sum = count % 2 == 1 ? sets[count - 1].bits : Words{};
    for (std::size_t i = 0; i < count / 2; ++i) {
      const Words a = sets[2 * i].bits;
      const Words b = sets[2 * i + 1].bits;
      sets[i].bits = (a & b) | (sum & (a ^ b));
      sum ^= a ^ b;
    }
    digits[length].bits = sum;
  }
  // A word has room for the counts of two moves, 16 steps apart.
  for (int step = 0; step < 16; ++step) {
    Words two{};
    for (int digit = length; digit-- > 0;) two += two + (digits[digit].bits >> step & 0x10001);
    for (const int later : {0, 16}) {
      const Wholes holes = __builtin_convertvector(two >> later & 0xffff, Wholes);
      auto& potential = prospects.potential[step + later];
      auto& largest = prospects.largest[step + later];
      const Wholes before = __builtin_bit_cast(Wholes, largest);
      potential = __builtin_bit_cast(
          Prospects::Row<float>,
          __builtin_bit_cast(Floats, potential) + __builtin_convertvector(holes, Floats) * weight);
      largest = __builtin_bit_cast(Prospects::Row<int>, before > 0 ? before : (holes > 0) & size);
    }
  }
}

// The holes of one size after a move are the survivors of that size, and the extended holes of the
// size below. `sets` has room for two for each hole.
MBLAB_VECTOR_VERSIONS void weigh_holes(const LocalPosition& local, Sides* sides, Moves* sets,
                                       std::span<const float> weights, bool usable,
                                       Prospects& __restrict prospects) {
  for (const LocalPosition::Corner corner : local.corners()) {
    sides[corner.chord].blocked.bits |=
        sides[corner.first].right.bits & sides[corner.second].right.bits;
  }
  prospects = {};
  const std::span<const LocalPosition::Polygon> holes = local.holes();
  if (holes.empty()) return;
  Moves* extending = sets + holes.size();
  Moves* sparing = sets;
  auto hole = holes.begin();
  std::size_t larger_count = 0;
  for (int size = holes.front().size; size >= holes.back().size - 1; --size) {
    std::size_t count = 0;
    for (; hole != holes.end() && hole->size == size; ++hole, ++count) {
      Words once{};
      Words twice{};
      for (const LocalPosition::LineNumber edge : local.edges_of(*hole)) {
        twice |= (once & sides[edge].right.bits) | sides[edge].blocked.bits;
        once |= sides[edge].right.bits;
      }
      sparing[count].bits = once;
      extending[larger_count + count].bits = once & ~twice;
    }
    add_holes(extending, larger_count + (usable ? count : 0), size + 1, weights[size + 1],
              prospects);
    std::swap(sparing, extending);
    larger_count = count;
  }
}

}  // namespace

Place place_on(Place segment, int step) {
  segment.offset = segment.offset + segment.along * ((step - middle_move) / moves_on_segment);
  return segment;
}

void scan(const LocalPosition& local, const Segments& segments, std::span<const float> weights,
          bool usable, Prospects& prospects) {
  thread_local std::array<Vectors, LocalPosition::capacity> points;
  thread_local std::vector<Sides> sides;
  thread_local std::vector<Moves> sets;
  if (sides.size() < local.lines().size()) sides.resize(local.lines().size());
  if (sets.size() < 2 * local.holes().size()) sets.resize(2 * local.holes().size());

  Vectors first;
  Vectors step;
  for (int s = 0; s < segments_in_scan; ++s) {
    const Place start = place_on(segments[s], 0);
    first.set(s, start.offset);
    step.set(s, start.along * (1.0 / moves_on_segment));
    for (int v = 0; v < local.size(); ++v) points[v].set(s, local.between(start.origin, v));
  }
  find_sides(local.lines(), points.data(), first, step, sides.data());
  weigh_holes(local, sides.data(), sets.data(), weights, usable, prospects);
}

}  // namespace mblab::plane::search
