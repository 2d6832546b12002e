//===- Checker.h - Generate the MLIR that checks a lit test's results -----===//
//
// A generated lit test compares its results inside the program, and not with
// FileCheck, because printed floats lose digits.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_LIT_CHECKER_H
#define MISFOLD_ORACLES_LIT_CHECKER_H

#include "ir/case/Case.h"

namespace misfold {

/// The name of the generated function that the runner must call.
inline constexpr llvm::StringLiteral checkerEntry = "test";

/// Returns MLIR functions that call `@main`, whose results have `types`, and
/// print each element that `expected` does not allow. The text includes
/// FileCheck lines that fail on any such output. With `lacksVector`,
/// `vector.print` is written in generic form, for a tool without the vector
/// dialect.
std::string checkerText(mlir::TypeRange types, const Tensors &expected,
                        bool lacksVector = false);

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_CHECKER_H
