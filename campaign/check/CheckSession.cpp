//===- CheckSession.cpp - Chooses targets and passes for files ------------===//

#include "campaign/check/CheckSession.h"

#include "llvm/Support/Path.h"

namespace misfold {

Expected<CheckSession> CheckSession::create(const JudgeOptions &options) {
  CheckSession session;
  if (Error error = makeCompiler(options).moveInto(session.chosen))
    return error;
  if (Error error = parsePasses(*session.chosen, options.passes).takeError())
    return error;
  session.options = options;
  std::vector<std::string> &names = session.options.targets.names;
  // Flags for a project's compiler select that project's targets.
  if (options.targets.names.empty())
    for (const Project *project : allProjects())
      if (!options.toolchain.flagsFor(project->name).empty())
        llvm::append_range(names, targetNamesOf(*project));
  if (Error error = checkProjectFlagsAreUsed(options.toolchain, names))
    return error;
  if (!names.empty())
    if (Error error = session.select(names).takeError())
      return error;
  return session;
}

Expected<Targets> CheckSession::select(const std::vector<std::string> &names) {
  if (selected.contains(names))
    return selected[names];
  TargetOptions wanted = options.targets;
  wanted.names = names;
  Expected<Targets> targets =
      selectTargets(*chosen, wanted, [](const TargetEntry &entry) {
        return entry.checksByDefault;
      });
  if (targets)
    selected[names] = *targets;
  return targets;
}

/// The targets that the header or the dialect of `file` calls for; empty for
/// the defaults. With `--opt-tool`, the tool's passes are under test and not
/// another project's compiler, so a file in that project's dialect gets
/// `rewrite`.
static std::vector<std::string> targetsOf(const CaseFile &file,
                                          bool hasOwnTool) {
  if (!hasOwnTool && findTarget(file.header.target) &&
      projectOfTarget(file.header.target))
    return {file.header.target};
  const Project *project =
      file.isBytecode() ? nullptr : projectOfText(file.text);
  if (project && (hasOwnTool || file.header.target == rewriteTarget().name()))
    return {rewriteTarget().name().str()};
  return project ? targetNamesOf(*project) : std::vector<std::string>();
}

Expected<CheckSession::FileSetup>
CheckSession::setupFor(const CaseFile &file, const Selection &selection) {
  bool hasOwnTool = chosen->toolchain().usesTool();
  FileSetup fileSetup{.selection = selection};
  if (Error error =
          select(options.targets.names.empty() ? targetsOf(file, hasOwnTool)
                                               : options.targets.names)
              .moveInto(fileSetup.targets))
    return error;
  auto targets = llvm::map_to_vector(
      fileSetup.targets.entries,
      [](const TargetEntry *entry) { return &entry->target; });
  fileSetup.selection.purpose = purposeFor(targets);
  // A project's target has passes of its own, in place of those of a RUN line.
  bool areProjects = llvm::all_of(
      targets, [](auto *target) { return target->project() != nullptr; });
  std::optional<std::string> passes = options.passes;
  if (!passes && !hasOwnTool && areProjects)
    passes = file.header.passes;
  std::vector<RunLine> lines = passesFor(
      file, passes,
      llvm::sys::path::filename(chosen->forRecipes().describe().program));
  fileSetup.runs = runsOf(file, lines, selection);
  for (PassRun &run : fileSetup.runs)
    run.passes.isGiven = options.passes.has_value();
  fileSetup.testsLowering =
      areProjects || (!options.targets.names.empty() &&
                      llvm::any_of(targets, std::mem_fn(&Target::runsCode)));
  fileSetup.selection.allowsSampling =
      areProjects || !options.targets.names.empty();
  return fileSetup;
}

Expected<ChunkCheck> CheckSession::checkFor(const FileSetup &fileSetup,
                                            const PassRun &run) {
  ChunkCheck check{.compilers = compilerFor(run.passes),
                   .allowances = options.allowances,
                   .tuning = fileSetup.targets.tuning,
                   .isFiltered = !fileSetup.selection.function.empty(),
                   .testsLowering = fileSetup.testsLowering};
  for (const TargetEntry *entry : fileSetup.targets.entries)
    check.targets.push_back(&entry->target);
  if (Error error = recipeOf(check.compilers, run.passes, run.chunks.front())
                        .moveInto(check.recipe))
    return error;
  return check;
}

CompilerSet &CheckSession::compilerFor(const RunLine &run) {
  std::optional<Toolchain> fallback = fallbackFor(*chosen, run.passes);
  // Without the stock tool, the pass is reported as unknown.
  if (fallback && !stock)
    llvm::consumeError(CompilerSet::create(*fallback).moveInto(stock));
  return fallback && stock ? *stock : *chosen;
}

} // namespace misfold
