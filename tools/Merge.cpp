//===- Merge.cpp - misfold merge ------------------------------------------===//

#include "support/io/Terminal.h"
#include "tools/Options.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

/// The workdirs that the user means by `sources`: each, and its shards.
static Expected<std::vector<std::string>> expand(const MergeOptions &options) {
  std::vector<std::string> all;
  for (const std::string &source : options.sources) {
    std::vector<std::string> stores = storesIn(source);
    if (stores.empty())
      return makeError(source + " is no workdir: there is no " +
                       storePath(source));
    llvm::copy_if(stores, std::back_inserter(all), [&](StringRef each) {
      return !llvm::sys::fs::equivalent(each, options.workdir);
    });
  }
  return all;
}

Exit runMerge(const MergeOptions &options) {
  Expected<std::vector<std::string>> sources = expand(options);
  if (!sources)
    return fail(Exit::BadInput, sources.takeError());
  Expected<std::unique_ptr<Store>> store = Store::inWorkdir(options.workdir);
  if (!store)
    return fail(Exit::BadInput, store.takeError());

  // One that is damaged is not to cost the work of the others.
  Exit status = Exit::Success;
  json::Array merged;
  for (const std::string &source : *sources)
    if (Error error = mergeWorkdir(source, options.workdir))
      status = fail(Exit::BadInput, "cannot merge " + source + ": " +
                                        llvm::toString(std::move(error)));
    else
      merged.push_back(jsonText(source));

  std::vector<StoredFinding> records;
  std::vector<RunRecord> runs;
  std::vector<BenchRun> benchRuns;
  if (Error error = llvm::joinErrors(
          (*store)->records().moveInto(records),
          llvm::joinErrors((*store)->runs().moveInto(runs),
                           (*store)->benchRuns().moveInto(benchRuns))))
    return fail(Exit::BadInput, std::move(error));
  (options.json ? llvm::errs() : llvm::outs()) << formatv(
      "merged {0}; {1} has {2}, {3} of fuzz and {4} of bench\n",
      counted(std::ssize(merged), "workdir"), printable(options.workdir),
      counted(std::ssize(records), "finding"), counted(std::ssize(runs), "run"),
      benchRuns.size());
  if (options.json)
    printJSON(json::Object{{"merged", std::move(merged)},
                           {"findings", records.size()},
                           {"runs", runs.size()},
                           {"bench_runs", benchRuns.size()}});
  return status;
}

} // namespace misfold
