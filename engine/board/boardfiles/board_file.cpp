// Which reader a file needs. Content that can be of only one form decides, and else the extension.
#include "board/boardfiles/board_file.hpp"

#include <fmt/format.h>

#include "board/boardfiles/forms.hpp"
#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace mblab::board {
namespace {

using namespace files;

constexpr std::size_t max_file_bytes = 256 << 20;

Board read_by_form(std::string text, const std::string& extension, std::optional<Elements> given) {
  const Elements elements = given.value_or(Elements::edges);
  const std::string_view content = trimmed(text);
  if (content.empty()) fail(1, "the file is empty");
  if (extension == ".json") return read_json(text, given);
  if (extension == ".g6" || extension == ".s6" || extension == ".graph6")
    return read_graph6(text, elements);
  // The graph6 codes of 28 and 60 vertices start with a bracket too, but have no digit or quote.
  const bool has_bracket = content[0] == '{' || content[0] == '[';
  if (has_bracket && content.find_first_of("\"0123456789") != std::string::npos)
    return read_json(text, given);

  // Text that was pasted from a page has spaces that do not break.
  text = replaced(std::move(text), "\xC2\xA0", " ");
  if (extension == ".pg" || has_pg_sections(text)) return read_pg(text);
  if (extension == ".gr" || extension == ".col" || has_problem_line(text))
    return read_pace(text, elements);
  if (extension == ".hgr" || extension == ".hmetis") return read_hmetis(text);
  if (extension == ".edges" || extension == ".edgelist" || says_edge_list(text))
    return read_edge_list(text, elements);
  if (is_graph6(text)) return read_graph6(text, elements);
  if (!is_hmetis(text)) return read_edge_list(text, elements);
  try {
    return read_hmetis(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}. It was read as hMETIS, since a row has more than two numbers",
                                 error.what()));
  }
}

}  // namespace

Board read_board_text(std::string_view bytes, std::string_view name, std::string_view extension,
                      std::optional<Elements> elements) {
  try {
    return read_by_form(to_text(std::string(bytes)), lower_case(extension), elements);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

Board read_board_file(const std::filesystem::path& path, std::optional<Elements> elements) {
  return read_board_text(read_file(path, max_file_bytes), path.string(), path.extension().string(),
                         elements);
}

}  // namespace mblab::board
