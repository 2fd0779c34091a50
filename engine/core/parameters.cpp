#include "core/parameters.hpp"

#include <fmt/format.h>

#include "core/errors.hpp"
#include "core/words.hpp"

namespace mblab {

Call Call::parse(std::string_view text) {
  text = trimmed(text);
  const std::size_t open = text.find('(');
  Call call{lower_case(trimmed(text.substr(0, open))), {}};
  if (open == std::string_view::npos) return call;

  const auto malformed = [text] {
    return InputError(fmt::format("cannot read '{}': write name(parameter=value, ...)", text));
  };
  if (text.back() != ')') throw malformed();
  const std::string_view inside = trimmed(text.substr(open + 1, text.size() - open - 2));
  if (inside.empty()) return call;
  for (const std::string_view piece : split_outside_brackets(inside, ',')) {
    const std::size_t equals = piece.find('=');
    if (equals == std::string_view::npos) throw malformed();
    call.arguments.emplace_back(trimmed(piece.substr(0, equals)),
                                trimmed(piece.substr(equals + 1)));
  }
  return call;
}

std::string Call::str() const {
  std::string inside;
  for (const auto& [parameter, value] : arguments) {
    inside += fmt::format("{}{}={}", inside.empty() ? "" : ",", parameter, value);
  }
  return inside.empty() ? name : fmt::format("{}({})", name, inside);
}

Arguments::Arguments(const Call& call, std::vector<Parameter> parameters)
    : parameters_(std::move(parameters)) {
  for (const Parameter& parameter : parameters_) values_.push_back(parameter.default_value);
  std::vector<bool> given(parameters_.size());
  for (const auto& [name, text] : call.arguments) {
    const std::size_t i = read_choice(call.name + " parameter", name, names_of(parameters_));
    if (given[i]) throw InputError(fmt::format("'{}' sets {} twice: keep one", call.str(), name));
    given[i] = true;
    const Parameter& parameter = parameters_[i];
    values_[i] = parameter.choices.empty()
                     ? read_whole(name, text, parameter.least, parameter.most)
                     : static_cast<std::int64_t>(read_choice(name, text, parameter.choices));
  }
  Call shortest{call.name, {}};
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] == parameters_[i].default_value) continue;
    shortest.arguments.emplace_back(parameters_[i].name, parameters_[i].text_of(values_[i]));
  }
  normalised_ = shortest.str();
}

std::int64_t Arguments::operator[](std::string_view name) const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (parameters_[i].name == name) return values_[i];
  }
  throw std::logic_error(fmt::format("{} declares no parameter {}", normalised_, name));
}

}  // namespace mblab
