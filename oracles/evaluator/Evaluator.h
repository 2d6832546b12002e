//===- Evaluator.h - The naive evaluator ----------------------------------===//
//
// The only judge of what a program means. It takes each op from its
// definition, and calls no folder, decomposition or lowering.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
#define MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H

#include "ir/values/Profile.h"
#include "ir/verdict/Judgement.h"

namespace misfold {

/// How the name of an output starts if it is the contents of a global.
inline constexpr llvm::StringLiteral globalPrefix = "global @";

/// What every correct implementation of `entry` gives under `profile`: exact
/// elements, or bounds. The outputs are its results, then by name its memref
/// arguments, the globals that it does not return, and what it has passed to
/// functions with no body. A failure is Undefined, Unsupported or Inconclusive.
Outcome evaluateExpected(ModuleOp module, StringRef entry,
                         const Tensors &arguments, const Profile &profile);

/// Is shown each op on scalars, or on one element of tensors, with its
/// operands.
using ScalarObserver = function_ref<void(Operation *, ArrayRef<Element>)>;

/// What one plain implementation gives, as if the function had been run.
Outcome evaluateConcrete(ModuleOp module, StringRef entry,
                         const Tensors &arguments,
                         ScalarObserver observer = nullptr);

class Machine;

/// Is shown each op just before it runs, and the machine that has its operands.
using OpObserver = function_ref<void(const Machine &, Operation *)>;

/// evaluateConcrete(), for one who needs to know what happens on the way.
Outcome evaluateObserved(ModuleOp module, StringRef entry,
                         const Tensors &arguments, OpObserver observer);

class RowSample;

/// evaluateExpected(), with an observer. With a `sample`, the elements that are
/// not in it may be unknown.
Outcome evaluateRows(ModuleOp module, StringRef entry, const Tensors &arguments,
                     const Profile &profile, const RowSample *sample,
                     OpObserver observer);

/// evaluateConcrete(), for what passes have made of `original`. A function with
/// no body that they have added stands for a library's, and is Unsupported.
Outcome evaluateRewritten(ModuleOp original, ModuleOp rewritten,
                          StringRef entry, const Tensors &arguments);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
