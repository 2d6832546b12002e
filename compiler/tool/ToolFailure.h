//===- ToolFailure.h - Telling a crash of a tool from an error message ----===//

#ifndef MISFOLD_COMPILER_TOOL_TOOLFAILURE_H
#define MISFOLD_COMPILER_TOOL_TOOLFAILURE_H

#include "ir/verdict/Verdict.h"
#include "support/process/Subprocess.h"

namespace misfold {

/// Crash or Timeout if the tool died or hung, and Unsupported if it printed
/// more than misfold keeps. Nothing if it succeeded or failed in an orderly
/// way: with exit status 1, and with neither a fatal error nor a sanitizer's
/// report.
std::optional<Failure> failureOf(const ProgramResult &result);

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_TOOLFAILURE_H
