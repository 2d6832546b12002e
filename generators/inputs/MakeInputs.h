//===- MakeInputs.h - Inputs on which a given function is defined ---------===//

#ifndef MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H
#define MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

struct MadeInputs {
  /// Distinct sets that the evaluator has run without failure.
  std::vector<Tensors> sets;
  /// Why there are none.
  std::optional<Failure> failure;
  /// An op or a type that the evaluator lacks, and that other inputs reach.
  std::optional<Failure> unknownCode;

  /// Takes in why the evaluator has failed on some inputs.
  void noteFailure(const Failure &cause);
};

/// Up to four sets, the informative ones first. given[i], where it is present,
/// fixes argument i in every set. One with no elements fixes only its sizes.
MadeInputs makeInputs(ModuleOp module, StringRef entry, uint64_t seed,
                      ArrayRef<std::optional<Tensor>> given = {});

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_MAKEINPUTS_H
