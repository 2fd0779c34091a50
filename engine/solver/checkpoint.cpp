// A line of text names the game. Records of fixed size follow, and then a digest of all that.
#include "solver/checkpoint.hpp"

#include <fmt/format.h>

#include <cstring>

#include "core/errors.hpp"
#include "core/files.hpp"
#include "core/random.hpp"

namespace mblab::solver {
namespace {

struct Record {
  Key key;
  std::uint8_t rounds;
  std::uint8_t kind;  // whether Breaker is the prover, plus two if she has corners
  Answer answer;
};
static_assert(std::has_unique_object_representations_v<Record>, "it has no padding");

// Raise the version when keys or canonical labellings change.
std::string first_line(const Game& game) {
  return fmt::format("mblab-checkpoint 1: {} k={} bias={}\n", game.name(), game.k,
                     game.bias.text());
}

std::string digest_text(std::string_view bytes) { return fmt::format("{:016x}", digest(bytes)); }

}  // namespace

void save_checkpoint(const std::filesystem::path& path, const Game& game, const Solved& solved) {
  std::string bytes = first_line(game);
  for (const auto& [question, positions] : solved) {
    const int kind = static_cast<int>(question.prover) + (question.with_corners ? 2 : 0);
    for (const auto& [key, answer] : positions) {
      const Record record{key, static_cast<std::uint8_t>(question.rounds),
                          static_cast<std::uint8_t>(kind), answer};
      bytes.append(reinterpret_cast<const char*>(&record), sizeof record);
    }
  }
  bytes += digest_text(bytes);
  replace_file(path, bytes);
}

void load_checkpoint(const std::filesystem::path& path, const Game& game, Solved& solved) {
  const std::string whole = read_file(path, std::size_t{1} << 36);
  const std::string_view bytes(whole.data(),
                               whole.size() - std::min<std::size_t>(whole.size(), 16));
  if (whole.substr(bytes.size()) != digest_text(bytes)) {
    throw InputError(fmt::format("{} is damaged, or is no checkpoint", path.string()));
  }
  const std::string line = first_line(game);
  if (!bytes.starts_with(line)) {
    throw InputError(fmt::format("{} belongs to another search: {}", path.string(),
                                 bytes.substr(0, bytes.find('\n'))));
  }
  for (std::size_t at = line.size(); at + sizeof(Record) <= bytes.size(); at += sizeof(Record)) {
    Record record{};
    std::memcpy(&record, &bytes[at], sizeof record);
    solved[{record.rounds, static_cast<Side>(record.kind % 2), record.kind >= 2}].emplace_back(
        record.key, record.answer);
  }
}

}  // namespace mblab::solver
