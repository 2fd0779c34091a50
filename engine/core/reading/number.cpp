#include "core/reading/number.hpp"

#include "core/reading/input.hpp"

namespace mblab::reading {
namespace {

constexpr std::size_t max_digits = 1'000'000;
constexpr int max_exponent = 10'000;

// Each `take` removes what it finds from the front of the text.
bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// True for a minus, which may be the typesetter's.
bool take_sign(std::string_view& text) {
  return !take(text, "+") && (take(text, "-") || take(text, "\u2212"));
}

std::string_view take_digits(std::string_view& text) {
  const auto length = std::ranges::find_if_not(text, is_digit) - text.begin();
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits;
}

struct Spelling {
  bool negative = false;
  std::string_view whole;
  std::string_view decimals;
  std::string_view denominator;
  int exponent = 0;  // stops growing once it is beyond the limit
};

std::optional<Spelling> take_apart(std::string_view text) {
  Spelling number;
  number.negative = take_sign(text);
  number.whole = take_digits(text);
  if (!number.whole.empty() && take(text, "/")) {
    number.denominator = take_digits(text);
    if (number.denominator.empty() || !text.empty()) return std::nullopt;
    return number;
  }
  if (take(text, ".")) number.decimals = take_digits(text);
  if (number.whole.empty() && number.decimals.empty()) return std::nullopt;
  if (take(text, "e") || take(text, "E")) {
    const bool negative = take_sign(text);
    const std::string_view digits = take_digits(text);
    if (digits.empty()) return std::nullopt;
    for (const char digit : digits) {
      number.exponent = std::min(number.exponent * 10 + (digit - '0'), max_exponent + 1);
    }
    if (negative) number.exponent = -number.exponent;
  }
  if (!text.empty()) return std::nullopt;
  return number;
}

Rational value_of(const Spelling& number) {
  const std::string digits = std::string(number.whole).append(number.decimals);
  const long shift = number.exponent - static_cast<long>(number.decimals.size());
  // Most coordinates are short integers, which need no GMP.
  if (shift == 0 && number.denominator.empty() && digits.size() <= 15) {
    const long long whole = std::stoll(digits);
    return static_cast<double>(number.negative ? -whole : whole);
  }
  mpq_class value(mpz_class(digits, 10));
  if (!number.denominator.empty()) value.get_den().set_str(std::string(number.denominator), 10);
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(shift));
  (shift < 0 ? value.get_den() : value.get_num()) *= power;
  value.canonicalize();
  if (number.negative) value = -value;
  return Rational(std::move(value));
}

}  // namespace

Rational read_number(std::string_view what, std::string_view text, std::size_t line) {
  if (text.empty()) refuse(line, "{} is missing", what);
  const std::optional<Spelling> number = take_apart(text);
  if (!number) {
    refuse(line, "{} is {}, which is not a number such as -12, 0.5, 1e-3 or 3/8", what,
           shown(text));
  }
  const std::string_view below = number->denominator;
  check_room(number->whole.size() + number->decimals.size() + below.size(), max_digits, "digits",
             line);
  if (std::abs(number->exponent) > max_exponent) {
    refuse(line, "{} is {}, whose exponent is beyond the limit of {}", what, shown(text),
           max_exponent);
  }
  if (!below.empty() && below.find_first_not_of('0') == below.npos) {
    refuse(line, "{} is {}, which divides by zero", what, shown(text));
  }
  return value_of(*number);
}

std::optional<std::int64_t> whole_in(std::string_view text) {
  take(text, "+");
  if (text.ends_with(".0")) text.remove_suffix(2);
  return number_in<std::int64_t>(text);
}

bool is_numeric(std::string_view text) {
  if (!is_among(',', text)) return take_apart(text).has_value();
  if (text.starts_with(',') || text.ends_with(',')) return false;
  std::string digits(text);
  std::erase_if(digits, [](char c) { return c == ',' || c == '.'; });
  return take_apart(digits).has_value();
}

bool resembles_number(std::string_view text) {
  const auto first = std::ranges::find_if(text, [](char c) { return is_digit(c) || is_letter(c); });
  if (first == text.end()) return false;
  if (is_digit(*first)) return true;
  take_sign(text);
  return is_one_of(lower_case(text), "nan inf infinity na n/a #n/a null none");
}

}  // namespace mblab::reading
