// Numbers as files spell them, read exactly.
#pragma once

#include <string_view>

#include "geometry/rational.hpp"

namespace mblab::pointfiles {

// An integer, a decimal with an optional exponent, or a fraction of two integers. Anything else
// throws InputError, in which `what` names the value.
Rational read_number(std::string_view what, std::string_view text, std::size_t line);

// Whether the text is spelled like a number, with either decimal mark.
bool is_numeric(std::string_view text);

// Whether it might have been meant as one: "12", but also "1O", "$5" and "nan".
bool resembles_number(std::string_view text);

// Throws InputError unless `stated`, a count on that line, equals `found`.
void check_count(std::string_view stated, std::size_t line, std::size_t found);

}  // namespace mblab::pointfiles
