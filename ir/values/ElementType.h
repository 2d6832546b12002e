//===- ElementType.h - The scalar types that misfold supports -------------===//

#ifndef MISFOLD_IR_VALUES_ELEMENTTYPE_H
#define MISFOLD_IR_VALUES_ELEMENTTYPE_H

#include <cstdint>
#include <string>

namespace misfold {

/// A signless integer of 1 to 64 bits, the 64-bit `index`, or a binary float.
struct ElementType {
  enum class Kind : uint8_t { Integer, Index, Float };

  Kind kind = Kind::Integer;
  uint8_t width = 32;
  /// Significant bits of a float, the implicit one included.
  uint8_t precision = 0;

  static constexpr ElementType integer(unsigned width) {
    return {Kind::Integer, uint8_t(width)};
  }
  static constexpr ElementType index() { return {Kind::Index, 64}; }
  static constexpr ElementType f16() { return {Kind::Float, 16, 11}; }
  static constexpr ElementType bf16() { return {Kind::Float, 16, 8}; }
  static constexpr ElementType f32() { return {Kind::Float, 32, 24}; }
  static constexpr ElementType f64() { return {Kind::Float, 64, 53}; }

  bool operator==(const ElementType &) const = default;

  bool isFloat() const { return kind == Kind::Float; }
  bool isIndex() const { return kind == Kind::Index; }

  /// The bytes that one element takes in memory.
  unsigned byteSize() const {
    return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
  }

  uint64_t maxUnsigned() const { return ~uint64_t(0) >> (64 - width); }
  int64_t maxSigned() const { return int64_t(maxUnsigned() >> 1); }
  int64_t minSigned() const { return -maxSigned() - 1; }

  /// The type as MLIR spells it.
  std::string str() const {
    if (isIndex())
      return "index";
    return (*this == bf16() ? "bf"
            : isFloat()     ? "f"
                            : "i") +
           std::to_string(width);
  }
};

} // namespace misfold

#endif // MISFOLD_IR_VALUES_ELEMENTTYPE_H
