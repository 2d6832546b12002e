//===- Restore.cpp - Joins the work of nights and shards ------------------===//

#include "campaign/nightly/Restore.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace misfold {

namespace fs = llvm::sys::fs;

static Expected<std::vector<RunRecord>> runsIn(StringRef workdir) {
  auto store = Store::read(storePath(workdir));
  return store ? (*store)->runs() : store.takeError();
}

static Error saveRunIn(StringRef workdir, const RunRecord &run) {
  auto store = Store::inWorkdir(workdir);
  return store ? (*store)->saveRun(run, {}) : store.takeError();
}

Error closeBatch(const NightlyReport &report, StringRef workdir) {
  return saveRunIn(workdir, {.uuid = makeUuid(),
                             .batch = report.fuzzing.batch,
                             .shard = mergeMark,
                             .label = report.label});
}

Error saveFailures(const NightlyReport &report, const Shard &shard,
                   StringRef workdir) {
  RunRecord run{
      .uuid = makeUuid(), .batch = report.fuzzing.batch, .shard = shard.str()};
  for (const NightlyCheck &check : report.checks)
    if (check.outcome == NightlyCheck::Broken)
      run.failures.push_back(check.name + ": " + check.message);
  return run.failures.empty() ? Error::success() : saveRunIn(workdir, run);
}

/// Merges `shard` into `workdir`, and removes it unless a run is still in it.
static Error takeShard(const NightlyReport &report, const std::string &shard,
                       StringRef workdir) {
  ShardLock lock(shard, ShardLock::ToRemove);
  Expected<std::vector<RunRecord>> runs = runsIn(shard);
  if (!runs) {
    // Move the damaged shard away, or it would fail every later night too.
    std::string aside =
        formatv("{0}/damaged-{1}-{2}", workdir.rtrim('/'),
                llvm::sys::path::filename(shard), makeUuid().substr(0, 8));
    bool isMoved = lock.isHeld() && !fs::rename(shard, aside);
    return makeError(llvm::toString(runs.takeError()) +
                     (isMoved ? ". It is now " + aside : ""));
  }
  if (Error error = mergeWorkdir(shard, workdir))
    return error;
  // Keep a shard in which misfold failed: the error names files in it.
  if (lock.isHeld() && llvm::none_of(*runs, [&](const RunRecord &run) {
        return run.batch == report.fuzzing.batch && !run.failures.empty();
      }))
    std::ignore = fs::remove_directories(shard);
  return Error::success();
}

Error restore(NightlyReport &report, const NightlyOptions &options,
              StringRef workdir) {
  if (Error error = Store::inWorkdir(workdir).takeError())
    return error;
  std::vector<std::string> sources;
  for (const std::string &source : options.restored) {
    std::vector<std::string> stores = storesIn(source);
    llvm::append_range(sources, stores);
    if (stores.empty())
      report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                               "restore " + source, "it is not a workdir"});
  }
  if (options.fuzz.shard && hasStore(options.fuzz.workdir))
    sources.push_back(options.fuzz.workdir);
  for (const std::string &source : sources)
    if (Error error = mergeWorkdir(source, workdir))
      return error;

  Expected<std::vector<RunRecord>> runs = runsIn(workdir);
  if (!runs)
    return runs.takeError();
  if (runs->empty())
    report.checks.push_back({NightlyCheck::Step, NightlyCheck::Skipped,
                             "restore", "the workdir has no earlier runs"});
  bool isShared = options.merges || options.fuzz.shard;
  for (const RunRecord &run : *runs)
    if (run.batch == report.fuzzing.batch && !options.mayRetry &&
        (!isShared || run.shard == mergeMark))
      return makeError("the batch '" + run.batch +
                       "' is over; each night needs a --batch of its own, and "
                       "a second attempt --retry");

  if (options.merges)
    for (const std::string &shard : shardsIn(workdir))
      if (Error error = takeShard(report, shard, workdir))
        report.checks.push_back({NightlyCheck::Step, NightlyCheck::Broken,
                                 "merge " + shard,
                                 llvm::toString(std::move(error))});
  return Error::success();
}

} // namespace misfold
