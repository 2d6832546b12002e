//===- Commands.h - The subcommands ---------------------------------------===//
//
// Each has an options struct, which Main.cpp fills from the command line, and a
// function that returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_TOOLS_COMMANDS_H
#define MISFOLD_TOOLS_COMMANDS_H

#include "campaign/check/ParseChunk.h"
#include "campaign/fuzz/Plan.h"
#include "campaign/store/Workdirs.h"
#include "campaign/triage/Finding.h"
#include "tools/Exit.h"

namespace misfold {

/// What to judge cases on.
struct TargetOptions {
  std::vector<std::string> names;
  std::optional<std::string> device, tuning;
};

/// How to judge cases.
struct JudgeOptions {
  Toolchain toolchain;
  TargetOptions targets;
  std::optional<std::string> passes;
  Allowances allowances;
};

/// Which cases to generate.
struct PlanOptions {
  JudgeOptions judge;
  std::vector<std::string> families;
  /// Folders of programs to mutate.
  std::vector<std::string> corpora;
  bool hasNoCorpus = false;
  std::optional<uint64_t> seed;
};

/// Which regression tests say what is known.
struct KnownOptions {
  std::vector<std::string> directories;
  bool isOff = false;
};

struct FuzzOptions {
  PlanOptions plan;
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  std::optional<unsigned> jobs;
  KnownOptions known;
  std::string workdir = defaultWorkdir;
  std::optional<Shard> shard;
  std::string batch, bundle;
  /// Another workdir for its counts and findings.
  std::optional<std::string> tracker;
  bool hasNoFeedback = false, minimizes = false;
  size_t mostInputs = SIZE_MAX;
  bool json = false;
};

struct GenOptions {
  PlanOptions plan;
  uint64_t index = 0;
  std::string choicesFile;
};

struct EvalOptions {
  std::string file;
  Selection selection;
  Profile profile;
  bool json = false;
};

struct CheckOptions {
  std::vector<std::string> files;
  Selection selection;
  JudgeOptions judge;
  KnownOptions known;
  std::optional<unsigned> jobs;
  bool allowsUnjudged = false;
  bool isQuiet = false;
  bool json = false;
};

struct ReduceOptions {
  std::string file, output;
  Selection selection;
  JudgeOptions judge;
  double seconds = 300;
  bool json = false;
};

struct FindingsOptions {
  std::string workdir = defaultWorkdir;
  /// Prefixes of ids.
  std::vector<std::string> ids;
  bool json = false;

  /// For `list` and `replay`.
  struct Filter {
    std::vector<std::string> statuses, verdicts, targets;
    std::string text;
    std::optional<std::time_t> since;
    bool isLastRun = false, isNotLastRun = false, isAll = false;
  } filter;

  /// For `replay`. Each of `roots` replaces that of `toolchain` in turn.
  Toolchain toolchain;
  std::vector<std::string> roots;
  Allowances allowances;

  /// For `export`.
  std::string output;
  bool isMarkdown = false, isLit = false, isForced = false;

  /// For `ignore`.
  std::string reason;
  bool isUndo = false;
};

/// What to time, for `bench` and `compare`.
struct SuiteOptions {
  std::vector<std::string> files, kernels, recipes;
  JudgeOptions judge = {.allowances = {.timeLimit = 120}};
  unsigned samples = 30;
  std::string workdir = defaultWorkdir;
  bool json = false;
};

struct BenchOptions {
  SuiteOptions suite;
  std::string label, machine;
  /// A stored run or a file, in place of timing anything.
  std::string source;
  bool lists = false;
  /// The files to write.
  std::string googleBenchmark, lnt, gitHubAction;
};

struct CompareOptions {
  SuiteOptions suite;
  std::string first, second;
  double leastPercent = 5;
  bool timesSameCode = false, mixesMachines = false, showsAll = false;
};

struct ReportOptions {
  std::string workdir = defaultWorkdir, output;
};

struct MergeOptions {
  std::vector<std::string> sources;
  std::string workdir = defaultWorkdir;
  bool json = false;
};

struct NightlyOptions {
  FuzzOptions fuzz;
  std::vector<std::string> requiredTargets;
  /// Workdirs to merge in first.
  std::vector<std::string> restored;
  /// To join the shards' work, in place of fuzzing.
  bool merges = false;
  bool isDryRun = false;
  /// Its `judge` and `workdir` are taken from `fuzz`.
  BenchOptions bench;
  bool hasNoBench = false;
  double leastPercent = CompareOptions().leastPercent;
  std::string output = "misfold-report";
};

struct DoctorOptions {
  bool isQuick = false;
  bool json = false;
};

Exit runFuzz(const FuzzOptions &options);
Exit runGen(const GenOptions &options);
Exit runEval(const EvalOptions &options);
Exit runCheck(const CheckOptions &options);
Exit runReduce(const ReduceOptions &options);
Exit runBench(const BenchOptions &options);
Exit runCompare(const CompareOptions &options);
Exit runReport(const ReportOptions &options);
Exit runMerge(const MergeOptions &options);
Exit runNightly(const NightlyOptions &options);
Exit runDoctor(const DoctorOptions &options);

Exit listFindings(const FindingsOptions &options);
Exit showFinding(const FindingsOptions &options);
Exit replayFindings(const FindingsOptions &options);
Exit exportFinding(const FindingsOptions &options);
Exit ignoreFinding(const FindingsOptions &options);

} // namespace misfold

#endif // MISFOLD_TOOLS_COMMANDS_H
