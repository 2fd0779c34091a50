// Values in brackets, as JSON and Python write them. A JSON library would refuse Python's tuples
// and fractions, and any number beyond a double's range, and would not say where a value stood.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace mblab::pointfiles {

struct Value {
  enum Kind : std::uint8_t { word, list, object };

  // The object's member of that name in any letter case, or null. Two of them are an error.
  const Value* find(std::string_view name) const;

  Kind kind = word;
  std::size_t line = 0;
  std::string key;   // in lower case; only for a member of an object
  std::string text;  // a number, name or string, without its quotes
  std::vector<Value> items;
};

// The values of the text, at least one, as the items of a list. It may open with "name =".
Value parse_brackets(std::string_view text);

}  // namespace mblab::pointfiles
