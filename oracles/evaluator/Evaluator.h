//===- Evaluator.h - The reference interpreter for MLIR programs ----------===//
//
// The evaluator decides what a program should compute, and the compiler's
// results are checked against it. Each op is implemented from its definition,
// without calling any MLIR folder, decomposition or lowering, so that a bug in
// those cannot hide itself.
//
// There are two modes. In bounds mode, which has a Profile, each element is the
// set of all values that a correct compiler may produce; this is used for the
// original program. In concrete mode, which has no Profile, each element is a
// single value, as if the program had been compiled and run; this is used for
// the IR after passes.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
#define MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H

#include "ir/values/Profile.h"
#include "ir/verdict/Judgement.h"

namespace misfold {

/// The prefix of Tensor::name for an output that holds the contents of a
/// global.
inline constexpr llvm::StringLiteral globalPrefix = "global @";

/// Evaluates `entry` in bounds mode: each output element is the exact value, or
/// the interval, that every implementation which obeys `profile` must produce.
/// The outputs are the function's results, followed by named tensors for its
/// side effects: its memref arguments, the globals that it does not return, and
/// the arguments that it passed to external functions. A failure's verdict is
/// Undefined, Unsupported or Inconclusive.
///
/// If computing all of the results would exceed the StepLimit, it computes a
/// RowSample of them, and sets Tensor::skipped.
Outcome evaluateExpected(ModuleOp module, StringRef entry,
                         const Tensors &arguments, const Profile &profile);

/// Whether evaluateExpected() computes only a sample of the rows of `entry`.
bool isSampled(ModuleOp module, StringRef entry);

/// Called with the operands of each elementwise op: once for an op on scalars,
/// and once per element for an op on tensors or vectors.
using ScalarObserver = function_ref<void(Operation *, ArrayRef<Element>)>;

/// Evaluates `entry` in concrete mode, which gives the outputs of one
/// straightforward implementation.
Outcome evaluateConcrete(ModuleOp module, StringRef entry,
                         const Tensors &arguments,
                         ScalarObserver observer = nullptr);

class Machine;

/// Evaluates `entry` in the mode and with the settings of `machine`.
Outcome evaluate(Machine machine, ModuleOp module, StringRef entry,
                 const Tensors &arguments);

/// Called just before each op runs, except in the region of a structured op
/// that takes the fast path. The Machine holds the operands' values.
using OpObserver = function_ref<void(const Machine &, Operation *)>;

/// Like evaluateConcrete(), but calls `observer` before each op.
Outcome evaluateObserved(ModuleOp module, StringRef entry,
                         const Tensors &arguments, OpObserver observer);

class RowSample;

/// Like evaluateExpected(), but calls `observer` before each op. If `sample` is
/// not null, only the rows that it selects need be computed, and the other
/// elements of the results may be unknown.
Outcome evaluateRows(ModuleOp module, StringRef entry, const Tensors &arguments,
                     const Profile &profile, const RowSample *sample,
                     OpObserver observer);

/// Evaluates `rewritten`, the result of running passes on `original`, in
/// concrete mode. If the passes declared a new external function, the outcome
/// is Unsupported: it is a library function whose behaviour we do not know.
/// With `marksOverflow`, an element is unknown if it depends on a float that
/// has overflowed or underflowed.
Outcome evaluateRewritten(ModuleOp original, ModuleOp rewritten,
                          StringRef entry, const Tensors &arguments,
                          bool marksOverflow = false);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_EVALUATOR_H
