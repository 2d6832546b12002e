//===- CheckFiles.cpp - A whole run of misfold check ----------------------===//

#include "campaign/check/CheckFiles.h"

#include "campaign/check/CheckSession.h"
#include "campaign/triage/Triage.h"
#include "compiler/isolation/Pool.h"
#include "ir/case/Functions.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"

#include "llvm/Support/FileSystem.h"

#include <deque>

namespace misfold {

/// The most chunks that one worker hands to the compiler at once. Smaller tasks
/// keep all the workers busy on a file of a few hundred chunks.
static constexpr unsigned maxBatchSize = 32;

namespace {
/// One worker's job: some chunks of one file, with one list of passes.
struct Task {
  const CheckSession::FileSetup *fileSetup;
  const PassRun *run;
  ArrayRef<CaseFile> chunks;
  bool endsFile = false;

  /// Whether anything of the user's is under test. With no passes, the default
  /// targets would only test misfold's own lowering.
  bool hasWork() const {
    return !run->passes.passes.empty() || fileSetup->testsLowering;
  }
};

/// A worker's answer for one chunk.
struct ChunkReport {
  std::vector<CheckResult> results;
  /// As in CheckSummary.
  std::vector<CheckResult> unjudged;
  /// Why the chunk could not be parsed. That fails the command only if no chunk
  /// of its file can be.
  std::string parseError;
  /// Any other error, which always fails the command.
  std::optional<CommandStatus> failure;

  friend json::Value toJSON(const ChunkReport &report) {
    return json::Object{{"results", report.results},
                        {"unjudged", report.unjudged},
                        {"parse_error", jsonText(report.parseError)},
                        {"failure", report.failure}};
  }
  friend bool fromJSON(const json::Value &value, ChunkReport &report,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("results", report.results) &&
           fields.map("unjudged", report.unjudged) &&
           fields.map("parse_error", report.parseError) &&
           fields.map("failure", report.failure);
  }
};

class FileChecker {
public:
  FileChecker(const CheckOptions &options, CheckSession &session,
              RegressionTests tests, OnCheckResult onResult)
      : options(options), session(session), onResult(onResult),
        regressions(tests.own), ownRegressions(std::move(tests.own)) {
    llvm::append_range(regressions, tests.shipped);
  }

  void add(const std::string &path);
  CheckSummary runAll();

private:
  // These two run in a worker.
  std::vector<ChunkReport> perform(const Task &task) const;
  void judge(const Task &task, const ChunkCheck &check, const CaseFile &chunk,
             ParsedChunk parsed, ChunkReport &report) const;

  void run(ArrayRef<Task> list);
  void consume(const Task &task, Reply reply);
  void accept(const Task &task, const CaseFile &chunk,
              const ChunkReport &report);
  void emit(const CheckResult &result, bool hasSeveralRuns);
  void endFile(const std::string &path);
  void fail(const CommandStatus &failure);
  CommandStatus status() const;

  const CheckOptions &options;
  CheckSession &session;
  OnCheckResult onResult;
  std::vector<CaseFile> regressions, ownRegressions;
  std::deque<CheckSession::FileSetup> fileSetups;
  std::vector<Task> tasks;
  /// The errors of setupFor() so far, so that each is printed only once.
  std::set<std::string> setupErrors;

  /// The current file's chunks that did not parse. They become `unsupported`
  /// results once any chunk of the file parses, and errors if none does.
  std::vector<CheckResult> unread;
  std::vector<std::string> unreadErrors;
  std::set<int> unreadLines;
  bool hasReadChunk = false, hasFunction = false;

  CheckSummary summary;
  /// The exit status that each result or error so far calls for.
  std::set<Exit> exits;
};
} // namespace

void FileChecker::fail(const CommandStatus &failure) {
  printError(failure.error);
  exits.insert(failure.code);
}

void FileChecker::add(const std::string &path) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file)
    return fail(file.takeError());
  CheckSession::FileSetup &fileSetup = fileSetups.emplace_back();
  if (Error error =
          session.setupFor(*file, options.selection).moveInto(fileSetup)) {
    if (auto [text, isNew] =
            setupErrors.insert(llvm::toString(std::move(error)));
        isNew)
      fail({Exit::BadInput, *text});
    return;
  }
  if (fileSetup.runs.empty())
    return endFile(path);
  // The file was written for a target that is not among the defaults.
  if (const TargetEntry *home = findTarget(file->header.target);
      home && !home->checksByDefault && !home->target.project() &&
      options.judge.targets.names.empty())
    printNote(path + " is for --target " + home->target.name());

  for (const PassRun &run : fileSetup.runs) {
    ArrayRef<CaseFile> chunks = run.chunks;
    const Compiler &compiler = session.compilerFor(run.passes).forRecipes();
    // A tool is started to learn where each pass is anchored. Do that here, so
    // that the workers inherit the answer. They report any error.
    if (!compiler.describe().sharesProcess)
      llvm::consumeError(session.checkFor(fileSetup, run).takeError());
    size_t size = run.passes.obstacle.empty()
                      ? std::min(compiler.describe().batchSize, maxBatchSize)
                      : chunks.size();
    for (size_t first = 0; first < chunks.size(); first += size)
      tasks.push_back(
          {&fileSetup, &run, chunks.drop_front(first).take_front(size)});
  }
  tasks.back().endsFile = true;
}

void FileChecker::judge(const Task &task, const ChunkCheck &check,
                        const CaseFile &chunk, ParsedChunk parsed,
                        ChunkReport &report) const {
  Expected<std::vector<CheckedCode>> all = check.run(chunk, std::move(parsed));
  if (!all) {
    report.failure.emplace(Exit::HarnessFailed,
                           formatv("{0}:{1}: {2}", chunk.path, chunk.firstLine,
                                   llvm::toString(all.takeError())));
    return;
  }
  for (const CheckedCode &checked : *all) {
    std::vector<CheckResult> results = resultsOf(checked, check, *task.run);
    for (auto [result, target] : llvm::zip(results, check.targets)) {
      // The shipped tests are bugs of stock MLIR, and excuse no other compiler.
      bool isStocks = check.compilers.isStock() || result.judgement.isUpstream;
      if (isFinding(result.judgement.verdict))
        std::tie(result.knownAs, result.variant) =
            recognise({check.compilers, *target, check.allowances},
                      checked.tested.testCase, result.judgement,
                      isStocks ? regressions : ownRegressions);
    }
    bool isCompiled =
        checked.isChanged || (check.recipe.empty() && task.hasWork());
    if (isCompiled && !checked.isJudged())
      report.unjudged.push_back(results.front());
    llvm::append_range(report.results, results);
  }
}

/// An `unsupported` result on each target, for code that was not run at all.
static std::vector<CheckResult> unsupported(const Task &task, int line,
                                            const std::string &reason) {
  const std::string &path = task.chunks.front().path;
  // A diagnostic's leading "FILE:LINE:COLUMN: " becomes the result's location.
  StringRef cause = reason;
  if (cause.consume_front(path + ":") && !cause.consumeInteger(10, line))
    cause = cause.split(": ").second;
  std::vector<CheckResult> results;
  results.reserve(task.fileSetup->targets.entries.size());
  for (const TargetEntry *entry : task.fileSetup->targets.entries)
    results.push_back({path,
                       line,
                       "",
                       task.run->passes.passes,
                       entry->target.name().str(),
                       entry->target.device().str(),
                       {Verdict::Unsupported, cause.trim().str()}});
  return results;
}

/// The reports for a task whose passes cannot be run. Only the first task of
/// the PassRun reports the cause, so that it appears once.
static std::vector<ChunkReport>
refuse(const Task &task, const std::string &cause, const Compiler &compiler) {
  std::vector<ChunkReport> reports(task.chunks.size());
  ChunkReport &report = reports.front();
  int line = task.run->passes.line;
  if (task.chunks.begin() != task.run->chunks.data())
    return reports;
  // A mistake in `// passes:` is bad input. But another tool may well lack a
  // pass that the comment names.
  if (line == 0 && compiler.describe().matchesLinkedMlir) {
    report.failure.emplace(Exit::BadInput, task.chunks.front().path +
                                               ": '// passes:': " + cause);
    return reports;
  }
  report.results = unsupported(task, line, cause);
  report.unjudged = {report.results.front()};
  return reports;
}

std::vector<ChunkReport> FileChecker::perform(const Task &task) const {
  const RunLine &line = task.run->passes;
  Expected<ChunkCheck> check = session.checkFor(*task.fileSetup, *task.run);
  if (!check)
    return refuse(task, llvm::toString(check.takeError()),
                  session.compilerFor(line).forRecipes());

  std::vector<ChunkReport> reports(task.chunks.size());
  std::vector<ParsedChunk> parsed(task.chunks.size());
  std::vector<std::pair<ModuleOp, Recipe>> batch;
  for (auto [chunk, report, found] :
       llvm::zip_equal(task.chunks, reports, parsed)) {
    bool isBadInput = false;
    report.parseError =
        llvm::toString(parseChunk(check->compilers, chunk, line,
                                  task.fileSetup->selection, &isBadInput)
                           .moveInto(found));
    if (isBadInput)
      report.failure.emplace(Exit::BadInput, report.parseError);
    else if (!found.module && expectsError(chunk))
      report = {unsupported(task, chunk.firstLine, errorIsExpected)};
    for (const FunctionUnderTest &tested : found.functions)
      if (tested.testCase.module)
        batch.emplace_back(*tested.testCase.module,
                           recipeFor(check->recipe, tested.nesting));
    if (found.module && !hasHugeConstant(*found.module))
      batch.emplace_back(*found.module, check->recipe);
  }
  if (batch.size() > 2)
    check->compilers.forRecipes().prefetch(batch);
  for (auto [chunk, report, found] :
       llvm::zip_equal(task.chunks, reports, parsed))
    if (found.module)
      judge(task, *check, chunk, std::move(found), report);
  return reports;
}

void FileChecker::run(ArrayRef<Task> list) {
  runInWorkers(
      list.size(), jobsFor(options.jobs), options.judge.allowances.timeLimit,
      [&](size_t i) -> json::Value { return perform(list[i]); },
      [&](size_t i, Reply reply) {
        consume(list[i], std::move(reply));
        if (list[i].endsFile)
          endFile(list[i].chunks.front().path);
      });
}

void FileChecker::consume(const Task &task, Reply reply) {
  if (const auto *value = std::get_if<json::Value>(&reply)) {
    for (auto [chunk, report] :
         llvm::zip_equal(task.chunks, decode<std::vector<ChunkReport>>(*value)))
      accept(task, chunk, report);
  } else if (task.chunks.size() > 1) {
    // Find out which chunk killed the worker.
    std::vector<Task> singles;
    for (const CaseFile &chunk : task.chunks)
      singles.push_back({task.fileSetup, task.run, chunk});
    run(singles);
  } else {
    CommandStatus death =
        explainDeath(task.chunks.front(), std::get<Death>(reply));
    ChunkReport report{.parseError = death.error};
    if (death.code != Exit::BadInput)
      report.failure = death;
    accept(task, task.chunks.front(), report);
  }
}

void FileChecker::accept(const Task &task, const CaseFile &chunk,
                         const ChunkReport &report) {
  if (report.failure) {
    fail(*report.failure);
    hasFunction = true;
  } else if (report.parseError.empty()) {
    hasReadChunk = true;
  } else if (unreadLines.insert(chunk.firstLine).second) {
    std::vector<CheckResult> results =
        unsupported(task, chunk.firstLine, report.parseError);
    llvm::append_range(unread, results);
    unreadErrors.push_back(report.parseError);
    if (task.hasWork())
      summary.unjudged.push_back(results.front());
  }
  if (hasReadChunk)
    for (const CheckResult &result : std::exchange(unread, {}))
      emit(result, /*hasSeveralRuns=*/false);
  for (const CheckResult &result : report.results)
    emit(result, task.fileSetup->runs.size() > 1);
  llvm::append_range(summary.unjudged, report.unjudged);
  hasFunction |= !report.results.empty();
}

void FileChecker::emit(const CheckResult &result, bool hasSeveralRuns) {
  Verdict verdict = result.judgement.verdict;
  ++summary.countsByTarget[result.target][verdict];
  if (judgesPasses(result.judgement))
    exits.insert(isFinding(verdict) && !excuseOf(result.judgement)
                     ? Exit::Finding
                     : Exit::Success);
  summary.results.push_back(result);
  onResult(result, hasSeveralRuns);
}

void FileChecker::endFile(const std::string &path) {
  std::vector<std::string> errors = std::exchange(unreadErrors, {});

  if (!hasReadChunk && !errors.empty())
    for (const std::string &error : errors)
      fail({Exit::BadInput, error});
  // Only a file that the user named must have a function, not each in a folder.
  else if (!hasFunction && llvm::is_contained(options.files, path))
    fail({Exit::BadInput, noFunction(path, options.selection)});
  unread.clear();
  unreadLines.clear();
  hasReadChunk = hasFunction = false;
}

CommandStatus FileChecker::status() const {
  for (Exit code : {Exit::HarnessFailed, Exit::Finding, Exit::BadInput})
    if (exits.contains(code))
      return code;
  if (!exits.contains(Exit::Success))
    return CommandStatus::idle("nothing was judged");
  if (!summary.unjudged.empty() && !options.allowsUnjudged)
    return {Exit::HarnessFailed,
            formatv("{0} could not be judged; to succeed on the rest, give "
                    "--allow-unjudged",
                    counted(std::ssize(summary.unjudged), "part"))};
  return Exit::Success;
}

CheckSummary FileChecker::runAll() {
  run(tasks);
  summary.hasFinding = exits.contains(Exit::Finding);
  summary.hasBadInput = exits.contains(Exit::BadInput);
  summary.status = status();
  return std::move(summary);
}

Expected<CheckSummary> checkFiles(const CheckOptions &options,
                                  OnCheckResult onResult) {
  Expected<CheckSession> session = CheckSession::create(options.judge);
  if (!session)
    return session.takeError();
  Expected<RegressionTests> tests = loadRegressions(options.known);
  if (!tests)
    return tests.takeError();

  FileChecker checker(options, *session, std::move(*tests), onResult);
  for (const std::string &path : options.files) {
    Expected<std::vector<std::string>> paths = llvm::sys::fs::is_directory(path)
                                                   ? findPrograms(path)
                                                   : std::vector{path};
    if (!paths)
      return paths.takeError();
    if (paths->empty())
      return makeError(path + ": there is no .mlir file in it");
    for (const std::string &file : *paths)
      checker.add(file);
  }
  return checker.runAll();
}

} // namespace misfold
