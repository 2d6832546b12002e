//===- UsersLowering.h - Lowering a user's ops, so that code can run ------===//

#ifndef MISFOLD_ORACLES_JUDGE_USERSLOWERING_H
#define MISFOLD_ORACLES_JUDGE_USERSLOWERING_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// `recipe`, followed by the reference passes if `target` runs code. A target's
/// own lowering knows only upstream ops. The passes go into the recipe because
/// they are the user's, so that a failure in them is never excused as misfold's
/// or as upstream's.
Recipe withReferencePasses(Recipe recipe, const Target &target,
                           const Recipe &referencePasses);

/// Searches `candidates` for passes that turn the user's ops in `program` into
/// upstream ops. Each round takes the pass that leaves the fewest of them.
/// Returns nothing if some are left, and an empty recipe if there are none.
std::optional<Recipe> findLowering(CompilerSet &compilers, ModuleOp program,
                                   ArrayRef<Step> candidates);

} // namespace misfold

#endif // MISFOLD_ORACLES_JUDGE_USERSLOWERING_H
