//===- Mutation.h - What a mutation works with ----------------------------===//
//
// A mutation changes a copy of the case, and returns whether it found anything
// to change. The driver throws away a copy that does not verify or fails its
// Trial. But MLIR's verifiers take some things for granted, such as the length
// of a list or the arguments of a region, and those a mutation must keep right.
// To add one, declare it here and give it a row in Mutate.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_MUTATE_MUTATION_H
#define MISFOLD_GENERATORS_MUTATE_MUTATION_H

#include "generators/engine/Inputs.h"
#include "generators/mutate/Trial.h"

#include "mlir/IR/Builders.h"

namespace misfold {

class Mutation {
public:
  /// `trial` is that of `original`'s first input set, and is run if need be.
  Mutation(const Case &original, std::optional<Trial> &trial, Choices &draw);

  Case testCase;
  Choices &draw;
  mlir::OpBuilder builder;

  template <typename Op, typename... Args>
  Op emit(Args &&...args) {
    return Op::create(builder, builder.getUnknownLoc(),
                      std::forward<Args>(args)...);
  }

  //===-- Choosing a place ------------------------------------------------===//

  /// Each gives null if `accept` takes nothing.
  Operation *pickOp(function_ref<bool(Operation *)> accept);
  mlir::OpOperand *pickOperand(function_ref<bool(mlir::OpOperand &)> accept);
  mlir::BlockArgument pickArgument(function_ref<bool(Value)> accept);

  //===-- What the first input set showed ---------------------------------===//

  /// Of a scalar or a ranked value.
  std::optional<Shape> sizesOf(Value value);
  /// Of a scalar integer.
  std::optional<int64_t> numberOf(Value value);

  //===-- Building --------------------------------------------------------===//

  /// Builds ahead of `op`, or of the op whose region may hold nothing else.
  void buildBefore(Operation *op);
  /// A new argument of the entry, with a value for each flavour.
  Value argument(Type type, function_ref<Tensor(Flavour)> value);
  /// An integer that is `number` at run time: a constant, or a new argument.
  Value integer(Type type, int64_t number);
  /// A `tensor.cast` or `memref.cast`, unless `value` has the type.
  Value castTo(Type type, Value value);
  /// Gives `value` a new type, and its users a cast to the old one.
  void retype(Value value, Type type);
  /// Sets `operand`. What it was becomes a result if it has no other use.
  void replace(mlir::OpOperand &operand, Value value);

  bool isInEntry(Operation *op) const { return entry->isAncestor(op); }
  bool canReturn(Value value);
  void addResult(Value value);
  /// Gives the entry the type that its first block now has.
  void updateArguments();

private:
  const Datum *find(Value value);

  const Case &original;
  std::optional<Trial> &trial;
  llvm::DenseMap<Value, Value> originals;
  mlir::FunctionOpInterface entry;
};

/// The flavour that new data has in the input set at this position.
Flavour flavourOf(size_t inputSet);

/// Every op that is written in a function, each ahead of those nested in it.
SmallVector<Operation *> writtenOps(ModuleOp module);
/// The values of `type` that `op` could use, nearest last.
SmallVector<Value> valuesAt(Operation *op, Type type);
/// A scalar, vector or ranked tensor that `arith.constant` could give.
bool isPlain(Type type);

/// Makes the region and the indexing maps that a named linalg op leaves out of
/// its text agree with that text again. False if its types allow no region.
bool rebuildImplicit(Operation *op);
/// The type that `view`, a `memref.subview`, should have with these sizes.
Type inferViewType(Operation *view, ArrayRef<int64_t> shape);

bool addResult(Mutation &m);
bool bypassOp(Mutation &m);
bool castArgument(Mutation &m);
bool castOperands(Mutation &m);
bool changeElementType(Mutation &m);
bool changeSize(Mutation &m);
bool duplicateOp(Mutation &m);
bool freezeArgument(Mutation &m);
bool insertLayoutPair(Mutation &m);
bool moveConstant(Mutation &m);
bool nudgeAttribute(Mutation &m);
bool nudgeConstant(Mutation &m);
bool numberToValue(Mutation &m);
bool swapOperands(Mutation &m);
bool useConstant(Mutation &m);
bool useNewArgument(Mutation &m);
bool useOtherValue(Mutation &m);
bool useSiblingOp(Mutation &m);
bool valueToNumber(Mutation &m);
bool wrapInIf(Mutation &m);
bool wrapInLoop(Mutation &m);

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_MUTATION_H
