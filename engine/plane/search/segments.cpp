#include "plane/search/segments.hpp"

namespace mblab::plane::search {
namespace {

using Polygon = LocalPosition::Polygon;
using LineNumber = LocalPosition::LineNumber;

// One segment in this many ignores the holes.
constexpr int blind_one_in = 32;
// A segment starts from one of the largest holes, but once in so many times from a size lower.
constexpr int lower_one_in = 3;
// Of eight segments of Breaker's, so many simply cross a hole. The middle of a hole is a better
// place than the potential shows, as it is also in many holes that are too small to be listed.
constexpr int chords_in_eight = 3;
// The others are cut down by this many holes of each of the largest few sizes.
constexpr int holes_tried = 3;
constexpr int sizes_tried = 2;
// The ends of a segment are up to so many halvings nearer to a vertex of its region than chance
// would put them, since the smallest faces are there.
constexpr int end_halvings = 6;
// An unbounded ear is cut short at this many times the length of a neighbouring edge.
constexpr int longest_ear = 4;

// Returns a weight between 2^-halvings and 2.
double random_weight(Random& random, int halvings) {
  const int exponent = -random.below(halvings + 1);
  return (1 + random.fraction(20)) * Rational::power_of_two(exponent).approx();
}

// A convex region that is cut down by the lines of holes. Its vertices are seen from its origin.
class ConvexRegion {
 public:
  // For Breaker it starts as the hole. For Maker it is an ear: the part of the plane that is beyond
  // one edge of the hole and no other, cut short if it is unbounded.
  ConvexRegion(const LocalPosition& local, Polygon hole, Side mover, Random& random)
      : local_(local) {
    const int first = random.below(hole.size);
    const int turn = random.coin() ? 1 : hole.size - 1;
    const auto vertex = [&](int i) { return local.vertex_of(hole, first + i * turn); };
    origin_ = vertex(1);
    if (mover == Side::breaker) {
      shape_.size = std::min(hole.size, Shape::capacity);
      for (int i = 0; i < shape_.size; ++i) {
        shape_.vertices[i] = local.between(origin_, vertex(1 + i * hole.size / shape_.size));
      }
      return;
    }
    const Vector edge = local.between(origin_, vertex(2));
    Vector side = Vector{edge.y, -edge.x} * (random.coin() ? 1 : -1);
    double length = longest_ear * random_weight(random, 4);
    if (hole.size > 2) {
      side = local.between(vertex(0), origin_);
      const Vector other_side = local.between(vertex(2), vertex(3));
      const double meeting = cross(edge, other_side) / cross(side, other_side);
      if (meeting > 0 && meeting < longest_ear) length = meeting;
    }
    shape_.size = 3;
    shape_.vertices[0] = {};
    shape_.vertices[1] = edge;
    shape_.vertices[2] = side * length;
  }

  // Keeps the part inside the hole, unless there is none.
  void pierce(Polygon hole) {
    Shape part = shape_;
    for (const LineNumber edge : local_.edges_of(hole)) {
      if (!cut(part, edge, 1)) return;
    }
    shape_ = part;
  }

  // Keeps the part in an ear that faces the region, unless there is none.
  void extend(Polygon hole, Random& random) {
    const std::span<const LineNumber> edges = local_.edges_of(hole);
    const Vector vertex = shape_.vertices[random.below(shape_.size)];
    const auto next = [&](int i) { return i + 1 < hole.size ? i + 1 : 0; };
    int before = random.below(hole.size);
    for (int left = hole.size; left > 1 && height(edges[next(before)])(vertex) >= 0; --left) {
      before = next(before);
    }
    Shape part = shape_;
    if (cut(part, edges[next(before)], -1) && cut(part, edges[before], 1) &&
        cut(part, edges[next(next(before))], 1)) {
      shape_ = part;
    }
  }

  // Returns a segment that is roughly a diagonal, and reaches a little beyond the region.
  Place random_segment(Random& random) const {
    const auto near_vertex = [&](int i) {
      const Vector vertex = shape_.vertices[i % shape_.size];
      const Vector inwards = random_point(random) - vertex;
      return vertex + inwards * (random_weight(random, end_halvings) / 2);
    };
    const int first = random.below(shape_.size);
    const Vector start = near_vertex(first);
    const Vector end = near_vertex(first + 1 + random.below(shape_.size - 1));
    const Vector middle = (start + end) * 0.5;
    return {origin_, middle, (end - start) * 1.25, (random_point(random) - middle) * 2.5};
  }

 private:
  struct Shape {
    static constexpr int capacity = 12;
    int size;
    std::array<Vector, capacity> vertices;
  };

  // A height within the rounding error counts as 0, or touching regions would seem to overlap. So
  // does a subnormal one, whose inverse would overflow in `cut`.
  struct Height {
    double operator()(Vector p) const {
      const double height = cross(direction, p - on_line);
      const double size = std::abs(direction.x) * (std::abs(p.y) + std::abs(on_line.y)) +
                          std::abs(direction.y) * (std::abs(p.x) + std::abs(on_line.x));
      return std::abs(height) > std::max(0x1p-36 * size, 0x1p-1022) ? height : 0;
    }

    Vector direction;
    Vector on_line;
  };

  Height height(LineNumber number) const {
    const LocalPosition::Line& line = local_.lines()[number];
    const int known = line.to == origin_ ? line.to : line.from;
    return {line.direction, local_.between(origin_, known)};
  }

  // Keeps the part on the line's left for a `side` of 1, and on its right for -1, and returns
  // whether there is any. It keeps less if that part has too many vertices.
  bool cut(Shape& shape, LineNumber line, double side) const {
    const Height over = height(line);
    std::array<double, Shape::capacity> heights;
    double least = 0;
    double most = 0;
    for (int i = 0; i < shape.size; ++i) {
      heights[i] = side * over(shape.vertices[i]);
      least = std::min(least, heights[i]);
      most = std::max(most, heights[i]);
    }
    if (most == 0 || least == 0) return most > 0;
    const Shape whole = shape;
    shape.size = 0;
    for (int i = whole.size - 1, j = 0; j < whole.size && shape.size + 1 < Shape::capacity;
         i = j++) {
      if ((heights[i] < 0 && heights[j] > 0) || (heights[i] > 0 && heights[j] < 0)) {
        // Both shares are computed as quotients, since 1 minus the other would lose a small one.
        const double scale = 1 / (heights[j] - heights[i]);
        shape.vertices[shape.size++] =
            whole.vertices[i] * (heights[j] * scale) - whole.vertices[j] * (heights[i] * scale);
      }
      if (heights[j] >= 0) shape.vertices[shape.size++] = whole.vertices[j];
    }
    return true;
  }

  Vector random_point(Random& random) const {
    Vector sum;
    double total = 0;
    for (int i = 0; i < shape_.size; ++i) {
      const double weight = random_weight(random, 4);
      sum = sum + shape_.vertices[i] * weight;
      total += weight;
    }
    return sum * (1 / total);
  }

  const LocalPosition& local_;
  int origin_;
  Shape shape_;
};

// Returns a segment between two opposite edges of the hole.
Place chord(const LocalPosition& local, Polygon hole, Random& random) {
  const int first = random.below(hole.size);
  const int opposite = first + (hole.size + random.below(2)) / 2;
  const int origin = local.vertex_of(hole, first);
  const auto corner = [&](int i) { return local.between(origin, local.vertex_of(hole, i)); };
  const auto on_edge = [&](int i) {
    const double of_u = random_weight(random, 1);
    const double of_v = random_weight(random, 1);
    return (corner(i) * of_u + corner(i + 1) * of_v) * (1 / (of_u + of_v));
  };
  const Vector start = on_edge(first);
  const Vector end = on_edge(opposite);
  const int beside = (first + opposite + 1) / 2;
  const Vector across = corner(beside) - corner(beside + hole.size / 2);
  return {origin, (start + end) * 0.5, end - start, across};
}

// Returns a segment near two of the points, on the scale of their distance.
Place anywhere(const LocalPosition& local, Random& random) {
  const int origin = random.below(local.size());
  const int other = (origin + 1 + random.below(local.size() - 1)) % local.size();
  const Vector u = local.between(origin, other);
  const auto multiple = [&](Vector v) {
    const double size = 2 * random_weight(random, 4);
    return v * (random.coin() ? size : -size);
  };
  const auto point = [&] {
    const Vector forwards = multiple(u);
    return forwards + multiple({u.y, -u.x});
  };
  return {origin, point(), point(), point()};
}

}  // namespace

Place new_segment(const LocalPosition& local, Side mover, Random& random) {
  const std::span<const Polygon> holes = local.holes();
  const int smallest = mover == Side::maker ? 2 : 3;
  int size = local.largest();
  if (size < smallest || random.below(blind_one_in) == 0) return anywhere(local, random);
  // The first hole is usually one of the largest.
  while (size > smallest && random.below(lower_one_in) == 0) --size;
  const Polygon start_hole = holes[random.below(local.count_from(size))];
  if (mover == Side::breaker && random.below(8) < chords_in_eight)
    return chord(local, start_hole, random);
  ConvexRegion region(local, start_hole, mover, random);

  const int polygons = local.count_from(3);
  for (int first = 0, sizes = 0; first < polygons && sizes < sizes_tried; ++sizes) {
    const int count = local.count_from(holes[first].size) - first;
    const int start = random.below(count);
    for (int i = 0; i < std::min(count, holes_tried); ++i) {
      const Polygon hole =
          holes[first + (count <= holes_tried ? (start + i) % count : random.below(count))];
      if (mover == Side::maker) {
        region.extend(hole, random);
      } else {
        region.pierce(hole);
      }
    }
    first += count;
  }
  return region.random_segment(random);
}

Place segment_through(const Place& place, Random& random) {
  const double shrink = random_weight(random, 3) / 2;
  const double forwards = shrink * (2 * random.fraction(20) - 1);
  const double sideways = shrink - std::abs(forwards);
  const Vector along = place.along * forwards + place.across * sideways;
  // One of the moves is then the place itself.
  return {place.origin, place.offset + along * (0.5 / moves_on_segment), along,
          place.across * forwards - place.along * sideways};
}

}  // namespace mblab::plane::search
