//===- Reduction.h - What a shrink step works with ------------------------===//
//
// A step goes through the places where it could simplify the case, in a fixed
// order, and asks take() at each. The driver owns the search, and throws away
// a result that is no smaller, does not verify or no longer fails. To add a
// step, declare it here and give it a row in Shrink.cpp.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_SHRINK_REDUCTION_H
#define MISFOLD_ORACLES_SHRINK_REDUCTION_H

#include "compiler/Compiler.h"
#include "ir/case/Case.h"

namespace misfold {

class Reduction {
public:
  Reduction(Compiler &compiler, Case testCase, int begin, int end)
      : compiler(compiler), testCase(std::move(testCase)), begin(begin),
        end(end) {}

  /// Whether to take the next opportunity.
  bool take() {
    int number = seen++;
    return number >= begin && number < end;
  }
  int opportunities() const { return seen; }

  /// The entry function's first block.
  mlir::Block &body() const { return testCase.function().front(); }
  /// Every op written in a function or a schedule, with nested ones before
  /// their parent.
  SmallVector<Operation *> ops() const;
  /// What the module holds that the entry does not refer to, even indirectly.
  SmallVector<Operation *> unreached() const;

  /// Gives the entry the type that its block and its exits now have.
  void updateSignature() const;
  /// Carries a change of types on to the results and signatures that follow.
  void updateTypes() const;
  void eraseArgument(unsigned number);

  /// Erases the ops and symbols that have lost their last use since this was
  /// made. Those that were dead before stay, for they may be what breaks the
  /// compiler.
  void sweep();

  Compiler &compiler;
  Case testCase;

private:
  llvm::DenseSet<Operation *> findUnused() const;

  int begin, end, seen = 0;
  llvm::DenseSet<Operation *> unusedBefore = findUnused();
};

void applyFirstStep(Reduction &r);
void bypassOps(Reduction &r);
void closeMain(Reduction &r);
void dropArguments(Reduction &r);
void dropAttributes(Reduction &r);
void dropCalleeArguments(Reduction &r);
void dropCalleeResults(Reduction &r);
void dropInputSets(Reduction &r);
void dropLinalgOperands(Reduction &r);
void dropOps(Reduction &r);
void dropOptions(Reduction &r);
void dropRegionResults(Reduction &r);
void dropResults(Reduction &r);
void dropSteps(Reduction &r);
void dropSymbols(Reduction &r);
void enterCallee(Reduction &r);
void followBranches(Reduction &r);
void inlineCalls(Reduction &r);
void isolateOp(Reduction &r);
void keepOneOp(Reduction &r);
void makeEachStatic(Reduction &r);
void makeSigned(Reduction &r);
void makeStatic(Reduction &r);
void mergeConstants(Reduction &r);
void replaceByArgument(Reduction &r);
void replaceByConstant(Reduction &r);
void returnEarlier(Reduction &r);
void returnOperands(Reduction &r);
void shrinkLargeSizes(Reduction &r);
void shrinkSizes(Reduction &r);
void simplifyData(Reduction &r);
void simplifyMaps(Reduction &r);
void unwrapRegions(Reduction &r);

/// The ops that return from `function`.
SmallVector<Operation *> exitsOf(mlir::FunctionOpInterface function);
bool isInSchedule(Operation *op);
/// Returns the op that takes the place of `op`. The result must have no use.
Operation *eraseResult(Operation *op, unsigned number);
/// The elements of a constant or a global; null for any other op.
mlir::DenseElementsAttr denseValueOf(Operation *op);
void setDenseValue(Operation *op, mlir::DenseElementsAttr value);

// What the steps make less of, for Size to count.

/// Zero for the data that simplifyData likes best.
int64_t dataComplexity(const Tensor &tensor);
/// The elements of `op`, if it is a constant or a global whose elements differ.
std::optional<Tensor> dataOf(Operation *op);
/// The names of the attributes that `op` may do without.
SmallVector<mlir::StringAttr> optionalAttributes(Operation *op);
/// The sizes, and the numbers that may be sizes, which are written in `op`.
Shape sizesIn(Operation *op);
/// "a=1 b={c=2 d=3}" has two.
SmallVector<StringRef> splitOptions(StringRef options);
/// How much makeSigned and simplifyMaps could change in `op`.
int64_t oddities(Operation *op);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_REDUCTION_H
