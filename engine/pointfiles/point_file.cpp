#include "pointfiles/point_file.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "pointfiles/forms.hpp"
#include "pointfiles/limits.hpp"

namespace mblab {
namespace pointfiles {
namespace {

enum class Form : std::uint8_t { table, list, tsplib, ipe, order_types };

// The content decides, so that pipes and any file name work. But a spreadsheet's title can begin
// with anything, and broken JSON should be reported as such.
Form form_of(std::string_view text, const std::string& extension) {
  if (extension == ".csv" || extension == ".tsv") return Form::table;
  if (extension == ".json") return Form::list;
  if (trimmed(text).starts_with('<')) return Form::ipe;
  if (is_list(text)) return Form::list;
  return is_tsplib(text) ? Form::tsplib : Form::table;
}

// An option that did nothing would leave the user believing that it had.
void check_options(Form form, const ReadOptions& options) {
  const auto refuse_if = [](bool misplaced, const char* message) {
    if (misplaced) throw InputError(message);
  };
  refuse_if(!options.columns.empty() && form != Form::table && form != Form::list,
            "--columns is only for tables and lists of tuples");
  refuse_if(options.decimal_mark && form != Form::table, "--decimal is only for tables");
  refuse_if(options.skip_lines > 0 && form == Form::order_types, "--skip-lines is only for text");
  refuse_if(options.points_per_set && form != Form::order_types,
            "--points-per-set is only for .b08 and .b16 files");
}

// The lines stay, so that the others keep their numbers.
void empty_first_lines(std::string& text, std::size_t count) {
  std::string_view rest = text;
  std::size_t lines = 0;
  for (; lines < count && !rest.empty(); ++lines) take_line(rest);
  text.replace(0, text.size() - rest.size(), lines, '\n');
}

PointFile read_text(std::string text, const std::string& extension, ReadOptions options) {
  empty_first_lines(text, options.skip_lines);
  const Form form = form_of(text, extension);
  check_options(form, options);
  Collector collector;
  if (form == Form::ipe) {
    read_ipe(text, collector);
  } else if (form == Form::list) {
    read_list(text, options, collector);
  } else if (form == Form::tsplib) {
    read_tsplib(text, collector);
  } else {
    if (extension == ".instance" && options.columns.empty()) options.columns = "index,x,y";
    read_table(text, options, collector);
  }
  PointFile file = collector.finish();
  if (options.nth) {
    check_nth(*options.nth, file.sets.size());
    std::swap(file.sets.front(), file.sets[*options.nth]);
    file.sets.resize(1);
  }
  return file;
}

}  // namespace

void check_nth(std::size_t nth, std::size_t sets) {
  if (nth < sets) return;
  throw InputError(fmt::format("--nth {} is out of range: the last set is {}", nth, sets - 1));
}

}  // namespace pointfiles

PointFile read_point_file(const std::filesystem::path& path, const ReadOptions& options) {
  using namespace pointfiles;
  const std::string extension = lower_case(path.extension().string());
  const bool is_binary = extension == ".b08" || extension == ".b16";
  std::string bytes = is_binary ? "" : read_file(path, max_bytes);
  const std::string prefix = path.string() + ": ";
  try {
    if (is_binary) check_options(Form::order_types, options);
    PointFile file = is_binary ? read_order_types(path, extension == ".b08" ? 1 : 2, options)
                               : read_text(to_text(std::move(bytes)), extension, options);
    for (std::string& warning : file.warnings) warning.insert(0, prefix);
    return file;
  } catch (const InputError& error) {
    throw InputError(prefix + error.what());
  }
}

}  // namespace mblab
