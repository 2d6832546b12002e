//===- Reduction.h - The interface between shrink steps and the search ----===//
//
// A shrink step is a function that visits, in a fixed order, every place where
// it could simplify the case. Each such place is an "opportunity": the step
// calls take() there, and makes the change only if take() returns true. The
// search in Shrink.cpp decides which opportunities are taken, and discards a
// result that is no smaller by Size, does not verify, or no longer fails.
//
// To add a step, define `void myStep(Reduction &r)` in a new file of this
// folder and add a row to Steps.def.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_REDUCTION_H
#define MISFOLD_ORACLES_SHRINK_REDUCTION_H

#include "compiler/CompilerSet.h"
#include "ir/case/Case.h"

namespace misfold {

/// One run of one shrink step on a copy of the case. The step's opportunities
/// are numbered from 0, and those in [begin, end) are taken.
class Reduction {
public:
  Reduction(CompilerSet &compilers, Case testCase, int begin, int end)
      : compilers(compilers), testCase(std::move(testCase)), begin(begin),
        end(end) {}

  /// Counts one opportunity, and returns whether the step should make that
  /// change.
  bool take() {
    int number = seen++;
    return number >= begin && number < end;
  }
  /// How many times take() has been called.
  int opportunities() const { return seen; }

  /// The entry function's first block.
  mlir::Block &body() const { return testCase.function().front(); }
  /// All ops inside functions and transform scripts, each after the ops nested
  /// in it. The unprinted bodies of named linalg ops are left out.
  SmallVector<Operation *> ops() const;
  /// The top-level ops of the module that the entry function does not refer to,
  /// directly or through other symbols.
  SmallVector<Operation *> unreachableSymbols() const;

  /// Recomputes the entry function's type from its block arguments and the
  /// operands of its first return op.
  void updateSignature() const;
  /// After a step has changed the types of some values, recomputes the result
  /// types of subviews and linalg ops, and the entry function's type.
  void updateTypes() const;
  /// Erases an argument of the entry function, and its value in each input set.
  void eraseArgument(unsigned number);

  /// Erases the ops and symbols that the step has left unused. Ops that were
  /// dead before the step stay, because a dead op may be what breaks the
  /// compiler.
  void sweep();

  CompilerSet &compilers;
  Case testCase;

private:
  llvm::DenseSet<Operation *> findUnused() const;

  int begin, end, seen = 0;
  llvm::DenseSet<Operation *> unusedBefore = findUnused();
};

// Declares every shrink step.
#define SHRINK_STEP(name) void name(Reduction &r);
#include "oracles/shrink/Steps.def"

/// The ops that return from `function`.
SmallVector<Operation *> exitsOf(mlir::FunctionOpInterface function);
/// Whether `op` is a transform-dialect op, and so no part of the program.
bool isInSchedule(Operation *op);
/// Replaces `op` with a copy that lacks result `number`, which must be unused,
/// and returns the copy.
Operation *eraseResult(Operation *op, unsigned number);
/// The elements of a constant or a global; null for any other op.
mlir::DenseElementsAttr denseValueOf(Operation *op);
void setDenseValue(Operation *op, mlir::DenseElementsAttr value);

// Size::of() counts these, so that the steps that remove them make progress.

/// How hard `tensor` is to read: about the printed length of the elements that
/// differ from 1, 2, 3, ..., which is the data that simplifyData writes.
int64_t dataComplexity(const Tensor &tensor);
/// The elements of `op`, if it is a constant or a global and not a splat.
std::optional<Tensor> dataOf(Operation *op);
/// The names of the attributes that dropAttributes may remove from `op`.
SmallVector<mlir::StringAttr> optionalAttributes(Operation *op);
/// The numbers in `op` that may be sizes: the dimensions of the values that it
/// defines, its static size lists, an index constant, or a constant loop bound.
Shape sizesIn(Operation *op);
/// Splits a pass's options at the spaces outside braces and quotes, so "a=1
/// b={c=2 d=3}" gives "a=1" and "b={c=2 d=3}".
SmallVector<StringRef> splitOptions(StringRef options);
/// The number of unsigned casts, small floats and compound indexing expressions
/// in `op`, which makeSigned, widenSmallFloats and simplifyMaps remove.
int64_t countIrregularities(Operation *op);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_REDUCTION_H
