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

#include "core/Case.h"
#include "core/Compiler.h"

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
  /// Every op written in the entry function, with nested ones before their
  /// parent.
  SmallVector<Operation *> ops() const;

  /// Gives the entry the type that its block and its terminator now have.
  void updateSignature() const;

  /// Erases the ops that have lost their last use since this was made. Those
  /// that were dead before stay, for they may be what breaks the compiler.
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
void dropArguments(Reduction &r);
void dropInputSets(Reduction &r);
void dropLinalgOperands(Reduction &r);
void dropOps(Reduction &r);
void dropOptions(Reduction &r);
void dropResults(Reduction &r);
void dropSteps(Reduction &r);
void isolateOp(Reduction &r);
void replaceByArgument(Reduction &r);
void replaceByConstant(Reduction &r);
void returnEarlier(Reduction &r);
void simplifyData(Reduction &r);

/// Zero for the data that simplifyData likes best.
int64_t dataComplexity(const Tensor &tensor);

} // namespace misfold

#endif // MISFOLD_ORACLES_SHRINK_REDUCTION_H
