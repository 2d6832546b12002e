//===- Check.cpp - misfold check ------------------------------------------===//

#include "campaign/Report.h"
#include "campaign/triage/Triage.h"
#include "compiler/isolation/Pool.h"
#include "ir/case/Functions.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"
#include "tools/Judging.h"

#include "llvm/Support/FileSystem.h"

#include <deque>

namespace misfold {

/// The chunks that an external tool is given at once.
static constexpr size_t batchSize = 32;

namespace {
/// Some chunks of one file, under one of its recipes.
struct Task {
  const CheckSession::FileSetup *fileSetup;
  const PassRun *run;
  ArrayRef<CaseFile> chunks;
  bool endsFile = false;

  /// Whether there is a compiler's work to check. With no passes, the default
  /// targets only try misfold's own lowering.
  bool hasWork() const {
    return !run->passes.passes.empty() || fileSetup->testsLowering;
  }
};

/// What a worker makes of one chunk.
struct ChunkReport {
  std::vector<CheckResult> results;
  /// One result for each thing that had to be judged, and was not.
  std::vector<CheckResult> unjudged;
  /// Why the chunk could not be read; or what else has gone wrong, as `status`.
  std::string error;
  std::optional<int> status;

  friend json::Value toJSON(const ChunkReport &report) {
    return json::Object{{"results", report.results},
                        {"unjudged", report.unjudged},
                        {"error", jsonText(report.error)},
                        {"status", report.status}};
  }
  friend bool fromJSON(const json::Value &value, ChunkReport &report,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("results", report.results) &&
           fields.map("unjudged", report.unjudged) &&
           fields.map("error", report.error) &&
           fields.map("status", report.status);
  }
};

class Checker {
public:
  /// The last `shipped` of the `regressions` are not the user's own.
  Checker(const CheckOptions &options, CheckSession &session,
          ArrayRef<CaseFile> regressions, size_t shipped)
      : options(options), session(session), regressions(regressions),
        ownRegressions(regressions.drop_back(shipped)) {}

  void add(const std::string &path);
  void run(ArrayRef<Task> list);
  Exit finish();

  std::vector<Task> tasks;

private:
  // In a worker.
  std::vector<ChunkReport> perform(const Task &task) const;
  void judge(const Task &task, const ChunkCheck &check, const CaseFile &chunk,
             ParsedChunk parsed, ChunkReport &report) const;

  void consume(const Task &task, Reply reply);
  void accept(const Task &task, const CaseFile &chunk,
              const ChunkReport &report);
  void emit(const CheckResult &result, bool namesPasses);
  void endFile(const std::string &path);
  void listUnjudged() const;

  const CheckOptions &options;
  CheckSession &session;
  ArrayRef<CaseFile> regressions, ownRegressions;
  std::deque<CheckSession::FileSetup> fileSetups;
  /// Why files could not be given their targets; each is said once.
  std::set<std::string> refusals;

  /// For the current file: the chunks that could not be read, as long as none
  /// could; and whether any could, or has a function.
  std::vector<CheckResult> unread;
  std::vector<std::string> unreadErrors;
  std::set<int> unreadLines;
  bool hasReadChunk = false, hasFunction = false;

  json::Array described;
  std::vector<CheckResult> unjudged;
  std::map<std::string, VerdictCounts> counts;
  std::set<Exit> events;
};
} // namespace

void Checker::add(const std::string &path) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file) {
    events.insert(fail(Exit::BadInput, file.takeError()));
    return;
  }
  CheckSession::FileSetup &fileSetup = fileSetups.emplace_back();
  if (Error error =
          session.setupFor(*file, options.selection).moveInto(fileSetup)) {
    if (auto [text, isNew] = refusals.insert(llvm::toString(std::move(error)));
        isNew)
      events.insert(fail(Exit::BadInput, *text));
    return;
  }
  if (fileSetup.runs.empty())
    return endFile(path);
  // A file's finding may not show on the default targets.
  if (const TargetEntry *home = findTarget(file->header.target);
      home && !home->checksByDefault && !home->target.project() &&
      options.judge.targets.names.empty())
    llvm::errs() << formatv("misfold: note: {0} is for --target {1}\n", path,
                            home->target.name());

  for (const PassRun &run : fileSetup.runs) {
    ArrayRef<CaseFile> chunks = run.chunks;
    size_t size = !run.passes.obstacle.empty() ? chunks.size()
                  : session.compilerFor(run.passes).toolchain().isExternal()
                      ? batchSize
                      : 1;
    for (size_t first = 0; first < chunks.size(); first += size)
      tasks.push_back(
          {&fileSetup, &run, chunks.drop_front(first).take_front(size)});
  }
  tasks.back().endsFile = true;
}

void Checker::judge(const Task &task, const ChunkCheck &check,
                    const CaseFile &chunk, ParsedChunk parsed,
                    ChunkReport &report) const {
  Expected<std::vector<CheckedCode>> all = check.run(chunk, std::move(parsed));
  if (!all) {
    report.error = formatv("{0}:{1}: {2}", chunk.path, chunk.firstLine,
                           llvm::toString(all.takeError()));
    report.status = int(Exit::HarnessFailed);
    return;
  }
  for (const CheckedCode &checked : *all) {
    std::vector<CheckResult> results = resultsOf(checked, check, *task.run);
    for (auto [result, target] : llvm::zip(results, check.targets)) {
      // The shipped tests are bugs of stock MLIR, and excuse no other compiler.
      bool isStocks =
          check.compiler.toolchain().isStock() || result.judgement.isUpstream;
      if (isFinding(result.judgement.verdict))
        std::tie(result.knownAs, result.variant) =
            recognise({check.compiler, *target, check.allowances},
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

/// The results at `line` of something that has not been run at all.
static std::vector<CheckResult> unsupported(const Task &task, int line,
                                            const std::string &reason) {
  const std::string &path = task.chunks.front().path;
  // The place that an error starts with is the result's own.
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

/// For a task whose passes cannot be run. A run says so once, in its first
/// task.
static std::vector<ChunkReport>
refuse(const Task &task, const std::string &cause, bool isExternal) {
  std::vector<ChunkReport> reports(task.chunks.size());
  ChunkReport &report = reports.front();
  int line = task.run->passes.line;
  if (task.chunks.begin() != task.run->chunks.data())
    return reports;
  // A mistake in `// passes:` is bad input. But another tool may well lack a
  // pass that the comment names.
  if (line == 0 && !isExternal) {
    report.error = task.chunks.front().path + ": '// passes:': " + cause;
    report.status = int(Exit::BadInput);
    return reports;
  }
  report.results = unsupported(task, line, cause);
  report.unjudged = {report.results.front()};
  return reports;
}

std::vector<ChunkReport> Checker::perform(const Task &task) const {
  const RunLine &line = task.run->passes;
  Expected<ChunkCheck> check = session.checkFor(*task.fileSetup, *task.run);
  if (!check)
    return refuse(task, llvm::toString(check.takeError()),
                  session.compilerFor(line).toolchain().isExternal());

  std::vector<ChunkReport> reports(task.chunks.size());
  std::vector<ParsedChunk> parsed(task.chunks.size());
  std::vector<std::pair<ModuleOp, Recipe>> batch;
  for (auto [chunk, report, found] :
       llvm::zip_equal(task.chunks, reports, parsed)) {
    bool isBadInput = false;
    report.error =
        llvm::toString(parseChunk(check->compiler, chunk, line,
                                  task.fileSetup->selection, &isBadInput)
                           .moveInto(found));
    if (isBadInput)
      report.status = int(Exit::BadInput);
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
    check->compiler.expect(batch, /*isFirst=*/true);
  for (auto [chunk, report, found] :
       llvm::zip_equal(task.chunks, reports, parsed))
    if (found.module)
      judge(task, *check, chunk, std::move(found), report);
  return reports;
}

void Checker::run(ArrayRef<Task> list) {
  runInWorkers(
      list.size(), jobsFor(options.jobs), options.judge.allowances.timeLimit,
      [&](size_t i) -> json::Value { return perform(list[i]); },
      [&](size_t i, Reply reply) {
        consume(list[i], std::move(reply));
        if (list[i].endsFile)
          endFile(list[i].chunks.front().path);
      });
}

void Checker::consume(const Task &task, Reply reply) {
  if (const auto *value = std::get_if<json::Value>(&reply)) {
    for (auto [chunk, report] :
         llvm::zip_equal(task.chunks, decode<std::vector<ChunkReport>>(*value)))
      accept(task, chunk, report);
  } else if (task.chunks.size() > 1) {
    std::vector<Task> singles;
    for (const CaseFile &chunk : task.chunks)
      singles.push_back({task.fileSetup, task.run, chunk});
    run(singles);
  } else {
    Refusal refusal = explainDeath(task.chunks.front(), std::get<Death>(reply));
    ChunkReport report{.error = refusal.message};
    if (refusal.status != Exit::BadInput)
      report.status = int(refusal.status);
    accept(task, task.chunks.front(), report);
  }
}

void Checker::accept(const Task &task, const CaseFile &chunk,
                     const ChunkReport &report) {
  if (report.status) {
    events.insert(fail(Exit(*report.status), report.error));
    hasFunction = true;
  } else if (report.error.empty()) {
    hasReadChunk = true;
  } else if (unreadLines.insert(chunk.firstLine).second) {
    std::vector<CheckResult> results =
        unsupported(task, chunk.firstLine, report.error);
    llvm::append_range(unread, results);
    unreadErrors.push_back(report.error);
    if (task.hasWork())
      unjudged.push_back(results.front());
  }
  if (hasReadChunk)
    for (const CheckResult &result : std::exchange(unread, {}))
      emit(result, /*namesPasses=*/false);
  for (const CheckResult &result : report.results)
    emit(result, task.fileSetup->runs.size() > 1);
  llvm::append_range(unjudged, report.unjudged);
  hasFunction |= !report.results.empty();
}

void Checker::emit(const CheckResult &result, bool namesPasses) {
  Verdict verdict = result.judgement.verdict;
  ++counts[result.target][verdict];
  if (judgesPasses(result.judgement))
    events.insert(isFinding(verdict) && !result.judgement.isUpstream
                      ? Exit::Finding
                      : Exit::Success);
  described.push_back(describe(result));
  if (!options.json && (isFinding(verdict) || !options.isQuiet))
    print(llvm::outs(), result, namesPasses);
}

void Checker::endFile(const std::string &path) {
  std::vector<std::string> errors = std::exchange(unreadErrors, {});

  if (!hasReadChunk && !errors.empty())
    for (const std::string &error : errors)
      events.insert(fail(Exit::BadInput, error));
  // A folder may have files of other things, and only one with that function.
  else if (!hasFunction && llvm::is_contained(options.files, path))
    events.insert(fail(Exit::BadInput, noFunction(path, options.selection)));
  unread.clear();
  unreadLines.clear();
  hasReadChunk = hasFunction = false;
}

void Checker::listUnjudged() const {
  if (unjudged.empty() || options.allowsUnjudged)
    return;
  llvm::errs() << "Not judged, though the passes may change them:\n";
  for (const CheckResult &result : unjudged)
    llvm::errs() << "  "
                 << printable(placeOf(result) + ": " + result.judgement.reason)
                 << "\n";
}

Exit Checker::finish() {
  json::Array left;
  for (const CheckResult &result : unjudged)
    left.push_back(describe(result));
  if (options.json)
    printJSON(json::Object{{"results", std::move(described)},
                           {"unjudged", std::move(left)}});
  llvm::outs().flush();
  if (!events.contains(Exit::BadInput) || !counts.empty())
    listUnjudged();
  for (const auto &[target, verdicts] : counts)
    if (verdicts.total() > 1)
      llvm::errs() << summaryLine(target, verdicts);
  if (events.contains(Exit::Finding) && !options.json)
    llvm::errs() << "To shrink a finding into a lit test: misfold reduce FILE "
                    "--function NAME -o OUT\n";
  for (Exit status : {Exit::HarnessFailed, Exit::Finding, Exit::BadInput})
    if (events.contains(status))
      return status;
  if (!events.contains(Exit::Success))
    return fail(Exit::HarnessFailed, "nothing was judged");
  if (!unjudged.empty() && !options.allowsUnjudged)
    return fail(Exit::HarnessFailed,
                formatv("{0} could not be judged; to succeed on the rest, give "
                        "--allow-unjudged",
                        counted(std::ssize(unjudged), "part")));
  return Exit::Success;
}

Exit runCheck(const CheckOptions &options) {
  Expected<CheckSession> session = CheckSession::create(options.judge);
  if (!session)
    return fail(Exit::BadInput, session.takeError());
  auto regressions = knownFiles({options.known.directories, /*isOff=*/true});
  if (!regressions)
    return fail(Exit::BadInput, regressions.takeError());
  auto shipped = knownFiles({{}, options.known.isOff});
  if (!shipped)
    return fail(Exit::BadInput, shipped.takeError());
  llvm::append_range(*regressions, *shipped);

  Checker checker(options, *session, *regressions, shipped->size());
  for (const std::string &path : options.files) {
    Expected<std::vector<std::string>> paths = llvm::sys::fs::is_directory(path)
                                                   ? findPrograms(path)
                                                   : std::vector{path};
    if (!paths)
      return fail(Exit::BadInput, paths.takeError());
    if (paths->empty())
      return fail(Exit::BadInput, path + ": there is no .mlir file in it");
    for (const std::string &file : *paths)
      checker.add(file);
  }
  checker.run(checker.tasks);
  return checker.finish();
}

} // namespace misfold
