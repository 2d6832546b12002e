//===- Features.h - What tells apart the bugs of one signature ------------===//

#ifndef MISFOLD_ORACLES_BLAME_FEATURES_H
#define MISFOLD_ORACLES_BLAME_FEATURES_H

#include "ir/verdict/Judgement.h"

namespace misfold {

/// For a pattern, what is special about the ops that it may have been rooted at
/// in `module`: their classes of indexing map, their attributes, and what their
/// bodies do. For a whole pass, the names of all the ops too.
Features featuresOf(ModuleOp module, const Culprit &culprit);

/// The sorts of named op that a rewrite has made. One pattern specializes a
/// generic to all of them, each by code of its own.
Features featuresOfRewrite(ModuleOp before, ModuleOp after);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_FEATURES_H
