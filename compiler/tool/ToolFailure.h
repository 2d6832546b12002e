//===- ToolFailure.h - Telling a crash of a tool from an error message ----===//

#ifndef MISFOLD_COMPILER_TOOL_TOOLFAILURE_H
#define MISFOLD_COMPILER_TOOL_TOOLFAILURE_H

#include "ir/verdict/Verdict.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Classifies how a tool ended: Crash or Timeout if it died or hung, and
/// Unsupported if its output exceeded maxOutputBytes. Nothing if it exited with
/// status 0 or 1 and printed neither a fatal error nor a sanitizer's report.
std::optional<Failure> failureOf(const ProgramResult &result);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_TOOLFAILURE_H
