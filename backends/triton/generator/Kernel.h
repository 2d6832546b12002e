//===- Kernel.h - Building Triton's kernels -------------------------------===//

#ifndef MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H
#define MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H

#include "generators/engine/Operands.h"

namespace misfold {

/// Enough for each thread of eight warps to hold a vector.
inline constexpr int64_t maxKernelElements = 2048;

/// Operands and ops of the tt dialect, in `p`. All sizes are powers of two.
struct Tiles {
  Program &p;

  Shape drawShape(size_t leastRank = 1) const;
  Type drawElement() const;

  /// `tt.name`, whose result has `sizes`, and `element` or else the elements of
  /// the first operand. With no sizes, it is a scalar.
  Value op(StringRef name, ValueRange operands, const Shape &sizes,
           ArrayRef<mlir::NamedAttribute> attributes = {},
           Type element = nullptr) const;
  mlir::NamedAttribute axis(size_t d) const;

  Value constant(const Shape &sizes, Type element, const Element &value) const;
  Value splat(Value scalar, const Shape &sizes) const;
  /// `tensor`, which has all the dimensions of `sizes` but `d`, repeated along
  /// that one.
  Value repeated(Value tensor, size_t d, const Shape &sizes) const;
  /// The 1-D `line` along dimension `d`, and repeated along the others.
  Value along(Value line, size_t d, const Shape &sizes) const;

  /// A tile of a new buffer, whose elements come from `filler`. Where it is
  /// masked, it has one of these too.
  Value load(const Shape &sizes, Type element,
             const Filler &filler = anyData) const;
  /// Stores `value` in a new buffer.
  void store(Value value) const;
  /// A pointer to a new buffer, with `extent` elements for each program.
  Value buffer(Type element, int64_t extent, const Filler &filler) const;

  /// The tensor that a rule works on: most often the last one that fits.
  Value subject(size_t leastRank = 1) const;
  /// An earlier tensor of the type of `like`, or a new one.
  Value partner(Value like) const;
};

/// Stores the last values that `program` offers, and gives it its grid.
Case finishKernel(Program &&program, Random random);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H
