//===- IsolateUsersOp.h - Which of a user's ops a pass gets wrong ---------===//

#ifndef MISFOLD_ORACLES_BLAME_ISOLATEUSERSOP_H
#define MISFOLD_ORACLES_BLAME_ISOLATEUSERSOP_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// A lowering is often one dialect conversion, inside which the IR cannot be
/// judged. So this runs the one step of `program` on each of the user's ops
/// alone, with the operands that the op has in the program. Returns the name of
/// the first op that is then wrong, or "".
std::string isolateUsersOp(const Setup &setup, const Case &program);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_ISOLATEUSERSOP_H
