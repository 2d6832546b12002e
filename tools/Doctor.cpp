//===- Doctor.cpp - misfold doctor ----------------------------------------===//

#include "report/DoctorOutput.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct DoctorFlags {
  bool isQuick = false, json = false;
};
} // namespace

static CommandStatus run(const DoctorFlags &flags) {
  raw_ostream &os = flags.json ? llvm::nulls() : llvm::outs();
  std::vector<Dependency> dependencies = findDependencies();
  for (const Dependency &dependency : dependencies)
    print(os, dependency);
  std::vector<TargetHealth> targets;
  if (!flags.isQuick) {
    os << "\n";
    if (Error error = testTargets([&](const TargetHealth &x) {
                        print(os, x);
                      }).moveInto(targets))
      return error;
  }
  if (flags.json)
    printJSON(describe(dependencies, targets));
  return doctorStatus(dependencies, targets);
}

Subcommand addDoctor(CLI::App &parent) {
  auto flags = std::make_shared<DoctorFlags>();
  DoctorFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "doctor", "List missing tools, and check that each target detects a "
                "planted miscompile");
  app.add_flag("--quick", options.isQuick, "Only look for the tools");
  addJSON(app, options.json);
  app.footer("Example: misfold doctor --json");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
