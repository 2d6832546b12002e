//===- JudgeOptions.h - The compiler, targets and passes to test ----------===//

#ifndef MISFOLD_CAMPAIGN_JUDGEOPTIONS_H
#define MISFOLD_CAMPAIGN_JUDGEOPTIONS_H

#include "backends/Targets.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// `--target`, `--device` and `--tuning`.
struct TargetOptions {
  std::vector<std::string> names;
  std::optional<std::string> device, tuning;
};

/// The options of every command that compiles programs and judges the results.
struct JudgeOptions {
  Toolchain toolchain;
  TargetOptions targets;
  std::optional<std::string> passes;
  Allowances allowances;
};

/// The number of workers: the value of `-j`, or else one for each core.
unsigned jobsFor(std::optional<unsigned> jobs);

/// The linked MLIR has no `--test-*` passes, but the stock `mlir-opt` does.
/// Returns a toolchain with that tool if `compilers` needs it to run `passes`.
std::optional<Toolchain> fallbackFor(const CompilerSet &compilers,
                                     StringRef passes);

/// The compiler that `options` select, or the fallbackFor() their passes.
Expected<std::unique_ptr<CompilerSet>>
makeCompiler(const JudgeOptions &options);

/// Whether a run may use a target that `--target` has not named. If the user
/// has named a tool, the run keeps to the quick targets that `check` uses.
bool isFuzzedUnasked(const TargetEntry &entry, const Toolchain &toolchain);

/// Parses the value of `--passes`. Returns nullopt if the flag was not given.
Expected<std::optional<Recipe>>
parsePasses(CompilerSet &compilers, const std::optional<std::string> &text);

/// The rows of `table` whose names are in `names`, or all rows if that is
/// empty. `kind` is the word for a row in the error about an unknown name.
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

std::vector<std::string> targetNamesOf(const Project &project);

/// An error if the user has given flags for a project's compiler, such as
/// `--iree-flags`, and none of `targets` runs that compiler.
Error checkProjectFlagsAreUsed(const Toolchain &toolchain,
                               ArrayRef<std::string> targets);

/// TargetOptions, resolved.
struct Targets {
  std::vector<const TargetEntry *> entries;
  std::optional<Recipe> tuning;
};

/// Finds the targets that `options` name, or if they name none, those for which
/// `isDefault` holds. Checks that their tools, tuning and device work.
Expected<Targets>
selectTargets(CompilerSet &compilers, const TargetOptions &options,
              function_ref<bool(const TargetEntry &)> isDefault);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_JUDGEOPTIONS_H
