//===- Commands.h - The subcommands ---------------------------------------===//
//
// Each has an options struct, which Main.cpp fills from the command line, and a
// function that returns the exit status.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_TOOLS_COMMANDS_H
#define MISFOLD_TOOLS_COMMANDS_H

#include "campaign/Plan.h"
#include "tools/Exit.h"

namespace misfold {

/// What to judge cases on.
struct TargetOptions {
  std::vector<std::string> names;
  std::optional<std::string> device, tuning;
};

/// Which cases to generate.
struct PlanOptions {
  std::vector<std::string> families;
  TargetOptions targets;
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
  std::string bundle;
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
  std::vector<std::string> files;
  TargetOptions targets;
  std::optional<std::string> passes;
  Allowances allowances;
  bool json = false;
};

struct DoctorOptions {
  bool json = false;
};

Exit runFuzz(const FuzzOptions &options);
Exit runGen(const GenOptions &options);
Exit runEval(const EvalOptions &options);
Exit runCheck(const CheckOptions &options);
Exit runDoctor(const DoctorOptions &options);

} // namespace misfold

#endif // MISFOLD_TOOLS_COMMANDS_H
