//===- History.cpp - Saves and finds the runs of misfold bench ------------===//

#include "campaign/bench/History.h"

#include "oracles/perf/Formats.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

/// This feature distinguishes the findings of `bench` from those of `fuzz`.
static constexpr const char *feature = "benchmark";

static Finding findingOf(const Measurement &result,
                         const CompilerSet &compilers) {
  const Timing &timing = result.timing;
  Finding finding{.judgement = result.judgement,
                  .target = timing.device == "host" ? "cpu" : "gpu",
                  .device = timing.device,
                  .caveat =
                      "met by misfold bench at full size, so it is neither "
                      "shrunk nor confirmed with the stock tools",
                  .variant = timing.name(),
                  .reproducer = result.reproducer,
                  .command = timing.command,
                  .compiler = compilers.forRecipes().describe().title,
                  .compilerFlags = compilers.toolchain().flags()};
  finding.judgement.features = {feature};
  finding.testSignature = finding.judgement.signature().str();
  std::string about = nameOf(timing.verdict) + std::string("  ") +
                      finding.judgement.culprit.str() + "\n" + timing.reason +
                      "\n\n" + timing.command + "\n";
  for (StringRef line : llvm::split(about, '\n'))
    finding.test += formatv("//{0}{1}\n", line.empty() ? "" : " ", line);
  finding.test += result.reproducer;
  return finding;
}

static Error noteFixed(Store &store, ArrayRef<StoredFinding> records,
                       const Timing &passing) {
  for (const StoredFinding &record : records) {
    Finding finding = record.finding;
    if (!finding.judgement.features.contains(feature) ||
        finding.command != passing.command || !failsRun(finding.status))
      continue;
    finding.status = Status::Fixed;
    finding.wasFixed = true;
    if (Error error = store.saveStatus(finding))
      return error;
  }
  return Error::success();
}

Expected<std::vector<Finding>> record(Store &store, StringRef workdir,
                                      BenchRun &run,
                                      const CompilerSet &compilers,
                                      ArrayRef<Measurement> results) {
  Expected<std::vector<StoredFinding>> records = store.records();
  if (!records)
    return records.takeError();
  std::vector<Finding> findings;
  std::vector<Sighting> sightings;
  for (const Measurement &result : results) {
    run.timings.push_back(result.timing);
    if (!isFinding(result.timing.verdict))
      continue;
    Finding &finding = findings.emplace_back(findingOf(result, compilers));
    for (const StoredFinding &old : *records)
      if (old.finding.key() == finding.key())
        finding.status = old.finding.status == Status::Ignored ? Status::Ignored
                         : old.finding.wasFixed ? Status::Regressed
                                                : Status::New;
    sightings.push_back({finding.key(), 1});
    if (Error error =
            llvm::joinErrors(store.saveFinding(finding),
                             writeFile(finding.fileIn(workdir), finding.test)))
      return error;
  }
  if (Error error = store.saveBenchRun(run, sightings))
    return error;
  for (const Timing &timing : run.timings)
    if (timing.verdict == Verdict::Pass)
      if (Error error = noteFixed(store, *records, timing))
        return error;
  return findings;
}

static Expected<const BenchRun *> findRun(ArrayRef<BenchRun> runs,
                                          StringRef name) {
  size_t back = 0;
  if (StringRef count = name;
      name == "last" ||
      (count.consume_front("last~") && !count.getAsInteger(10, back))) {
    if (back >= runs.size())
      return makeError(formatv("there is no run {0}; the workdir has {1}", name,
                               counted(std::ssize(runs), "run")));
    return &runs[runs.size() - 1 - back];
  }
  const BenchRun *found = nullptr;
  for (const BenchRun &run : llvm::reverse(runs)) {
    if (!name.empty() && run.label == name)
      return &run;
  }
  for (const BenchRun &run : runs) {
    if (name.size() < 4 || !run.uuid.starts_with(name))
      continue;
    if (std::exchange(found, &run))
      return makeError("the ids of several runs start with '" + name + "'");
  }
  if (!found)
    return makeError("no run has the label or the id '" + name +
                     "'; see misfold bench --list");
  return found;
}

static Expected<std::unique_ptr<Store>> readStore(StringRef workdir) {
  std::string path = storePath(workdir);
  if (!llvm::sys::fs::exists(path))
    return makeError("there is no " + path +
                     "; run misfold bench, or see --workdir");
  return Store::read(path);
}

Expected<std::vector<BenchRun>> readBenchRuns(StringRef workdir) {
  auto store = readStore(workdir);
  return store ? (*store)->benchRuns() : store.takeError();
}

Error acceptSpeed(StringRef name, StringRef reason, StringRef workdir) {
  Expected<std::vector<BenchRun>> runs = readBenchRuns(workdir);
  if (!runs)
    return runs.takeError();
  auto store = Store::inWorkdir(workdir);
  if (!store)
    return store.takeError();
  std::set<StringRef> machines;
  for (BenchRun &run : llvm::reverse(*runs))
    for (Timing &timing : run.timings)
      if (timing.name() == name && timing.verdict == Verdict::Pass &&
          machines.insert(run.machine).second) {
        timing.accepted = reason;
        if (Error error = (*store)->saveAcceptance(run.uuid, timing))
          return error;
      }
  if (machines.empty())
    return makeError("no run has a timing called '" + name +
                     "'; give it as KERNEL/RECIPE");
  return Error::success();
}

bool isRunFile(StringRef name) {
  return name.ends_with_insensitive(".json") ||
         llvm::sys::fs::is_regular_file(name);
}

Expected<BenchRun> readRun(StringRef name, StringRef workdir) {
  if (isRunFile(name)) {
    Expected<std::string> text = readFile(name);
    if (!text)
      return text.takeError();
    Expected<BenchRun> run = readGoogleBenchmark(*text);
    if (!run)
      return makeError(name + ": " + llvm::toString(run.takeError()));
    if (run->label.empty())
      run->label = llvm::sys::path::stem(name);
    return run;
  }

  auto store = readStore(workdir);
  if (!store)
    return store.takeError();
  Expected<std::vector<BenchRun>> runs = (*store)->benchRuns();
  if (!runs)
    return runs.takeError();
  Expected<const BenchRun *> found = findRun(*runs, name);
  if (!found)
    return found.takeError();
  BenchRun run = **found;
  for (Timing &timing : run.timings)
    if (Error error = (*store)->loweredIR(timing.irHash).moveInto(timing.ir))
      return error;
  return run;
}

} // namespace misfold
