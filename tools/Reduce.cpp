//===- Reduce.cpp - misfold reduce ----------------------------------------===//

#include "campaign/triage/Triage.h"
#include "oracles/judge/Standalone.h"
#include "oracles/lit/LitTest.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"
#include "tools/Judging.h"

#include "llvm/Support/FileSystem.h"

#include <chrono>
#include <csignal>
#include <unistd.h>

namespace misfold {

using Clock = std::chrono::steady_clock;

namespace {
/// The part that runs in a worker, whose own stderr is captured.
class Reducer {
public:
  Reducer(const ReduceOptions &options, CheckSession &session,
          const CheckSession::FileSetup &fileSetup, int terminal)
      : options(options), session(session), fileSetup(fileSetup),
        os(terminal, /*shouldClose=*/false,
           /*unbuffered=*/true) {}

  /// Has "result", and "finding" if there is one; or else "error" and "status".
  json::Value run(const CaseFile &file);

private:
  Expected<bool> search(const CaseFile &chunk, const PassRun &run);
  Error keep(const Case &best);

  const ReduceOptions &options;
  CheckSession &session;
  const CheckSession::FileSetup &fileSetup;
  llvm::raw_fd_ostream os;

  /// The first finding; or else the result that says the most.
  std::optional<CheckResult> result;
  /// The first thing that the passes change, and that no target has judged.
  std::optional<CheckResult> unjudged;
  std::optional<Setup> setup;
  Case failing;
  bool isBadInput = false;
  Clock::time_point start = Clock::now();
  Size shown{INT64_MAX};
};
} // namespace

/// Judges the functions of `chunk` until one fails, and says whether one has.
Expected<bool> Reducer::search(const CaseFile &chunk, const PassRun &run) {
  Expected<ChunkCheck> check = session.checkFor(fileSetup, run);
  if (!check)
    return makeError(chunk.path + ": " + llvm::toString(check.takeError()));
  check->stopsAtFinding = true;
  Expected<ParsedChunk> parsed = parseChunk(check->compiler, chunk, run.passes,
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
              Twine(placeOf(next)) +
              " cannot be reduced: " + next.judgement.reason);
        setup.emplace(check->compiler, *target, check->allowances);
        failing = std::move(checked.tested.testCase);
        return true;
      }
    }
  return false;
}

/// Shows `best`, and saves it as a file that can be checked or reduced further.
Error Reducer::keep(const Case &best) {
  Size size = Size::of(best);
  bool isLive = isInteractive(os);
  if (isLive || size.ops < shown.ops || size.steps < shown.steps)
    os << formatv("{0}{1,6:f1} s  {2}, {3}, {4}{5}", isLive ? "\r\033[K" : "",
                  std::chrono::duration<double>(Clock::now() - start).count(),
                  counted(size.ops, "op"), counted(size.steps, "step"),
                  counted(size.elements, "element"), isLive ? "" : "\n");
  shown = size;
  if (options.output == "-")
    return Error::success();

  // With several input sets left, it is not known which one fails.
  Case whole = best.inputSets.size() == 1 ? testable(setup->target, best, 0)
                                          : best.clone();
  LitTest test = setup->target.project()
                     ? LitTest::checking(setup->compiler, whole, setup->target)
                     : LitTest::compiling(setup->compiler, whole, best.recipe);
  test.summary = result->judgement.signature() + "\nNot yet fully reduced.";
  test.header.target = result->target;
  return writeFile(options.output, test.str());
}

json::Value Reducer::run(const CaseFile &file) {
  auto refuse = [](Exit status, const std::string &message) {
    return json::Object{{"error", jsonText(message)}, {"status", int(status)}};
  };
  llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      errors;
  for (const PassRun &run : fileSetup.runs)
    for (const CaseFile &chunk : run.chunks) {
      if (failing.module)
        break;
      std::string error = llvm::toString(search(chunk, run).takeError());
      if (isBadInput)
        return refuse(Exit::BadInput, error);
      if (!error.empty())
        errors.insert(error);
    }
  if (!result)
    return refuse(Exit::BadInput,
                  !errors.empty() ? errors.front()
                                  : noFunction(file.path, options.selection));
  if (!failing.module) {
    for (const std::string &error : errors)
      os << "misfold: note: not judged: " << printable(error) << "\n";
    return json::Object{{"result", unjudged.value_or(*result)}};
  }

  print(os, *result);
  if (Error error = keep(failing))
    return refuse(Exit::BadInput, llvm::toString(std::move(error)));
  // What cannot be saved now is reported when the last write fails too.
  auto onProgress = [&](const Case &best) { llvm::consumeError(keep(best)); };
  Expected<std::optional<Finding>> finding =
      triage(*setup, std::move(failing), result->judgement,
             {.seconds = options.seconds, .onProgress = onProgress});
  os << (isInteractive(os) ? "\r\033[K" : "");
  if (!finding)
    return refuse(Exit::HarnessFailed, llvm::toString(finding.takeError()));
  return json::Object{{"result", *result}, {"finding", *finding}};
}

static CrashContext *reducing = nullptr;

/// Runs a Reducer in a worker. Ctrl-C tells it to wind up, and a second one
/// ends this process, which leaves the best so far.
static Reply runReducer(const ReduceOptions &options, CheckSession &session,
                        const CheckSession::FileSetup &fileSetup,
                        const CaseFile &file) {
  int terminal = dup(STDERR_FILENO);
  Worker worker([&](const json::Value &) {
    return Reducer(options, session, fileSetup, terminal).run(file);
  });
  close(terminal);
  reducing = &worker.crashContext();
  reducing->timeLimit = options.judge.allowances.timeLimit;
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int number) {
      reducing->hurry = true;
      std::signal(number, SIG_DFL);
    });
  worker.send(nullptr);
  Reply reply = worker.receive();
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  return reply;
}

static Exit report(const ReduceOptions &options, CheckResult result,
                   const Finding &finding) {
  StringRef suffix = upstreamSuffixOf(finding);
  bool isUpstream =
      !suffix.empty() && suffix != ".mlir" && options.output.ends_with(suffix);
  if (!isUpstream &&
      (options.output.ends_with(".py") || options.output.ends_with(".txt")))
    llvm::errs() << "misfold: note: this finding has only a lit test, whatever "
                    "the file's name\n";
  if (Error error = writeFile(options.output,
                              isUpstream ? finding.upstreamTest : finding.test))
    return fail(Exit::HarnessFailed, std::move(error));
  result.judgement = finding.judgement;
  result.target = finding.target;
  json::Object described = describe(result);
  described["output"] = jsonText(options.output);
  described["ops"] = finding.ops;
  described["original_ops"] = finding.originalOps;
  described["status"] = nameOf(finding.status);
  described["caveat"] = finding.caveat;
  if (options.json)
    printJSON(json::Object{{"results", json::Array{std::move(described)}}});

  raw_ostream &os =
      options.json || options.output == "-" ? llvm::errs() : llvm::outs();
  os << formatv("{0}, shrunk from {1}:  {2}\n  {3}\n",
                counted(finding.ops, "op"), finding.originalOps, options.output,
                printable(finding.judgement.reason));
  if (!finding.caveat.empty())
    os << "  note: " << finding.caveat << "\n";
  if (finding.status == Status::Upstream)
    os << "  note: stock MLIR fails in the same way\n";
  if (finding.status == Status::Contradicted)
    return fail(Exit::HarnessFailed,
                "misfold has reported a failure, but " + finding.caveat +
                    ". Please report this, with " + options.output);
  return Exit::Finding;
}

Exit runReduce(const ReduceOptions &options) {
  Expected<CheckSession> session = CheckSession::create(options.judge);
  if (!session)
    return fail(Exit::BadInput, session.takeError());
  Expected<CaseFile> file = CaseFile::read(options.file);
  if (!file)
    return fail(Exit::BadInput, file.takeError());
  if (llvm::sys::fs::equivalent(options.file, options.output))
    return fail(Exit::BadInput,
                "-o " + options.output + " would overwrite the input");
  if (options.json && options.output == "-")
    return fail(Exit::BadInput, "--json and -o - both need the output");

  Expected<CheckSession::FileSetup> fileSetup =
      session->setupFor(*file, options.selection);
  if (!fileSetup)
    return fail(Exit::BadInput, fileSetup.takeError());

  Reply reply = runReducer(options, *session, *fileSetup, *file);
  if (const auto *death = std::get_if<Death>(&reply)) {
    Refusal refusal = explainDeath(*file, *death);
    return fail(refusal.status, refusal.message);
  }
  const json::Object &answer = *std::get<json::Value>(reply).getAsObject();
  if (std::optional<StringRef> error = answer.getString("error"))
    return fail(Exit(*answer.getInteger("status")), *error);
  auto result = decode<CheckResult>(*answer.get("result"));
  if (const json::Value *finding = answer.get("finding"))
    return report(options, result, decode<Finding>(*finding));

  if (options.json)
    printJSON(json::Object{{"results", json::Array{describe(result)}}});
  print(llvm::errs(), result);
  if (!judgesPasses(result.judgement))
    return fail(Exit::HarnessFailed,
                "there is no finding, but this was not judged");
  llvm::errs() << "There is no finding to reduce, so nothing was written.\n";
  return Exit::Success;
}

} // namespace misfold
