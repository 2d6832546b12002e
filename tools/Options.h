//===- Options.h - What the subcommands share -----------------------------===//

#ifndef MISFOLD_TOOLS_OPTIONS_H
#define MISFOLD_TOOLS_OPTIONS_H

#include "compiler/isolation/Worker.h"
#include "ir/case/CaseFile.h"
#include "tools/Commands.h"

namespace misfold {

/// Prints "misfold: error: ..." as one line, and returns `status`.
Exit fail(Exit status, const Twine &message);
inline Exit fail(Exit status, Error error) {
  return fail(status, llvm::toString(std::move(error)));
}

/// For a command that has run, and has judged or measured nothing.
Exit failIdle(const Twine &message);

/// What fail() has last printed, and whether that was for failIdle().
struct LastFailure {
  std::string message;
  bool isIdle = false;
};
LastFailure &lastFailure();

/// "90", "60s", "10m" or "1.5h", in seconds.
Expected<double> parseDuration(StringRef text);

/// The moment a duration ago; or that of an ISO 8601 date, which may have a
/// time of day, and is in UTC unless it has an offset.
Expected<std::time_t> parseMoment(StringRef text);

/// As many as `-j` says, or else one a core.
unsigned jobsFor(std::optional<unsigned> jobs);

/// The stock `mlir-opt`, if `passes` has a `--test-*` pass and `compiler` is
/// the linked MLIR, which has none.
std::optional<Toolchain> fallbackFor(const Compiler &compiler,
                                     StringRef passes);

/// The compiler that the options name, or its fallback for their passes.
Expected<std::unique_ptr<Compiler>> makeCompiler(const JudgeOptions &options);

/// The user's regression tests, and the shipped ones.
Expected<std::vector<CaseFile>> knownFiles(const KnownOptions &options);

/// The rows of `table` that `names` lists, or all if it is empty.
template <typename Row>
Expected<std::vector<const Row *>>
selectRows(ArrayRef<Row> table, ArrayRef<std::string> names, StringRef kind,
           function_ref<StringRef(const Row &)> nameOf) {
  auto allNames = llvm::map_to_vector(table, nameOf);
  for (const std::string &name : names)
    if (!llvm::is_contained(allNames, name))
      return makeError("unknown " + kind + " '" + name + "'; choose from " +
                       llvm::join(allNames, ", "));
  std::vector<const Row *> rows;
  for (const Row &row : table)
    if (names.empty() || llvm::is_contained(names, nameOf(row)))
      rows.push_back(&row);
  return rows;
}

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
parsePasses(Compiler &compiler, const std::optional<std::string> &text);

Expected<Plan> makePlan(Compiler &compiler, const PlanOptions &options);

/// Why a job on a user's file gave no result.
struct Refusal {
  Exit status;
  std::string message;
};

/// The error for a file in which `selection` finds nothing.
std::string noFunction(StringRef path, const Selection &selection);

/// What it means that a worker has died of `chunk`.
Refusal explainDeath(const CaseFile &chunk, const Death &death);

/// Prints `value`, or fails for the reason that there is none.
Exit printJSON(Expected<json::Value> value);

} // namespace misfold

#endif // MISFOLD_TOOLS_OPTIONS_H
