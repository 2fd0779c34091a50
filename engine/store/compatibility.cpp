#include "store/compatibility.hpp"

#include <fmt/format.h>

#include <map>

#include "core/errors.hpp"

namespace mblab {
namespace {

std::string described(const CellRecord& cell, const Schema& schema) {
  std::string text;
  for (const std::string& name : schema.exported) {
    if (const std::string value = cell.text(name); !value.empty()) {
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
    }
  }
  return text;
}

}  // namespace

const Field* differing_field(const CellRecord& stored, const CellRecord& wanted) {
  for (const Field& field : stored.fields) {
    if (field.text() != wanted.text(field.name)) return &field;
  }
  return nullptr;
}

std::string difference(const CellRecord& stored, const CellRecord& wanted) {
  const Field* field = differing_field(stored, wanted);
  if (field == nullptr) return "";
  return fmt::format("{} is {} in the file and {} now", field->name, field->text(),
                     wanted.text(field->name));
}

std::vector<std::int64_t> match_cells(const Header& stored, const Header& wanted,
                                      const std::string& file) {
  const auto refusal = [&file](const std::string& cause) {
    return InputError(
        fmt::format("{} holds the results of another experiment: {}. They are left "
                    "as they are; choose another output with -o",
                    file, cause));
  };
  if (stored.schema != wanted.schema) throw refusal("its games have other columns");
  if (stored.seed != wanted.seed) {
    throw refusal(fmt::format("its seed is {}, not {}", stored.seed, wanted.seed));
  }
  std::map<std::string, std::int64_t> number_of;
  for (std::int64_t c = 0; c < std::ssize(wanted.cells); ++c) number_of[wanted.cells[c].key] = c;

  std::vector<std::int64_t> numbers;
  for (const CellRecord& cell : stored.cells) {
    const auto found = number_of.find(cell.key);
    std::string cause;
    if (found == number_of.end()) {
      cause = "this experiment has no such cell";
    } else if (const CellRecord& now = wanted.cells[found->second]; cell.games > now.games) {
      cause = fmt::format("games is {} in the file and only {} now", cell.games, now.games);
    } else {
      cause = difference(cell, now);
    }
    if (!cause.empty()) {
      throw refusal(fmt::format("for its cell {}, {}", described(cell, stored.schema), cause));
    }
    numbers.push_back(found->second);
  }
  return numbers;
}

}  // namespace mblab
