//===- Element.h - One scalar, and how much is known of it ----------------===//

#ifndef MISFOLD_IR_VALUES_ELEMENT_H
#define MISFOLD_IR_VALUES_ELEMENT_H

#include "ir/values/ElementType.h"

#include <bit>
#include <cmath>

namespace misfold {

/// One element of a tensor: what a run produced, or the set of all that a
/// correct run may produce. Its type is kept by whatever holds it.
class Element {
public:
  /// In order of decreasing information.
  enum class State : uint8_t {
    Exact,
    /// Any float in a finite, closed interval. [-0, +0] is a zero of either
    /// sign.
    Bounded,
    /// Correct implementations may differ without bound, and some may give
    /// poison.
    Unknown,
    Uninitialised,
    Poison,
  };

  explicit Element(State state = State::Uninitialised) : kind(state) {}

  static Element unknown() { return Element(State::Unknown); }
  static Element poison() { return Element(State::Poison); }

  /// The low bits of `value`, as an integer of `type`.
  static Element integer(ElementType type, uint64_t value) {
    Element element(State::Exact);
    element.first = element.last = value & type.maxUnsigned();
    return element;
  }
  static Element boolean(bool value) {
    return integer(ElementType::integer(1), value);
  }
  static Element index(int64_t value) {
    return integer(ElementType::index(), value);
  }
  static Element real(double value) {
    return integer(ElementType::index(),
                   std::bit_cast<uint64_t>(std::isnan(value) ? NAN : value));
  }

  /// The nearest float of `type` to `value`, or its whole part wrapped.
  static Element number(ElementType type, double value);

  /// Any float from `low` to `high`: exact if they are the same, and unknown
  /// if they differ and one is not finite.
  static Element between(double low, double high);

  /// To and from the bit pattern of an exact element in memory.
  static Element fromBits(ElementType type, uint64_t bits);
  uint64_t toBits(ElementType type) const;

  State state() const { return kind; }
  bool isExact() const { return kind == State::Exact; }
  /// Exact or bounded.
  bool isKnown() const { return kind <= State::Bounded; }

  uint64_t asUnsigned() const { return first; }
  int64_t asSigned(ElementType type) const {
    int unused = 64 - type.width;
    return int64_t(first << unused) >> unused;
  }
  double low() const { return std::bit_cast<double>(first); }
  double high() const { return std::bit_cast<double>(last); }
  /// The largest absolute value that a known float may have.
  double magnitude() const {
    return std::fmax(std::abs(low()), std::abs(high()));
  }
  bool mayBeZero() const { return low() <= 0 && high() >= 0; }

  bool operator==(const Element &) const = default;

  /// "7", "-0.5", "[0.25, 0.2501]" or "poison".
  std::string str(ElementType type) const;

private:
  uint64_t first = 0;
  uint64_t last = 0;
  State kind;
};

} // namespace misfold

#endif // MISFOLD_IR_VALUES_ELEMENT_H
