//===- Element.h - A scalar value, or a set of possible values ------------===//

#ifndef MISFOLD_IR_VALUES_ELEMENT_H
#define MISFOLD_IR_VALUES_ELEMENT_H

#include "ir/values/ElementType.h"

#include <bit>
#include <cmath>

namespace misfold {

/// One scalar: either the value that a run produced, or the set of all values
/// that a correct run may produce. An Element does not store its type; the
/// Tensor or op that it belongs to does.
class Element {
public:
  /// In order of decreasing information.
  enum class State : uint8_t {
    Exact,
    /// Any float in a finite, closed interval. [-0, +0] is a zero of either
    /// sign.
    Bounded,
    /// No bound is known: correct implementations may give any value, or even
    /// poison.
    Unknown,
    Uninitialised,
    Poison,
  };

  /// `state` must be Unknown, Uninitialised or Poison.
  explicit Element(State state = State::Uninitialised)
      : last(stateTag + uint64_t(state)) {}

  static Element unknown() { return Element(State::Unknown); }
  static Element poison() { return Element(State::Poison); }

  /// The low bits of `value`, as an integer of `type`.
  static Element integer(ElementType type, uint64_t value) {
    return {value & type.maxUnsigned(), value & type.maxUnsigned()};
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

  /// `value` as an element of `type`: rounded to nearest for a float, and
  /// truncated towards zero and wrapped for an integer.
  static Element number(ElementType type, double value);

  /// The interval from `low` to `high`. The element is exact if they are equal,
  /// and unknown if they differ and either is not finite.
  static Element between(double low, double high);
  /// between() for ends that are finite, or the same infinity.
  static Element betweenNumbers(double low, double high) {
    bool isExact =
        std::bit_cast<uint64_t>(low) == std::bit_cast<uint64_t>(high);
    // An interval that ends at zero includes both -0 and +0.
    return {std::bit_cast<uint64_t>(!isExact && low == 0 ? -0.0 : low),
            std::bit_cast<uint64_t>(!isExact && high == 0 ? 0.0 : high)};
  }

  /// `condition ? a : b`, in a form that a loop can be vectorized with.
  static Element choose(bool condition, Element a, Element b) {
    return {condition ? a.first : b.first, condition ? a.last : b.last};
  }

  /// Converts an exact element from and to its bit pattern in memory.
  static Element fromBits(ElementType type, uint64_t bits);
  uint64_t toBits(ElementType type) const;

  State state() const {
    return isExact()         ? State::Exact
           : last < stateTag ? State::Bounded
                             : State(last - stateTag);
  }
  bool isExact() const { return first == last; }
  /// Exact or bounded.
  bool isKnown() const { return isExact() || last < stateTag; }

  uint64_t asUnsigned() const { return first; }
  int64_t asSigned(ElementType type) const {
    int unused = 64 - type.width;
    return int64_t(first << unused) >> unused;
  }
  /// The ends of a known float's interval, which are equal if it is exact.
  double low() const { return std::bit_cast<double>(first); }
  double high() const { return std::bit_cast<double>(last); }
  /// The largest absolute value that a known float may have.
  double magnitude() const {
    return std::fmax(std::abs(low()), std::abs(high()));
  }
  bool mayBeZero() const { return low() <= 0 && !(high() < 0); }

  bool operator==(const Element &) const = default;

  /// Formats the element, for example as "7", "-0.5", "[0.25, 0.2501]" or
  /// "poison".
  std::string str(ElementType type) const;

private:
  Element(uint64_t first, uint64_t last) : first(first), last(last) {}

  /// The bits of a NaN, which no interval ends in.
  static constexpr uint64_t stateTag = ~uint64_t(0xFF);

  /// The bits of the two ends as doubles, or the value of an integer in both.
  /// An element that is not known has 0 and `stateTag` plus its state.
  uint64_t first = 0;
  uint64_t last;
};

} // namespace misfold

#endif // MISFOLD_IR_VALUES_ELEMENT_H
