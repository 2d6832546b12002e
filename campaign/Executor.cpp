//===- Executor.cpp - The jobs that an executor does ----------------------===//

#include "campaign/Executor.h"
#include "campaign/Bundle.h"

#include "campaign/Regressions.h"
#include "campaign/Triage.h"
#include "oracles/blame/Blame.h"

#include <sys/resource.h>

namespace misfold {

json::Value toJSON(const Job &job) {
  return json::Object{{"kind", int(job.kind)}, {"index", job.index},
                      {"hit", job.hit},        {"known", job.known},
                      {"batch", job.batch},    {"path", llvm::toHex(job.path)}};
}

bool fromJSON(const json::Value &value, Job &job, json::Path path) {
  json::ObjectMapper fields(value, path);
  int kind = 0;
  if (!fields || !fields.map("kind", kind) || !fields.map("path", job.path))
    return false;
  job.kind = Job::Kind(kind);
  job.path = llvm::fromHex(job.path);
  return fields.map("index", job.index) && fields.map("hit", job.hit) &&
         fields.map("known", job.known) && fields.map("batch", job.batch);
}

json::Value toJSON(const JobResult &result) {
  return json::Object{
      {"error", jsonText(result.error)}, {"judgement", result.judgement},
      {"kept", result.keptRules},        {"rejected", result.rejectedRules},
      {"fired", result.firedPatterns},   {"finding", result.finding},
      {"peak", result.peakMegabytes}};
}

bool fromJSON(const json::Value &value, JobResult &result, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("error", result.error) &&
         fields.map("judgement", result.judgement) &&
         fields.map("kept", result.keptRules) &&
         fields.map("rejected", result.rejectedRules) &&
         fields.map("fired", result.firedPatterns) &&
         fields.map("finding", result.finding) &&
         fields.map("peak", result.peakMegabytes);
}

static void startBatch(Compiler &compiler, const Plan &plan, const Job &job) {
  std::vector<Case> cases;
  std::vector<std::pair<ModuleOp, Recipe>> batch;
  for (uint64_t index = job.index; index < job.index + job.batch; ++index) {
    Draw draw;
    cases.push_back(plan.generate(compiler.context(), index, draw).testCase);
    batch.emplace_back(*cases.back().module, cases.back().recipe);
  }
  compiler.expect(batch);
}

static Error runCase(Compiler &compiler, const Plan &plan, const Job &job,
                     JobResult &result) {
  if (job.batch > 1)
    startBatch(compiler, plan, job);
  Draw draw;
  Generated generated = plan.generate(compiler.context(), job.index, draw);
  for (RuleUse use : generated.ruleUses)
    (use.isKept ? result.keptRules : result.rejectedRules)
        .emplace_back(use.rule);
  if (std::optional<Failure> failure =
          compiler.verify(*generated.testCase.module))
    return makeError("the generated program is invalid: " + failure->reason);

  Setup setup{compiler, *draw.target, plan.allowances};
  if (job.kind == Job::Diagnose)
    return diagnosePatiently(setup, generated.testCase)
        .moveInto(result.judgement);
  Error saved = Error::success();
  auto save = [&](ModuleOp lowered, const Expectation &expectation) {
    if (plan.isBundled(draw))
      saved = llvm::joinErrors(std::move(saved),
                               saveToBundle(compiler, plan, job.index,
                                            generated.testCase, lowered,
                                            expectation));
  };
  result.judgement = judgeAndBlame(setup, generated.testCase, save);
  llvm::append_range(result.firedPatterns, compiler.patternLog().take());
  // A tool's timeout is no death of this process, and must recur all the same.
  if (!saved && result.judgement.verdict == Verdict::Timeout)
    return diagnosePatiently(setup, generated.testCase)
        .moveInto(result.judgement);
  return saved;
}

static Error perform(Compiler &compiler, const Plan &plan, const Job &job,
                     JobResult &result) {
  std::optional<Features> known;
  if (job.kind == Job::Sample)
    known.emplace(job.known.begin(), job.known.end());
  if (job.kind == Job::Triage || known)
    return triage(compiler, plan, job.index, job.hit, known)
        .moveInto(result.finding);
  if (job.kind != Job::Replay)
    return runCase(compiler, plan, job, result);
  Expected<CaseFile> file = CaseFile::read(job.path);
  if (!file)
    return file.takeError();
  return replay(compiler, *file, plan.allowances).moveInto(result.judgement);
}

JobResult execute(Compiler &compiler, const Plan &plan, const Job &job) {
  JobResult result;
  if (Error error = perform(compiler, plan, job, result))
    result.error = llvm::toString(std::move(error));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  result.peakMegabytes = usage.ru_maxrss / 1024;
  return result;
}

} // namespace misfold
