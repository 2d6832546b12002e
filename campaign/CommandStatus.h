//===- CommandStatus.h - Exit statuses, errors and notes ------------------===//

#ifndef MISFOLD_CAMPAIGN_COMMANDSTATUS_H
#define MISFOLD_CAMPAIGN_COMMANDSTATUS_H

#include "campaign/Exit.h"
#include "support/LLVM.h"

namespace misfold {

/// How a command ended.
struct CommandStatus {
  CommandStatus(Exit code = Exit::Success, const Twine &error = "")
      : code(code), error(error.str()) {}
  /// The code is HarnessFailed if `error` is from harnessError(), and BadInput
  /// for any other error.
  CommandStatus(Error error);

  /// For a command that ran without a fault, but judged or measured nothing.
  static CommandStatus idle(const Twine &error);

  /// The inverse of the constructor from an Error. Success and Finding are no
  /// error.
  Error toError() const;

  Exit code;
  /// The message to print, if any.
  std::string error;
  /// Set by idle(). `nightly` counts such a step as skipped, not as broken.
  bool isIdle = false;
};

json::Value toJSON(const CommandStatus &status);
bool fromJSON(const json::Value &value, CommandStatus &status, json::Path path);

/// Marks a failure as misfold's own or the machine's, rather than a mistake in
/// the user's flags or files.
Error harnessError(const Twine &message);
Error harnessError(Error error);

/// Prints "misfold: error: MESSAGE" on stderr, as one line.
void printError(const Twine &message);
/// Prints "misfold: note: MESSAGE" on stderr.
void printNote(const Twine &message);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_COMMANDSTATUS_H
