//===- Element.cpp - A scalar value, or a set of possible values ----------===//

#include "ir/values/Element.h"

#include "ir/values/Float.h"

#include <array>
#include <charconv>

namespace misfold {

Element Element::number(ElementType type, double value) {
  return type.isFloat() ? real(roundTo(type, value))
                        : integer(type, int64_t(value));
}

Element Element::between(double low, double high) {
  if (real(low) == real(high))
    return real(low);
  if (!std::isfinite(low) || !std::isfinite(high))
    return unknown();
  return betweenNumbers(low, high);
}

Element Element::fromBits(ElementType type, uint64_t bits) {
  return type.isFloat() ? real(decodeFloat(type, bits)) : integer(type, bits);
}

uint64_t Element::toBits(ElementType type) const {
  return type.isFloat() ? encodeFloat(type, low()) : first;
}

/// The shortest decimal that parses back to `x`, as an f64 for that type and as
/// an f32 for the narrower ones.
static std::string decimal(ElementType type, double x) {
  std::array<char, 32> text{};
  char *end = type.width == 64
                  ? std::to_chars(text.begin(), text.end(), x).ptr
                  : std::to_chars(text.begin(), text.end(), float(x)).ptr;
  return {text.begin(), end};
}

std::string Element::str(ElementType type) const {
  switch (state()) {
  case State::Exact:
    if (type.isFloat())
      return decimal(type, low());
    return type.width == 1 ? std::to_string(first)
                           : std::to_string(asSigned(type));
  case State::Bounded:
    return "[" + decimal(type, low()) + ", " + decimal(type, high()) + "]";
  case State::Unknown:
    return "unknown";
  case State::Uninitialised:
    return "uninitialised";
  case State::Poison:
    break;
  }
  return "poison";
}

} // namespace misfold
