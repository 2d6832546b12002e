//===- Kernel.h - Helpers that build Triton kernels -----------------------===//

#ifndef MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H
#define MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H

#include "generators/engine/Operands.h"

namespace misfold {

/// The largest tile: enough for each thread of eight warps to hold a vector of
/// 8 elements.
inline constexpr int64_t maxKernelElements = 2048;

/// Emits operands and ops of the tt dialect into `p`. That dialect is not
/// linked, so they are unregistered ops. Triton requires all sizes to be powers
/// of two.
struct KernelBuilder {
  Program &p;

  Shape drawShape(size_t leastRank = 1) const;
  Type drawElement() const;

  /// Emits `tt.<name>` with a result of shape `sizes`, or a scalar if `sizes`
  /// is empty. The element type is `element`, or that of the first operand if
  /// `element` is null.
  Value op(StringRef name, ValueRange operands, const Shape &sizes,
           ArrayRef<mlir::NamedAttribute> attributes = {},
           Type element = nullptr) const;
  mlir::NamedAttribute axis(size_t d) const;

  Value constant(const Shape &sizes, Type element, const Element &value) const;
  Value splat(Value scalar, const Shape &sizes) const;
  /// Broadcasts `tensor` to `sizes`. `tensor` has all those dimensions except
  /// `d`.
  Value repeated(Value tensor, size_t d, const Shape &sizes) const;
  /// Broadcasts the 1-D tensor `line` to `sizes`, as dimension `d`.
  Value along(Value line, size_t d, const Shape &sizes) const;

  /// Loads a tile from a new buffer argument whose data comes from `filler`. If
  /// the load is masked, its `other` value comes from `filler` too.
  Value load(const Shape &sizes, Type element,
             const Filler &filler = anyData) const;
  /// Stores `value` to a new buffer argument.
  void store(Value value) const;
  /// Adds a buffer argument with `extent` elements for each program instance in
  /// the grid. Returns a pointer to the current instance's part.
  Value buffer(Type element, int64_t extent, const Filler &filler) const;

  /// The main operand for a Triton rule: usually the most recent tensor that
  /// fits, and otherwise an older one or a new load.
  Value mainTensor(size_t leastRank = 1) const;
  /// A second operand with the type of `like`: an earlier tensor, a constant or
  /// a new load.
  Value partner(Value like) const;
};

/// Program::finish() for a kernel, which has no results: stores the last
/// offered value and up to two unused ones to buffers, and sets the launch
/// grid.
Case finishKernel(Program &&program, Random random);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_GENERATOR_KERNEL_H
