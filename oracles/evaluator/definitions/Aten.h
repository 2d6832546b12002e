//===- Aten.h - What the definitions of torch ops share -------------------===//
//
// The definitions follow PyTorch's documentation. An op computes in the element
// type of its result, which the exporter has derived by PyTorch's rules.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_ATEN_H
#define MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_ATEN_H

#include "oracles/evaluator/definitions/Definer.h"

namespace misfold {

/// Reads the operands of a `torch.aten` op.
struct Aten {
  Definer &d;

  bool isNone(int64_t operand) const;
  /// An integer or a boolean that must be a constant.
  int64_t constant(int64_t operand) const {
    return constantOf(d.rawOperand(operand));
  }
  /// The elements of a list, which must come from `prim.ListConstruct`.
  ValueRange list(int64_t operand) const;
  /// A list of integers, as indices.
  Exprs sizes(int64_t operand) const;
  /// A dimension of `tensor`. A negative one counts from the end.
  int64_t axis(int64_t operand, const Expr &tensor) const;
  /// A dimension or a list of them. None and an empty list mean all.
  Axes axes(int64_t operand, const Expr &tensor) const;

  /// The sizes that `tensors` broadcast to, without their last `skipped`
  /// dimensions. A dynamic size is never expanded.
  Exprs commonSizes(ValueRange tensors, int64_t skipped = 0) const;
  /// Reads `tensor` along the last of `rank` loops, with static sizes of 1
  /// repeated.
  Definer::Read broadcastRead(Value tensor, int64_t rank) const;
  /// `element` of the broadcast `tensors`, which may be scalars.
  Expr zip(ValueRange tensors, Definer::Element element) const;
  /// `tensor` in the element type of the op's result.
  Expr asResult(const Expr &tensor) const;

  /// The Python number in `operand`, for use with the elements of `model`. With
  /// a 16-bit float, PyTorch keeps the number in f32, and torch-mlir rounds it.
  Expr number(int64_t operand, const Expr &model) const;

  static int64_t constantOf(Value value);
};

/// Adds `rule` for each of the `names` that follow "torch.aten.".
void addAten(DefinitionTable &table, std::initializer_list<StringRef> names,
             const std::function<Exprs(const Aten &)> &rule);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DEFINITIONS_ATEN_H
