//===- Check.cpp - misfold check ------------------------------------------===//

#include "campaign/Report.h"
#include "campaign/Triage.h"
#include "core/Files.h"
#include "core/Pool.h"
#include "core/Terminal.h"
#include "tools/Judging.h"

#include "llvm/Support/FileSystem.h"

#include <deque>

namespace misfold {

/// The chunks that an external tool is given at once.
static constexpr size_t batchSize = 32;

namespace {
/// Some chunks of one file, under one of its recipes.
struct Task {
  Compiler *compiler;
  const Judging::Course *course;
  ArrayRef<CaseFile> chunks;
  RunLine run;
  /// Its place among the file's recipes, and their number.
  size_t recipe, recipes;
  bool endsFile = false;
};

/// What a worker makes of one chunk.
struct Report {
  std::vector<Result> results;
  /// Why the chunk could not be read; or what else has gone wrong, as `status`.
  std::string error;
  std::optional<int> status;

  friend json::Value toJSON(const Report &report) {
    return json::Object{{"results", report.results},
                        {"error", jsonText(report.error)},
                        {"status", report.status}};
  }
  friend bool fromJSON(const json::Value &value, Report &report,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("results", report.results) &&
           fields.map("error", report.error) &&
           fields.map("status", report.status);
  }
};

class Checker {
public:
  Checker(const CheckOptions &options, Judging &judging,
          ArrayRef<CaseFile> regressions)
      : options(options), judging(judging), regressions(regressions) {}

  void add(const std::string &path);
  void run(ArrayRef<Task> list);
  Exit finish();

  std::vector<Task> tasks;

private:
  // In a worker.
  std::vector<Report> perform(const Task &task) const;
  void judge(const Task &task, Subject &subject, const std::string &refusal,
             Report &report) const;

  void consume(const Task &task, Reply reply);
  void accept(const Task &task, const CaseFile &chunk, const Report &report);
  void emit(const Result &result, bool namesPasses);
  void endFile(const std::string &path);

  const CheckOptions &options;
  Judging &judging;
  ArrayRef<CaseFile> regressions;
  std::deque<std::vector<CaseFile>> files;
  std::deque<Judging::Course> courses;
  /// Why files could not be given their targets; each is said once.
  std::set<std::string> refusals;

  /// For the current file: the chunks that could not be read, as long as none
  /// could; and whether any could, or has a function.
  std::vector<Result> unread;
  std::vector<std::string> unreadErrors;
  bool hasReadChunk = false, hasFunction = false;

  json::Array described;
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
  ArrayRef<CaseFile> chunks =
      files.emplace_back(chunksFor(*file, options.selection));
  if (chunks.empty())
    return endFile(path);
  Judging::Course &course = courses.emplace_back();
  if (Error error =
          judging.courseFor(*file, options.selection).moveInto(course)) {
    if (auto [text, isNew] = refusals.insert(llvm::toString(std::move(error)));
        isNew)
      events.insert(fail(Exit::BadInput, *text));
    return;
  }
  // A file's finding may not show on the default targets.
  if (const TargetEntry *home = findTarget(file->header.target);
      home && !home->checksByDefault && !home->target.project() &&
      options.judge.targets.names.empty())
    llvm::errs() << formatv("misfold: note: {0} is for --target {1}\n", path,
                            home->target.name());

  for (auto [number, run] : llvm::enumerate(course.runs)) {
    Compiler &compiler = judging.compilerFor(run);
    size_t size = compiler.toolchain().isExternal() ? batchSize : 1;
    for (size_t first = 0; first < chunks.size(); first += size)
      tasks.push_back({&compiler, &course,
                       chunks.drop_front(first).take_front(size), run, number,
                       course.runs.size()});
  }
  tasks.back().endsFile = true;
}

void Checker::judge(const Task &task, Subject &subject,
                    const std::string &refusal, Report &report) const {
  const Case &testCase = subject.testCase;
  for (const TargetEntry *entry : task.course->targets.entries) {
    Setup setup{*task.compiler, entry->target, options.judge.allowances};
    Result result{task.chunks.front().path,
                  subject.line,
                  testCase.entry,
                  task.run.passes,
                  entry->target.name().str(),
                  entry->target.device().str(),
                  {Verdict::Unsupported, refusal}};
    if (refusal.empty())
      if (Error error =
              judgeSubject(setup, subject).moveInto(result.judgement)) {
        report.error = formatv("{0}:{1}: {2}", result.file, result.line,
                               llvm::toString(std::move(error)));
        report.status = int(Exit::HarnessFailed);
        continue;
      }
    if (isFinding(result.judgement.verdict))
      std::tie(result.knownAs, result.variant) =
          recognise(setup, testCase, result.judgement, regressions);
    report.results.push_back(std::move(result));
  }
}

static std::vector<Result> unsupported(const Task &task, const CaseFile &chunk,
                                       const std::string &reason) {
  // The place that an error starts with is the result's own.
  StringRef cause = reason;
  int line = chunk.firstLine;
  if (cause.consume_front(chunk.path + ":") && !cause.consumeInteger(10, line))
    cause = cause.split(": ").second;
  std::vector<Result> results;
  results.reserve(task.course->targets.entries.size());
  for (const TargetEntry *entry : task.course->targets.entries)
    results.push_back({chunk.path,
                       line,
                       "",
                       task.run.passes,
                       entry->target.name().str(),
                       entry->target.device().str(),
                       {Verdict::Unsupported, cause.trim().str()}});
  return results;
}

std::vector<Report> Checker::perform(const Task &task) const {
  Compiler &compiler = *task.compiler;
  Recipe recipe;
  std::string refusal = llvm::toString(
      recipeOf(compiler, task.run, task.chunks.front()).moveInto(recipe));
  // The header is misfold's own, and so is no excuse unless versions differ.
  if (!refusal.empty() && task.run.line == 0 &&
      !compiler.toolchain().isExternal())
    return std::vector(
        task.chunks.size(),
        Report{{},
               task.chunks.front().path + ": '// passes:': " + refusal,
               int(Exit::BadInput)});

  std::vector<Report> reports(task.chunks.size());
  std::vector<std::vector<Subject>> subjects(task.chunks.size());
  std::vector<std::pair<ModuleOp, Recipe>> batch;
  for (auto [chunk, report, found] :
       llvm::zip_equal(task.chunks, reports, subjects)) {
    bool isBadInput = false;
    if (StringRef(chunk.text).contains("// expected-error"))
      report.results = unsupported(task, chunk, "it expects an error");
    else
      report.error =
          llvm::toString(readSubjects(compiler, chunk, task.run,
                                      task.course->selection, &isBadInput)
                             .moveInto(found));
    if (isBadInput)
      report.status = int(Exit::BadInput);
    for (Subject &subject : found) {
      subject.testCase.recipe = recipe;
      if (task.course->targets.tuning)
        subject.testCase.tuning = *task.course->targets.tuning;
      if (!subject.isTooLarge)
        batch.emplace_back(*subject.testCase.module, recipe);
    }
  }
  if (batch.size() > 1)
    compiler.expect(batch, /*isFirst=*/true);
  for (auto [report, found] : llvm::zip_equal(reports, subjects))
    for (Subject &subject : found)
      judge(task, subject, refusal, report);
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
         llvm::zip_equal(task.chunks, decode<std::vector<Report>>(*value)))
      accept(task, chunk, report);
  } else if (task.chunks.size() > 1) {
    std::vector<Task> singles;
    for (const CaseFile &chunk : task.chunks)
      singles.push_back({task.compiler, task.course, chunk, task.run,
                         task.recipe, task.recipes});
    run(singles);
  } else {
    Refusal refusal = explainDeath(task.chunks.front(), std::get<Death>(reply));
    Report report{{}, refusal.message};
    if (refusal.status != Exit::BadInput)
      report.status = int(refusal.status);
    accept(task, task.chunks.front(), report);
  }
}

void Checker::accept(const Task &task, const CaseFile &chunk,
                     const Report &report) {
  if (report.status) {
    events.insert(fail(Exit(*report.status), report.error));
    hasFunction = true;
  } else if (report.error.empty()) {
    hasReadChunk = true;
  } else if (task.recipe == 0) {
    llvm::append_range(unread, unsupported(task, chunk, report.error));
    unreadErrors.push_back(report.error);
  }
  if (hasReadChunk)
    for (const Result &result : std::exchange(unread, {}))
      emit(result, /*namesPasses=*/false);
  for (const Result &result : report.results)
    emit(result, task.recipes > 1);
  hasFunction |= !report.results.empty();
}

void Checker::emit(const Result &result, bool namesPasses) {
  Verdict verdict = result.judgement.verdict;
  ++counts[result.target][verdict];
  if (isJudged(verdict))
    events.insert(isFinding(verdict) ? Exit::Finding : Exit::Success);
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
  hasReadChunk = hasFunction = false;
}

Exit Checker::finish() {
  if (options.json)
    printJSON(json::Object{{"results", std::move(described)}});
  for (const auto &[target, verdicts] : counts)
    if (verdicts.total() > 1)
      llvm::errs() << summaryLine(target, verdicts);
  if (events.contains(Exit::Finding) && !options.json)
    llvm::errs() << "To shrink a finding into a lit test: misfold reduce FILE "
                    "--function NAME -o OUT\n";
  for (Exit status :
       {Exit::HarnessFailed, Exit::Finding, Exit::BadInput, Exit::Success})
    if (events.contains(status))
      return status;
  return fail(Exit::HarnessFailed, "nothing was judged");
}

Exit runCheck(const CheckOptions &options) {
  Expected<Judging> judging = Judging::create(options.judge);
  if (!judging)
    return fail(Exit::BadInput, judging.takeError());
  Expected<std::vector<CaseFile>> regressions = knownFiles(options.known);
  if (!regressions)
    return fail(Exit::BadInput, regressions.takeError());

  Checker checker(options, *judging, *regressions);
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
