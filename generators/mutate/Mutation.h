//===- Mutation.h - The interface between mutations and their driver ------===//
//
// A mutation is a function that changes a copy of the case, and returns whether
// it found anything to change. The driver in Mutate.cpp discards a copy that
// does not verify, or that has a flaw when it is evaluated (see Trial.h). But
// MLIR's verifiers assume some invariants without checking them, such as the
// length of a list or the arguments of a region, so a mutation must preserve
// those itself.
//
// To add a mutation, declare it here and give it a row in Mutate.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_MUTATE_MUTATION_H
#define MISFOLD_GENERATORS_MUTATE_MUTATION_H

#include "generators/engine/Inputs.h"
#include "generators/mutate/Trial.h"
#include "ir/case/Retyping.h"

#include "mlir/IR/Builders.h"

namespace misfold {

/// One attempt at a mutation: a copy of the case, the source of random choices,
/// and helpers for editing the copy.
class Mutation {
public:
  /// `trial` caches the evaluation of `original` on its first input set. If it
  /// is empty, it is filled when a run-time size or value is first needed.
  Mutation(const Case &original, std::optional<Trial> &trial, Choices &draw);

  Case testCase;
  Choices &draw;
  mlir::OpBuilder builder;

  template <typename Op, typename... Args>
  Op emit(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(),
                      std::forward<Args>(args)...);
  }

  //===-- Choosing what to mutate -----------------------------------------===//

  /// Each picks a random candidate for which `accept` is true, or returns null
  /// if there is none.
  Operation *pickOp(function_ref<bool(Operation *)> accept);
  mlir::OpOperand *pickOperand(function_ref<bool(mlir::OpOperand &)> accept);
  mlir::BlockArgument pickArgument(function_ref<bool(Value)> accept);

  //===-- Run-time facts, from the first input set ------------------------===//

  /// The run-time shape of `value`, which is empty for a scalar. Nothing if the
  /// shape is dynamic and the value was never computed.
  std::optional<Shape> sizesOf(Value value);
  /// The run-time value of a scalar integer, if it is known exactly.
  std::optional<int64_t> numberOf(Value value);

  //===-- Building --------------------------------------------------------===//

  /// Sets the insertion point before `op`; or before its parent, if that is a
  /// `vector.mask` or `scf.forall.in_parallel`, which cannot hold other ops.
  void buildBefore(Operation *op);
  /// Adds an argument to the entry function. `value` makes its data for each
  /// input set, given the flavour of that set.
  Value argument(Type type, function_ref<Tensor(Flavour)> value);
  /// Builds an integer that equals `number` at run time: at random, a constant
  /// or a new argument.
  Value integer(Type type, int64_t number);
  /// Builds a `tensor.cast` or `memref.cast`, unless `value` already has
  /// `type`.
  Value castTo(Type type, Value value);
  /// Changes the type of `value`, and casts it back to the old type for its
  /// users.
  void retype(Value value, Type type);
  /// Sets `operand` to `value`. If the old value is left unused, the entry
  /// function returns it where possible, so that its ops stay live.
  void replace(mlir::OpOperand &operand, Value value);

  bool isInEntry(Operation *op) const { return entry->isAncestor(op); }
  /// Whether addResult() can make the entry function return `value`.
  bool canReturn(Value value);
  void addResult(Value value);
  /// Updates the entry function's type after its block arguments have changed.
  void updateArguments();

private:
  const Datum *find(Value value);

  const Case &original;
  std::optional<Trial> &trial;
  llvm::DenseMap<Value, Value> originals;
  mlir::FunctionOpInterface entry;
};

/// The flavour of data to generate for input set number `inputSet`.
Flavour flavourOf(size_t inputSet);

/// The values of `type` that are defined before `op` in its block or an
/// enclosing one, with the nearest last.
SmallVector<Value> valuesAt(Operation *op, Type type);

/// Infers the result type, with its layout, of the `memref.subview` `view` for
/// the result shape `shape`. Returns the current type if the view's sizes
/// cannot be rank-reduced to `shape`.
Type inferViewType(Operation *view, ArrayRef<int64_t> shape);

#define MUTATION(name, weight, function) bool function(Mutation &m);
#include "generators/mutate/Mutations.def"

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_MUTATION_H
