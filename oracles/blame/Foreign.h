//===- Foreign.h - Blame inside another project's compiler ------*- C++ -*-===//

#ifndef MISFOLD_ORACLES_BLAME_FOREIGN_H
#define MISFOLD_ORACLES_BLAME_FOREIGN_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// The op that a verifier's message is about: "'tensor.cast' op ...".
std::string complainingOp(StringRef message);

/// Names the pass of Target::foreign() in which `compiled` has gone wrong as
/// `finding`. That case has been through its recipe.
Judgement blameForeign(const Setup &setup, const Case &compiled,
                       const Expectation &expectation, Judgement finding);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_FOREIGN_H
