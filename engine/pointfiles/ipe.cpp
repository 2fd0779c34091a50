// Drawings of the Ipe editor. The points are its marks, where their matrices put them.
#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "core/errors.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/limits.hpp"
#include "pointfiles/number.hpp"

namespace mblab::pointfiles {
namespace {

// An affine map, as Ipe writes it: where the two unit vectors go, then the origin.
struct Matrix {
  Point turn(const Point& p) const {
    return {right.x * p.x + up.x * p.y, right.y * p.x + up.y * p.y};
  }
  Point move(const Point& p) const {
    const Point turned = turn(p);
    return {turned.x + origin.x, turned.y + origin.y};
  }
  Matrix after(const Matrix& inner) const {
    return {turn(inner.right), turn(inner.up), move(inner.origin)};
  }
  bool is_shift() const { return right == Point{1, 0} && up == Point{0, 1}; }

  Point right{1, 0};
  Point up{0, 1};
  Point origin{0, 0};
};

bool is_mark(const pugi::xml_node& node) {
  const std::string_view tag = node.name();
  const std::string_view symbol = node.attribute("name").value();
  return tag == "mark" || (tag == "use" && symbol.starts_with("mark/"));  // Ipe 6, Ipe 7
}

class Drawing {
 public:
  Drawing(std::string_view text, Collector& collector) : text_(text), collector_(collector) {}

  void read() {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) {
      fail(line_at(parsed.offset), fmt::format("the XML is broken: {}", parsed.description()));
    }
    const pugi::xml_node root = document.document_element();
    const std::string_view tag = root.name();
    if (tag == "ipeselection") {  // what Ipe puts on the clipboard
      read_group(root, {}, 0);
    } else if (tag != "ipe") {
      throw InputError(fmt::format("it is XML, but its root is {}, not Ipe's", shown(tag)));
    }
    for (const pugi::xml_node page : root.children("page")) {
      read_group(page, {}, 0);
      collector_.end_set();
    }
  }

 private:
  void read_group(const pugi::xml_node& group, const Matrix& outer, std::size_t depth) {
    for (const pugi::xml_node node : group.children()) {
      const bool is_group = std::string_view(node.name()) == "group";
      if (!is_group && !is_mark(node)) continue;
      const std::size_t line = line_at(node.offset_debug());
      const std::vector<Point> own = pairs_in(node, "matrix", "1 0 0 1 0 0", line);
      const Matrix matrix = outer.after({own[0], own[1], own[2]});
      if (!is_group) {
        check_freedom(group, outer, line);
        collector_.add(matrix.move(pairs_in(node, "pos", "0 0", line)[0]),
                       trimmed(node.attribute("stroke").as_string("black")), line);
      } else if (depth < max_depth) {
        read_group(node, matrix, depth + 1);
      } else {
        fail(line, fmt::format("groups are nested beyond the limit of {}", max_depth));
      }
    }
  }

  // Ipe draws a restricted group without some of its matrix, and finds the rest by trigonometry.
  static void check_freedom(pugi::xml_node group, const Matrix& matrix, std::size_t line) {
    for (; !group.empty() && !matrix.is_shift(); group = group.parent()) {
      if (std::string_view(group.attribute("transformations").as_string("affine")) != "affine") {
        fail(line, "this mark is in a group with restricted transformations: ungroup it in Ipe");
      }
    }
  }

  // The attribute must have as many numbers as its default.
  static std::vector<Point> pairs_in(const pugi::xml_node& node, const char* name,
                                     const char* default_value, std::size_t line) {
    const std::string_view value = node.attribute(name).as_string(default_value);
    const std::vector<std::string_view> words = words_of(value);
    const std::size_t count = words_of(default_value).size();
    if (words.size() != count) {
      fail(line, fmt::format("{} is {}, which is not {} numbers", name, shown(value), count));
    }
    const std::string what = fmt::format("a part of {}", name);
    std::vector<Point> pairs;
    for (std::size_t i = 0; i < count; i += 2) {
      pairs.push_back({read_number(what, words[i], line), read_number(what, words[i + 1], line)});
    }
    return pairs;
  }

  // Nodes come in the order of the text, so the count goes on from where it stopped.
  std::size_t line_at(std::ptrdiff_t offset) {
    const std::size_t end = std::clamp<std::size_t>(offset, counted_, text_.size());
    line_ += std::count(text_.begin() + counted_, text_.begin() + end, '\n');
    counted_ = end;
    return line_;
  }

  std::string_view text_;
  Collector& collector_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
};

}  // namespace

void read_ipe(std::string_view text, Collector& collector) { Drawing(text, collector).read(); }

}  // namespace mblab::pointfiles
