//===- Reduce.cpp - A whole run of misfold reduce -------------------------===//

#include "campaign/check/Reduce.h"

#include "campaign/check/CheckSession.h"
#include "campaign/triage/Triage.h"
#include "oracles/judge/Standalone.h"
#include "oracles/judge/UsersLowering.h"
#include "oracles/lit/LitTest.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>

namespace misfold {

static json::Value toJSON(const ReduceResult &reduction) {
  return json::Object{{"result", reduction.result},
                      {"finding", reduction.finding},
                      {"status", reduction.status}};
}

static bool fromJSON(const json::Value &value, ReduceResult &reduction,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("result", reduction.result) &&
         fields.map("finding", reduction.finding) &&
         fields.map("status", reduction.status);
}

namespace {
/// The part of the command that runs in a worker.
class Reducer {
public:
  Reducer(const ReduceOptions &options, CheckSession &session,
          const CheckSession::FileSetup &fileSetup, ReduceListener &listener)
      : options(options), session(session), fileSetup(fileSetup),
        listener(listener) {}

  /// Sets the status only for an error.
  ReduceResult run(const CaseFile &file);

private:
  Error search(const CaseFile &chunk, const PassRun &run);
  Error keep(const Case &best);

  const ReduceOptions &options;
  CheckSession &session;
  const CheckSession::FileSetup &fileSetup;
  ReduceListener &listener;

  /// The first finding; or else the last judged result, or else the first
  /// result.
  std::optional<CheckResult> result;
  /// The first code that the passes change and that no target has judged.
  std::optional<CheckResult> unjudged;
  std::optional<Setup> setup;
  Case failing;
  bool isBadInput = false;
};
} // namespace

/// Judges the functions of `chunk` until one fails, and puts that in `failing`.
Error Reducer::search(const CaseFile &chunk, const PassRun &run) {
  Expected<ChunkCheck> check = session.checkFor(fileSetup, run);
  if (!check)
    return makeError(chunk.path + ": " + llvm::toString(check.takeError()));
  check->stopsAtFinding = true;
  Expected<ParsedChunk> parsed = parseChunk(check->compilers, chunk, run.passes,
                                            fileSetup.selection, &isBadInput);
  if (!parsed)
    return parsed.takeError();
  Expected<std::vector<CheckedCode>> all =
      check->run(chunk, std::move(*parsed));
  if (!all)
    llvm::reportFatalUsageError(all.takeError());
  for (CheckedCode &checked : *all)
    for (auto [next, target] :
         llvm::zip(resultsOf(checked, *check, run), check->targets)) {
      if (!result || judgesPasses(next.judgement))
        result = next;
      if (!unjudged && checked.isChanged && !checked.isJudged())
        unjudged = next;
      if (judgesPasses(next.judgement) && isFinding(next.judgement.verdict)) {
        if (checked.needsChunk)
          llvm::reportFatalUsageError(
              Twine(next.place()) +
              " cannot be reduced: " + next.judgement.reason);
        setup.emplace(check->compilers, *target, check->allowances);
        failing = std::move(checked.tested.testCase);
        failing.recipe = withReferencePasses(
            failing.recipe, *target, check->compilers.referencePasses());
        return Error::success();
      }
    }
  return Error::success();
}

/// Saves `best` as a file that `check` and `reduce` can read.
Error Reducer::keep(const Case &best) {
  listener.onSmaller(Size::of(best));
  if (options.output == "-")
    return Error::success();

  // With several input sets left, it is not known which one fails.
  Case whole = best.inputSets.size() == 1 ? testable(setup->target, best, 0)
                                          : best.clone();
  LitTest test = setup->target.project()
                     ? LitTest::checking(setup->compilers, whole, setup->target)
                     : LitTest::compiling(setup->compilers, whole, best.recipe);
  test.summary =
      result->judgement.signature().str() + "\nNot yet fully reduced.";
  test.header.target = result->target;
  return writeFile(options.output, test.str());
}

ReduceResult Reducer::run(const CaseFile &file) {

  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      errors;
  for (const PassRun &run : fileSetup.runs)
    for (const CaseFile &chunk : run.chunks) {
      if (failing.module)
        break;
      std::string error = llvm::toString(search(chunk, run));
      if (isBadInput)
        return {.status = {Exit::BadInput, error}};
      if (!error.empty())
        errors.insert(error);
    }
  if (!result)
    return {.status = {Exit::BadInput,
                       !errors.empty()
                           ? errors.front()
                           : noFunction(file.path, options.selection)}};
  if (!failing.module) {
    for (const std::string &error : errors)
      listener.onUnjudged(error);
    return {unjudged.value_or(*result)};
  }

  listener.onFailure(*result);
  if (Error error = keep(failing))
    return {.status = std::move(error)};
  // If the output cannot be written, the final write reports that.
  auto onProgress = [&](const Case &best) { llvm::consumeError(keep(best)); };
  Expected<std::optional<Finding>> finding =
      triage(*setup, std::move(failing), result->judgement,
             {.seconds = options.seconds, .onProgress = onProgress});
  listener.onReduced();
  if (!finding)
    return {.status = harnessError(finding.takeError())};
  return {*result, *finding};
}

/// The reducing worker's context, for the signal handler.
static CrashContext *reducing = nullptr;

static Reply runInterruptibly(double timeLimit,
                              function_ref<json::Value()> job) {
  Worker worker([&](const json::Value &) { return job(); });
  reducing = &worker.crashContext();
  reducing->timeLimit = timeLimit;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) {
      reducing->shouldStopEarly = true;
      std::signal(number, SIG_DFL);
    });
  worker.send(nullptr);
  Reply reply = worker.receive();
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  return reply;
}

/// Writes the lit test, or the test in the format of the finding's project if
/// `path` has the suffix of that format.
static Error writeReducedTest(const Finding &finding, StringRef path) {
  StringRef suffix = upstreamSuffixOf(finding);
  bool isUpstream =
      !suffix.empty() && suffix != ".mlir" && path.ends_with(suffix);
  if (!isUpstream && (path.ends_with(".py") || path.ends_with(".txt")))
    printNote("this finding has only a lit test, whatever the file's name");
  return writeFile(path, isUpstream ? finding.upstreamTest : finding.test);
}

static CommandStatus statusOf(const ReduceResult &reduction, StringRef output) {
  const std::optional<Finding> &finding = reduction.finding;
  if (!finding && !judgesPasses(reduction.result.judgement))
    return CommandStatus::idle(
        "there is no finding to reduce, but the code above was not judged");
  if (finding && finding->status == Status::Contradicted)
    return {Exit::HarnessFailed, "misfold has reported a failure, but " +
                                     finding->caveat +
                                     ". Please report this, with " + output};
  return finding ? Exit::Finding : Exit::Success;
}

Expected<ReduceResult> reduceFile(const ReduceOptions &options,
                                  ReduceListener &listener) {
  Expected<CheckSession> session = CheckSession::create(options.judge);
  if (!session)
    return session.takeError();
  Expected<CaseFile> file = CaseFile::read(options.file);
  if (!file)
    return file.takeError();
  if (llvm::sys::fs::equivalent(options.file, options.output))
    return makeError("-o " + options.output + " would overwrite the input");
  auto fileSetup = session->setupFor(*file, options.selection);
  if (!fileSetup)
    return fileSetup.takeError();

  Reply reply = runInterruptibly(options.judge.allowances.timeLimit, [&] {
    return toJSON(Reducer(options, *session, *fileSetup, listener).run(*file));
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return explainDeath(*file, *death).toError();
  auto reduction = decode<ReduceResult>(std::get<json::Value>(reply));
  if (Error error = reduction.status.toError())
    return error;
  if (const std::optional<Finding> &finding = reduction.finding) {
    if (Error error = writeReducedTest(*finding, options.output))
      return harnessError(std::move(error));
    reduction.result.judgement = finding->judgement;
    reduction.result.target = finding->target;
  }
  reduction.status = statusOf(reduction, options.output);
  return reduction;
}

} // namespace misfold
