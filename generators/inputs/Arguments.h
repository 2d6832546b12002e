//===- Arguments.h - An argument as variables, and then as data -----------===//

#ifndef MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H
#define MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H

#include "generators/engine/Inputs.h"
#include "generators/inputs/Sampler.h"
#include "generators/inputs/Walker.h"

namespace misfold {

/// Whether `argument` is unranked, or is a shape whose length gives a rank.
bool needsRank(Value argument);

/// Makes variables for what the type of `argument` leaves open.
Symbol declareArgument(Problem &problem, Value argument, int64_t drawnRank);

Shape shapeOf(const Symbol &symbol, const Sampler &sampler);

/// How the data that no condition decides is made.
struct Filling {
  Flavour flavour;
  Filler filler;
  /// Whether a scalar that has conditions takes such data too, if they allow.
  bool isBold = false;
};

Tensor fillArgument(ElementType type, const Symbol &symbol, Sampler &sampler,
                    const Filling &filling, Random &random);

} // namespace misfold

#endif // MISFOLD_GENERATORS_INPUTS_ARGUMENTS_H
