//===- Bisect.h - Which pattern went wrong inside a tool ------------------===//
//
// A tool cannot be watched from inside. But its debug counter stops it after
// any number of attempts at patterns, and its log names each of them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_BLAME_BISECT_H
#define MISFOLD_ORACLES_BLAME_BISECT_H

#include "compiler/tool/OptTool.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// Narrows `failure`, which is what `tool` makes of `module` with `step`, down
/// to a pattern or to folding. `expectation` is as for Tracer.
Judgement bisect(const Setup &setup, OptTool &tool, const Step &step,
                 ModuleOp module, const Expectation *expectation,
                 Judgement failure);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_BISECT_H
