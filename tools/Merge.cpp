//===- Merge.cpp - misfold merge ------------------------------------------===//

#include "campaign/store/Workdirs.h"
#include "support/io/Terminal.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct MergeFlags {
  std::vector<std::string> sources;
  std::string workdir = defaultWorkdir;
  bool json = false;
};
} // namespace

static CommandStatus run(const MergeFlags &flags) {
  Expected<MergeResult> result = mergeWorkdirs(flags.sources, flags.workdir);
  if (!result)
    return result.takeError();
  for (const std::string &error : result->errors)
    printError(error);
  textStream(flags.json) << formatv(
      "merged {0}; {1} has {2}, {3} of fuzz and {4} of bench\n",
      counted(std::ssize(result->merged), "workdir"), printable(flags.workdir),
      counted(int64_t(result->findings), "finding"),
      counted(int64_t(result->runs), "run"), result->benchRuns);
  if (flags.json)
    printJSON(json::Object{
        {"merged", json::Array(llvm::map_range(result->merged, jsonText))},
        {"findings", result->findings},
        {"runs", result->runs},
        {"bench_runs", result->benchRuns}});
  return result->errors.empty() ? Exit::Success : Exit::BadInput;
}

Subcommand addMerge(CLI::App &parent) {
  auto flags = std::make_shared<MergeFlags>();
  MergeFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "merge",
      "Add the findings, corpora and timings of workdirs to --workdir");
  app.add_option("workdirs", options.sources,
                 "The workdirs to add, with their shards. They are not changed")
      ->required();
  addWorkdir(app, options.workdir);

  addJSON(app, options.json);
  app.footer("Example: misfold merge monday tuesday --workdir week");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
