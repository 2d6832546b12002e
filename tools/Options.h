//===- Options.h - What the subcommands share -----------------------------===//

#ifndef MISFOLD_TOOLS_OPTIONS_H
#define MISFOLD_TOOLS_OPTIONS_H

#include "core/CaseFile.h"
#include "tools/Commands.h"

#include <variant>

namespace misfold {

/// Prints "misfold: error: ..." as one line, and returns `status`.
Exit fail(Exit status, const Twine &message);
inline Exit fail(Exit status, Error error) {
  return fail(status, llvm::toString(std::move(error)));
}

/// "90", "60s", "10m" or "1.5h", in seconds.
Expected<double> parseDuration(StringRef text);

/// What TargetOptions come to.
struct Targets {
  std::vector<const TargetEntry *> entries;
  std::optional<Recipe> tuning;
};

/// The named targets, on the device that is asked for; or those for which
/// `isDefault` holds.
Expected<Targets> selectTargets(Compiler &compiler,
                                const TargetOptions &options,
                                bool (*isDefault)(const TargetEntry &));

/// The steps that `flag` has given as `text`, if it was there.
Expected<std::optional<Recipe>>
parsePasses(Compiler &compiler, const std::optional<std::string> &text,
            StringRef flag = "--passes");

Expected<Plan> makePlan(Compiler &compiler, const PlanOptions &options);

/// Why a job on a user's file gave no result.
struct Refusal {
  Exit status;
  std::string message;
};

/// Reads `path`, and runs `job` on it in a child process, since MLIR's parser
/// may crash. An error from `job` is the input's fault.
std::variant<json::Value, Refusal>
withFile(StringRef path,
         function_ref<Expected<json::Value>(const CaseFile &)> job);

void printJSON(const json::Value &value);

} // namespace misfold

#endif // MISFOLD_TOOLS_OPTIONS_H
