//===- Arguments.h - From arguments to solver variables, and back to data -===//

#ifndef MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H
#define MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H

#include "generators/engine/Inputs.h"
#include "generators/engine/LongData.h"
#include "generators/inputs/Sampler.h"
#include "generators/inputs/Walker.h"

namespace misfold {

/// Whether a rank must be chosen for `argument`: it is unranked, or it is the
/// shape operand of a reshape with an unranked result.
bool needsRank(Value argument);

/// Adds variables to `problem` for the dynamic sizes and integer contents of
/// `argument`, and returns them as a Symbol. If needsRank(), the rank is
/// `drawnRank` unless the argument's uses call for another.
Symbol declareArgument(Problem &problem, Value argument, int64_t drawnRank);

Shape shapeOf(const Symbol &symbol, const Sampler &sampler);

/// How to generate the elements that the solver's conditions leave free.
struct FillOptions {
  Flavour flavour;
  Filler filler;
  /// Whether a constrained scalar also tries a value from `filler`, which it
  /// keeps if all conditions still hold. Otherwise it has the sampler's value.
  bool triesFillerValue = false;
  /// If set, the data of the floats.
  std::optional<LongSet> longSet;
};

/// Builds the data of one argument. Its shape and its constrained integers come
/// from the solution in `sampler`, and the rest from `filling`.
Tensor fillArgument(Type argument, const Symbol &symbol, Sampler &sampler,
                    const FillOptions &filling, Random &random);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H
