//===- Features.h - Telling apart bugs that have the same signature -------===//

#ifndef MISFOLD_ORACLES_BLAME_FEATURES_H
#define MISFOLD_ORACLES_BLAME_FEATURES_H

#include "ir/verdict/Judgement.h"

namespace misfold {

/// The features of the failing program `module`. If `culprit` is a pattern,
/// they describe the ops that it may have been rooted at: their kinds of
/// indexing map, unit attributes and unsigned casts. If `culprit` names no op,
/// they list the kinds of op in the whole program.
Features featuresOf(ModuleOp module, const Culprit &culprit);

/// Whether a rewrite has created a convolution or a contraction, as features. A
/// single pattern specializes `linalg.generic` to both, with separate code, and
/// so separate bugs, for each.
Features featuresOfRewrite(ModuleOp before, ModuleOp after);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_FEATURES_H
