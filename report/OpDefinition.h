//===- OpDefinition.h - What MLIR's definition of an op says --------------===//

#ifndef MISFOLD_REPORT_OPDEFINITION_H
#define MISFOLD_REPORT_OPDEFINITION_H

#include "support/LLVM.h"

namespace misfold {

/// The first paragraph of the description of the stock op called `name`, on one
/// line, from the TableGen files that MLIR installs. Empty if they have none.
std::string descriptionOfOp(StringRef name);

} // namespace misfold

#endif // MISFOLD_REPORT_OPDEFINITION_H
