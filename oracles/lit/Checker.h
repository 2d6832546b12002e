//===- Checker.h - MLIR that compares results and reports -----------------===//
//
// A lit test compares inside the program, because printed floats lose digits.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_LIT_CHECKER_H
#define MISFOLD_ORACLES_LIT_CHECKER_H

#include "ir/case/Case.h"

namespace misfold {

/// The function of checkerText() that a runner is to call.
inline constexpr llvm::StringLiteral checkerEntry = "test";

/// The functions that call `@main`, whose results have `types`, and print each
/// element that `expected` does not allow; with the FileCheck lines for that.
/// They can be read by a tool that `lacksVector`, the dialect.
std::string checkerText(mlir::TypeRange types, const Tensors &expected,
                        bool lacksVector = false);

} // namespace misfold

#endif // MISFOLD_ORACLES_LIT_CHECKER_H
