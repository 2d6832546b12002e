//===- IsolateForeignOp.h - Which op a lowering gets wrong ----------------===//

#ifndef MISFOLD_ORACLES_BLAME_ISOLATEFOREIGNOP_H
#define MISFOLD_ORACLES_BLAME_ISOLATEFOREIGNOP_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// A lowering is often one dialect conversion or one driver, inside which the
/// IR cannot be judged. So this makes a case of each op of `program` alone,
/// with the operands that it has there. It tries the user's ops and those of
/// definitions/, and returns the name of the first whose case `isWrong`, or "".
std::string isolateForeignOp(const Setup &setup, const Case &program,
                             function_ref<bool(const Case &)> isWrong);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_ISOLATEFOREIGNOP_H
