//===- CheckSession.cpp - What check and reduce share
//--------------------------===//

#include "tools/Judging.h"

#include "campaign/Report.h"
#include "support/io/Terminal.h"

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
  if (!options.toolchain.ireeFlags.empty()) {
    if (names.empty())
      names = {"iree-cpu", "iree-vmvx"};
    if (llvm::none_of(names, [](StringRef name) {
          return projectOfTarget(name) == Project::Iree;
        }))
      return makeError("--iree-flags is for --target iree-cpu or iree-vmvx");
  }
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

/// The targets that `file` asks for; none for the usual ones. With the user's
/// own tool, it is that tool's passes which are under test.
static std::vector<std::string> targetsOf(const CaseFile &file,
                                          bool hasOwnTool) {
  if (!hasOwnTool && findTarget(file.header.target) &&
      projectOfTarget(file.header.target))
    return {file.header.target};
  std::optional<Project> project =
      file.isBytecode() ? std::nullopt : projectOfText(file.text);
  if (project && (hasOwnTool || file.header.target == rewriteTarget().name()))
    return {rewriteTarget().name().str()};
  std::vector<std::string> names;
  for (const TargetEntry &entry : allTargets())
    if (project && entry.target.project() == project)
      names.push_back(entry.target.name().str());
  return names;
}

Expected<CheckSession::FileSetup>
CheckSession::setupFor(const CaseFile &file, const Selection &selection) {
  bool hasOwnTool = chosen->toolchain().isExternal();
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
      targets, [](auto *target) { return target->project().has_value(); });
  std::optional<std::string> passes = options.passes;
  if (!passes && !hasOwnTool && areProjects)
    passes = file.header.passes;
  std::vector<RunLine> lines = passesFor(
      file, passes, llvm::sys::path::filename(chosen->toolchain().optTool));
  fileSetup.runs = runsOf(file, lines, selection);
  for (PassRun &run : fileSetup.runs)
    run.passes.isGiven = options.passes.has_value();
  fileSetup.testsLowering =
      areProjects || (!options.targets.names.empty() &&
                      llvm::any_of(targets, std::mem_fn(&Target::runsCode)));
  return fileSetup;
}

Expected<ChunkCheck> CheckSession::checkFor(const FileSetup &fileSetup,
                                            const PassRun &run) {
  ChunkCheck check{.compiler = compilerFor(run.passes),
                   .allowances = options.allowances,
                   .tuning = fileSetup.targets.tuning,
                   .isFiltered = !fileSetup.selection.function.empty()};
  for (const TargetEntry *entry : fileSetup.targets.entries)
    check.targets.push_back(&entry->target);
  if (Error error = recipeOf(check.compiler, run.passes, run.chunks.front())
                        .moveInto(check.recipe))
    return error;
  return check;
}

Compiler &CheckSession::compilerFor(const RunLine &run) {
  std::optional<Toolchain> fallback = fallbackFor(*chosen, run.passes);
  // Without the stock tool, the pass is reported as unknown.
  if (fallback && !stock)
    llvm::consumeError(Compiler::create(*fallback).moveInto(stock));
  return fallback && stock ? *stock : *chosen;
}

std::vector<CheckResult> resultsOf(const CheckedCode &checked,
                                   const ChunkCheck &check,
                                   const PassRun &run) {
  std::vector<CheckResult> results;
  for (auto [target, judgement] : llvm::zip(check.targets, checked.judgements))
    results.push_back({run.chunks.front().path, checked.tested.line,
                       checked.tested.name, run.passes.passes,
                       target->name().str(), target->device().str(),
                       judgement});
  return results;
}

json::Value toJSON(const CheckResult &result) {
  return json::Object{{"file", llvm::toHex(result.file)},
                      {"line", result.line},
                      {"function", jsonText(result.function)},
                      {"passes", jsonText(result.passes)},
                      {"target", result.target},
                      {"device", result.device},
                      {"judgement", result.judgement},
                      {"known_as", jsonText(result.knownAs)},
                      {"variant", jsonText(result.variant)}};
}

bool fromJSON(const json::Value &value, CheckResult &result, json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("file", result.file))
    return false;
  result.file = llvm::fromHex(result.file);
  return fields.map("line", result.line) &&
         fields.map("function", result.function) &&
         fields.map("passes", result.passes) &&
         fields.map("target", result.target) &&
         fields.map("device", result.device) &&
         fields.map("judgement", result.judgement) &&
         fields.map("known_as", result.knownAs) &&
         fields.map("variant", result.variant);
}

static Status statusOf(const CheckResult &result) {
  if (result.judgement.isUpstream)
    return Status::Upstream;
  return !result.knownAs.empty() && result.variant.empty() ? Status::Known
                                                           : Status::New;
}

json::Object describe(const CheckResult &result) {
  const Judgement &judgement = result.judgement;
  bool isFound = isFinding(judgement.verdict);
  Culprit culprit = isFound ? judgement.culprit : Culprit();
  return json::Object{
      {"file", jsonText(result.file)},
      {"line", result.line},
      {"function", jsonText(result.function)},
      {"passes", jsonText(result.passes)},
      {"target", result.target},
      {"device", result.device},
      {"launches", judgement.launches},
      {"verdict", nameOf(judgement.verdict)},
      {"reason", jsonText(judgement.reason)},
      {"pass", culprit.pass},
      {"pattern", culprit.pattern},
      {"op", culprit.op},
      {"signature", judgement.signature()},
      {"status", !isFound ? "" : nameOf(statusOf(result))},
      {"known_as", result.knownAs},
      {"variant", result.variant},
      {"features", json::Array(llvm::map_range(judgement.features, jsonText))}};
}

std::string placeOf(const CheckResult &result) {
  std::string place = result.file;
  if (result.function != "main" && result.line > 0)
    place += ":" + std::to_string(result.line);
  if (result.function != "main" && !result.function.empty())
    place += ": @" + result.function;
  return place;
}

void print(raw_ostream &os, const CheckResult &result, bool namesPasses) {
  const Judgement &judgement = result.judgement;
  std::string line =
      paint(os, Colour::Bold, placeOf(result) + ":") + " " + result.target +
      ": " + paint(os, colourOf(judgement.verdict), nameOf(judgement.verdict));

  std::string rest;
  if (isFinding(judgement.verdict))
    rest += "  " + judgement.culprit.str();
  if (judgement.verdict == Verdict::Pass && judgement.isUnchanged)
    rest += " (the passes changed nothing)";
  if (judgement.launches > 0)
    rest +=
        formatv(" ({0} {1} on the {2} device)", judgement.launches,
                judgement.launches == 1 ? "launch" : "launches", result.device);
  if (namesPasses)
    rest += " [" + result.passes + "]";
  if (!judgement.reason.empty())
    rest += "\n  " + judgement.reason;
  if (statusOf(result) == Status::Upstream)
    rest += "\n  upstream: stock MLIR fails in the same way" +
            (result.knownAs.empty() ? "" : "; see " + result.knownAs);
  else if (statusOf(result) == Status::Known)
    rest += "\n  known: " + result.knownAs;
  else if (!result.knownAs.empty())
    rest += "\n  new: it has the signature of " + result.knownAs +
            ", but that is not known with " + result.variant;
  os << line << printable(rest) << "\n";
  os.flush();
}

} // namespace misfold
