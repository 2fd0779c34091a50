// The turn order. At bias 1:s Maker's points fall at times 0, 1, 2, ... and Breaker's at 0, 1/s,
// 2/s, ..., with ties to Maker. So Breaker has ⌈ms⌉ points after round m: 1:2 is MBB MBB, and
// 1:3/2 is MBB MB MBB MB. If s is a formula in the round i, she has ⌈s(1) + ... + s(m)⌉.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace mblab::plane {

class Bias {
 public:
  // A changing bias is worked out in advance, for at most so many rounds.
  static constexpr std::int64_t max_changing_rounds = 100'000;

  Bias() = default;
  // "a:b", where b may be a formula in i. Throws InputError.
  Bias(std::string_view text, std::int64_t rounds);

  // "1:3/2" for any way of writing that.
  const std::string& text() const { return text_; }
  bool is_constant() const { return !totals_; }
  // A constant bias is 1 : numerator / denominator, in lowest terms.
  std::int64_t numerator() const { return numerator_; }
  std::int64_t denominator() const { return denominator_; }

  // Breaker's points in all. Past any number that a game can hold, a changing bias stops counting.
  std::int64_t points_after(std::int64_t rounds) const {
    if (totals_) return (*totals_)[std::min<std::size_t>(rounds, totals_->size() - 1)];
    if (denominator_ == 1) return rounds * numerator_;
    return (rounds * numerator_ + denominator_ - 1) / denominator_;
  }
  std::int64_t points_in(std::int64_t round) const {
    return points_after(round) - points_after(round - 1);
  }
  std::int64_t least_in_a_round() const;

 private:
  std::string text_ = "1:1";
  std::int64_t numerator_ = 1;
  std::int64_t denominator_ = 1;
  std::shared_ptr<const std::vector<std::int64_t>> totals_;
};

}  // namespace mblab::plane
