// A short, seeded run of every harness. scripts/fuzz makes long ones, guided by coverage.
#include "core/random.hpp"
#include "core/text.hpp"
#include "fuzz/harness.hpp"
#include "support/catch.hpp"

namespace mblab::fuzz {
namespace {

// Replaces a stretch, which may be empty, by nothing, a byte, a word, or a stretch of some seed.
// Or it adds a whole line of some seed, which makes new combinations of settings.
void mutate(std::string& input, const std::vector<std::string>& seeds, Random& random) {
  const std::string& other = seeds[random.below(seeds.size())];
  if (random.below(3) == 0) {
    const std::vector<std::string_view> lines = pieces_of(other, '\n');
    input.append(input.ends_with('\n') ? "" : "\n").append(lines[random.below(lines.size())]);
    return;
  }
  const std::array<std::string, 5> pieces{
      "", std::string(1, static_cast<char>(random.below(256))), std::to_string(random.below(10)),
      dictionary()[random.below(dictionary().size())],
      other.substr(random.below(other.size()), random.below(30))};
  const std::size_t at = random.below(input.size() + 1);
  const std::size_t length = random.below(4) == 0 ? random.below(20) : random.below(2);
  input.replace(at, length, pieces[random.below(pieces.size())]);
}

}  // namespace

TEST_CASE("mutated input gets a result or a refusal from every parser") {
  for (const Harness& harness : all_harnesses()) {
    DYNAMIC_SECTION(harness.name) {
      for (const std::string& seed : harness.seeds) {
        INFO(seed);
        CHECK(harness.run(seed));
      }
      Random random{digest(harness.name)};
      int accepted = 0;
      for (int i = 0; i < harness.tries; ++i) {
        std::string input = harness.seeds[i % harness.seeds.size()];
        do mutate(input, harness.seeds, random);
        while (random.below(3) == 0);
        try {
          accepted += harness.run(input) ? 1 : 0;
        } catch (const std::exception& error) {
          FAIL_CHECK(error.what() << "\nThe input was:\n" << input);
        }
      }
      CHECK(accepted > 0);
      CHECK(accepted < harness.tries);
    }
  }
}

}  // namespace mblab::fuzz
