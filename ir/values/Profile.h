//===- Profile.h - The freedom that a compiler has with floats ------------===//

#ifndef MISFOLD_IR_VALUES_PROFILE_H
#define MISFOLD_IR_VALUES_PROFILE_H

#include <algorithm>

namespace misfold {

/// How far an implementation may stray from correctly rounded arithmetic.
/// Reordering a reduction and fusing its products are always allowed.
struct Profile {
  /// The error of a math function in f32 or f64, in units in the last place.
  /// The 16-bit types are computed in f32, and get a quarter of it.
  double mathUlps = 4;
  /// A product may go unrounded into a sum.
  bool contraction = false;
  /// Any result may be kept in a wider format.
  bool excessPrecision = false;
  /// Subnormal operands and results may be taken as zero.
  bool flushDenormals = false;
  /// A conversion into a 16-bit float may round to f32 first.
  bool doubleRounding = false;
  /// A square root is a math function like the others.
  bool approximateSqrt = false;
  /// So is a division.
  bool approximateDivision = false;
  /// Math functions are short polynomials or single instructions. They are good
  /// to `coarseError`, and only on moderate operands.
  bool coarseMath = false;
  /// Math ops are rewritten as formulas of other ops. They are coarse in f64
  /// too, and `math.fma` may round its product.
  bool expandedMath = false;
  /// A TOSA op on i64 may be computed in i32, and one on f64 in f32.
  bool narrowI64 = false, narrowF64 = false;
  /// A float sum or product that an `affine.for` carries may go in any order.
  bool reorderedLoops = false;

  static constexpr double coarseError = 0x1p-15;

  bool operator==(const Profile &) const = default;

  /// Allows all that either profile allows.
  Profile join(const Profile &other) const {
    return {std::max(mathUlps, other.mathUlps),
            contraction || other.contraction,
            excessPrecision || other.excessPrecision,
            flushDenormals || other.flushDenormals,
            doubleRounding || other.doubleRounding,
            approximateSqrt || other.approximateSqrt,
            approximateDivision || other.approximateDivision,
            coarseMath || other.coarseMath,
            expandedMath || other.expandedMath,
            narrowI64 || other.narrowI64,
            narrowF64 || other.narrowF64,
            reorderedLoops || other.reorderedLoops};
  }
};

} // namespace misfold

#endif // MISFOLD_IR_VALUES_PROFILE_H
