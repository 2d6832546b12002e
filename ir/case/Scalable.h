//===- Scalable.h - Scalable vectors at a given vscale ----------*- C++ -*-===//

#ifndef MISFOLD_IR_CASE_SCALABLE_H
#define MISFOLD_IR_CASE_SCALABLE_H

#include "ir/case/Case.h"

namespace misfold {

/// While it is in scope, sets the vscale of all evaluations in this process.
class Vscale {
public:
  /// The values that programs are judged at: SVE with 128, 256 and 512 bits.
  static constexpr int64_t all[] = {1, 2, 4};
  /// Inputs are made for this vscale, so that memory is large enough for all.
  static constexpr int64_t largest = 4;

  explicit Vscale(int64_t scale) : outer(std::exchange(value, scale)) {}
  Vscale(const Vscale &) = delete;
  ~Vscale() { value = outer; }

  static int64_t current() { return value; }

private:
  static inline int64_t value = largest;
  int64_t outer;
};

/// Whether `root` has a value of a scalable type, or a `vector.vscale`.
bool hasScalableVectors(Operation *root);

/// `type` with each scalable size multiplied by `vscale`.
Type withFixedVscale(Type type, int64_t vscale);

/// A copy of `module` with only fixed-size vectors, which means what `module`
/// means at `vscale`. It is for evaluation, and need not pass the verifier.
OwningOpRef<ModuleOp> withFixedVscale(ModuleOp module, int64_t vscale);

/// `inputs`, with each vector cut down to the shape that it has in `types`.
Tensors cropVectors(mlir::TypeRange types, Tensors inputs);

} // namespace misfold

#endif // MISFOLD_IR_CASE_SCALABLE_H
