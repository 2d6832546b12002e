//===- Commands.h - The subcommands ---------------------------------------===//
//
// Each has an options struct, which Main.cpp fills from the command line, and a
// function that returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_TOOLS_COMMANDS_H
#define MISFOLD_TOOLS_COMMANDS_H

#include "campaign/Plan.h"

namespace misfold {

enum class Exit : uint8_t {
  Success = 0,
  Finding = 1,
  BadInput = 2,
  /// misfold itself failed, or judged nothing.
  HarnessFailed = 3,
};

/// Which cases to generate.
struct PlanOptions {
  std::vector<std::string> families, targets;
  std::optional<std::string> passes;
  std::optional<uint64_t> seed;
  Allowances allowances;
};

struct FuzzOptions {
  PlanOptions plan;
  std::optional<double> seconds;
  std::optional<uint64_t> cases;
  std::optional<unsigned> jobs;
  std::vector<std::string> known;
  bool noKnown = false;
  std::string workdir = "misfold-out";
  bool json = false;
};

struct GenOptions {
  PlanOptions plan;
  uint64_t index = 0;
};

struct EvalOptions {
  std::string file;
  Profile profile;
  bool json = false;
};

struct CheckOptions {
  std::vector<std::string> files, targets;
  std::optional<std::string> passes;
  Allowances allowances;
  bool json = false;
};

Exit runFuzz(const FuzzOptions &options);
Exit runGen(const GenOptions &options);
Exit runEval(const EvalOptions &options);
Exit runCheck(const CheckOptions &options);

} // namespace misfold

#endif // MISFOLD_TOOLS_COMMANDS_H
