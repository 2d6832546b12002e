//===- ElementType.h - The scalar types that misfold supports -------------===//

#ifndef MISFOLD_IR_VALUES_ELEMENTTYPE_H
#define MISFOLD_IR_VALUES_ELEMENTTYPE_H

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace misfold {

/// A signless integer of 1 to 64 bits, the 64-bit `index`, or a binary float.
struct ElementType {
  enum class Kind : uint8_t { Integer, Index, Float };

  /// Which of the values that are not plain numbers a float format has.
  enum class Specials : uint8_t {
    /// Infinities, NaNs and -0.
    Ieee,
    /// No infinity. The pattern of all ones is a NaN.
    NaNOnly,
    /// No infinity and no -0, whose pattern is the only NaN.
    NaNForNegativeZero,
    /// No infinity and no NaN.
    None,
  };

  Kind kind = Kind::Integer;
  uint8_t width = 32;
  /// Significant bits of a float, the implicit one included.
  uint8_t precision = 0;
  Specials specials = Specials::Ieee;
  /// The exponent bias of a float.
  int16_t bias = 0;

  static constexpr ElementType integer(unsigned width) {
    return {Kind::Integer, uint8_t(width)};
  }
  static constexpr ElementType index() { return {Kind::Index, 64}; }
  static constexpr ElementType real(uint8_t width, uint8_t precision,
                                    int16_t bias,
                                    Specials specials = Specials::Ieee) {
    return {Kind::Float, width, precision, specials, bias};
  }
  static constexpr ElementType f16() { return real(16, 11, 15); }
  static constexpr ElementType bf16() { return real(16, 8, 127); }
  static constexpr ElementType f32() { return real(32, 24, 127); }
  static constexpr ElementType f64() { return real(64, 53, 1023); }
  /// The type that str() calls `name`.
  static std::optional<ElementType> named(std::string_view name);

  bool operator==(const ElementType &) const = default;

  bool isFloat() const { return kind == Kind::Float; }
  bool isIndex() const { return kind == Kind::Index; }
  /// f8E8M0FNU, which holds only powers of two: it has no sign and no zero.
  bool isPowerOfTwo() const { return precision == 1; }

  /// The bytes that one element takes in memory.
  unsigned byteSize() const {
    return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
  }

  uint64_t maxUnsigned() const { return ~uint64_t(0) >> (64 - width); }
  int64_t maxSigned() const { return int64_t(maxUnsigned() >> 1); }
  int64_t minSigned() const { return -maxSigned() - 1; }

  /// The type as MLIR spells it.
  std::string str() const;
};

struct FloatFormat {
  std::string_view name;
  ElementType type;
};

/// The float types that misfold has. Those of 8 bits or less are defined by the
/// OCP 8-bit and Microscaling specifications, and by MLIR's builtin dialect.
inline constexpr auto floatFormats = [] {
  using enum ElementType::Specials;
  using T = ElementType;
  return std::to_array<FloatFormat>({
      {"f32", T::f32()},
      {"f16", T::f16()},
      {"bf16", T::bf16()},
      {"f64", T::f64()},
      {"f8E5M2", T::real(8, 3, 15)},
      {"f8E4M3", T::real(8, 4, 7)},
      {"f8E3M4", T::real(8, 5, 3)},
      {"f8E4M3FN", T::real(8, 4, 7, NaNOnly)},
      {"f8E8M0FNU", T::real(8, 1, 127, NaNOnly)},
      {"f8E5M2FNUZ", T::real(8, 3, 16, NaNForNegativeZero)},
      {"f8E4M3FNUZ", T::real(8, 4, 8, NaNForNegativeZero)},
      {"f8E4M3B11FNUZ", T::real(8, 4, 11, NaNForNegativeZero)},
      {"f6E2M3FN", T::real(6, 4, 1, None)},
      {"f6E3M2FN", T::real(6, 3, 3, None)},
      {"f4E2M1FN", T::real(4, 2, 1, None)},
  });
}();

} // namespace misfold

#endif // MISFOLD_IR_VALUES_ELEMENTTYPE_H
