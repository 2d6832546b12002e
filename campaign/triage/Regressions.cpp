//===- Regressions.cpp - The lit tests of bugs already found --------------===//

#include "campaign/triage/Regressions.h"

#include "backends/Targets.h"
#include "campaign/check/ChunkCheck.h"
#include "campaign/triage/Symptoms.h"
#include "compiler/tool/ProjectTools.h"
#include "support/io/Files.h"
#include "support/io/Installation.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

static Error readRegressions(StringRef directory,
                             std::vector<CaseFile> &files) {
  Expected<std::vector<std::string>> paths = findPrograms(directory);
  if (!paths)
    return paths.takeError();
  for (const std::string &path : *paths)
    if (Error error = CaseFile::read(path).moveInto(files.emplace_back()))
      return error;
  return Error::success();
}

Expected<RegressionTests> loadRegressions(const KnownOptions &options) {
  RegressionTests tests;
  for (const std::string &directory : options.directories)
    if (Error error = readRegressions(directory, tests.own))
      return error;
  if (options.isOff)
    return tests;

  // Without the shipped tests, every known bug would be reported as new.
  std::string folder = shippedPath("regressions");
  if (!llvm::sys::fs::is_directory(folder))
    return makeError("the shipped regression tests are gone from " + folder +
                     "; install misfold, or see --no-known");
  if (Error error = readRegressions(folder, tests.shipped))
    return error;
  // A bug in a project's release excuses no failure of the user's build of it.
  std::erase_if(tests.shipped, [](const CaseFile &file) {
    const Project *project = projectOfTarget(file.header.target);
    return project && !isStockRelease(*project);
  });
  return tests;
}

bool isFixed(const CaseFile &file) {
  return !file.header.expectedToFail && !file.header.signature.empty();
}

static Expected<std::vector<const Target *>> targetsOf(const CaseFile &file) {
  const CaseHeader &header = file.header;
  if (header.target.empty())
    return std::vector{&rewriteTarget(), &cpuTarget()};
  const TargetEntry *entry =
      findTarget(header.target, header.device == nameOf(DeviceKind::Cuda)
                                    ? DeviceKind::Cuda
                                    : DeviceKind::Emulated);
  if (!entry)
    return makeError(file.path + ": unknown target '" + header.target + "'");
  if (const Project *project = entry->target.project())
    if (Error error = requireInstalled(*project))
      return error;
  return std::vector{&entry->target};
}

Expected<Judgement> replay(CompilerSet &compilers, const CaseFile &file,
                           const Allowances &allowances) {
  Expected<std::vector<const Target *>> targets = targetsOf(file);
  if (!targets)
    return targets.takeError();
  RunLine run = passesFor(file, std::nullopt).front();
  // The test may need passes of a plugin or a version that this compiler lacks.
  Expected<Recipe> recipe = recipeOf(compilers, run, file);
  if (!recipe)
    return Judgement{Verdict::Unsupported, llvm::toString(recipe.takeError())};

  // judgeOnTarget() allows ten times the limit that it is given.
  Allowances hasty{allowances.profile, allowances.timeLimit / 10};
  Judgement last{Verdict::Unsupported, "it has no function"};
  for (const CaseFile &chunk : file.chunks()) {
    Expected<ParsedChunk> parsed =
        parseChunk(compilers, chunk, run, {.purpose = purposeFor(*targets)});
    if (!parsed)
      return parsed.takeError();
    for (FunctionUnderTest &tested : parsed->functions) {
      tested.setRecipe(*recipe);
      for (const Target *target : *targets) {
        if (Error error = judgeOnTarget({compilers, *target, hasty}, tested)
                              .moveInto(last))
          return error;
        if (isFinding(last.verdict))
          return last;
      }
    }
  }
  return last;
}

KnownBug bugOf(const CaseFile &file, const Judgement &replayed) {
  // A bug of stock MLIR explains no failure of the user's compiler.
  KnownBug bug{file.path, file.text, replayed.features,
               replayed.isUpstream ? "" : complaintOf(replayed)};
  SmallVector<StringRef> words;
  llvm::SplitString(file.header.features, words, ", ");
  for (StringRef word : words)
    bug.features.insert(word.str());
  return bug;
}

void addOpenBug(KnownBugs &known, const CaseFile &file,
                const Judgement &replayed) {
  KnownBug bug = bugOf(file, replayed);
  known.addOpen(replayed.bucket(), bug);
  known.accept(replayed.bucket(), replayed.features);
  for (const std::string &symptom : file.header.symptoms)
    known.addOpen(symptom + replayed.bucketSuffix(), bug);
}

} // namespace misfold
