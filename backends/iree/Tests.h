//===- Tests.h - A finding as IREE's kinds of test ------------------------===//

#ifndef MISFOLD_BACKENDS_IREE_TESTS_H
#define MISFOLD_BACKENDS_IREE_TESTS_H

#include "compiler/ForeignCompiler.h"
#include "ir/case/Case.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Adds a run that fails unless the entry gives `expected` on its only input
/// set. `actual` is what it gives now, if it gives anything.
void addRun(ForeignTest &test, const Case &testCase, const Tensors &expected,
            const Tensors &actual);

/// A function for `tests/e2e`, with its inputs as constants that do not fold
/// and its results under `check.expect_*`. The arguments are as above.
std::string endToEndTest(const Case &testCase, const Tensors &expected,
                         const Tensors &actual, const Command &flags);

} // namespace misfold

#endif // MISFOLD_BACKENDS_IREE_TESTS_H
