//===- MakeInputs.h - Find valid inputs for a user's function -------------===//
//
// Random inputs would mostly give mismatched sizes or out-of-bounds indices. So
// Walker executes the function symbolically and collects the conditions on its
// inputs in a Problem, Sampler finds varied solutions with Z3, and the
// evaluator checks each input set that is built from a solution.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

struct InputSearchResult {
  /// Distinct input sets that the evaluator has run without failure.
  std::vector<Tensors> sets;
  /// Why `sets` is empty, if it is.
  std::optional<Failure> failure;
  /// Set if `sets` leave part of the program untested, so that it cannot pass.
  std::optional<Failure> blindSpot;
  /// The search has seen one of `sets` give each output a known element.
  bool hasKnownOutputs = false;

  /// Records why the evaluator failed on some inputs. That is a blind spot if
  /// the cause is an unsupported op or type.
  void noteFailure(const Failure &failure);
};

/// Whether an input set meets a condition that the function itself does not
/// show.
using InputFilter = function_ref<bool(const Tensors &)>;

/// Finds up to four input sets for the function `entry`, and the sets of
/// LongSets.h if it has a long dimension. Sets whose outputs are
/// known well enough to reveal a miscompile come first. If `given[i]` is
/// present, it is argument `i` in every set; if it has a shape but no elements,
/// it fixes only the argument's sizes. If `isAllowed` rejects a set, smaller
/// sizes are tried.
InputSearchResult makeInputs(ModuleOp module, StringRef entry, uint64_t seed,
                             ArrayRef<std::optional<Tensor>> given = {},
                             InputFilter isAllowed = nullptr);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H
