// A JSON text as values that know their line, so that a message can name it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace mblab::board::files {

// A value is followed in memory by all that it contains.
struct JsonValue {
  enum class Kind : std::uint8_t { null, boolean, whole, real, text, list, object };

  struct Iterator {
    const JsonValue& operator*() const { return *at; }
    void operator++() { at += at->extent; }
    bool operator==(const Iterator&) const = default;

    const JsonValue* at;
  };
  // An object's items are its keys and values, in turn.
  Iterator begin() const { return {this + 1}; }
  Iterator end() const { return {this + extent}; }
  std::int64_t size() const;

  bool is(Kind wanted) const { return kind == wanted; }
  // The value of an object's key, in any letter case. Null if it is missing or null.
  const JsonValue* find(std::string_view key) const;
  // Its keys are in lower case.
  std::vector<std::pair<std::string, const JsonValue*>> fields() const;

  // These throw InputError if the value is of another kind; `what` names it.
  const JsonValue& list(std::string_view what) const;
  const JsonValue& object(std::string_view what) const;
  const std::string& text(std::string_view what) const;
  bool boolean(std::string_view what) const;
  double real(std::string_view what) const;
  std::int64_t whole(std::string_view what, std::int64_t least, std::int64_t most) const;

  Kind kind = Kind::null;
  std::uint32_t line = 0;
  std::uint32_t extent = 1;
  union {
    std::int64_t integer = 0;
    double number;
    const std::string* string;
  };
};

class JsonTree {
 public:
  // Throws InputError, with the line.
  explicit JsonTree(std::string_view text);
  const JsonValue& root() const { return values_[0]; }

 private:
  class Builder;

  std::vector<JsonValue> values_;
  std::vector<std::unique_ptr<std::string>> strings_;
};

}  // namespace mblab::board::files
