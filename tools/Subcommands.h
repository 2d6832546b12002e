//===- Subcommands.h - The commands of misfold ----------------------------===//
//
// Each command has one file, which declares its flags, calls a function of
// campaign/, and prints the result with a function of report/.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_TOOLS_SUBCOMMANDS_H
#define MISFOLD_TOOLS_SUBCOMMANDS_H

#include "campaign/CommandStatus.h"
#include "tools/Flags.h"

namespace misfold {

struct Subcommand {
  CLI::App *app;
  /// Runs the command after parsing. It owns the values that the flags fill.
  std::function<CommandStatus()> run;
};

/// Each adds its command to `parent`.
Subcommand addInit(CLI::App &parent);
Subcommand addFuzz(CLI::App &parent);
Subcommand addGen(CLI::App &parent);
Subcommand addEval(CLI::App &parent);
Subcommand addCheck(CLI::App &parent);
Subcommand addReduce(CLI::App &parent);
Subcommand addFindings(CLI::App &parent);
Subcommand addBench(CLI::App &parent);
Subcommand addCompare(CLI::App &parent);
Subcommand addReport(CLI::App &parent);
Subcommand addMerge(CLI::App &parent);
Subcommand addNightly(CLI::App &parent);
Subcommand addGate(CLI::App &parent);
Subcommand addBisect(CLI::App &parent);
Subcommand addDoctor(CLI::App &parent);

inline void printJSON(const json::Value &value) {
  llvm::outs() << formatv("{0:2}\n", value);
}

/// The stream for text that people read: stdout, unless the JSON goes there.
inline raw_ostream &textStream(bool json) {
  return json ? llvm::errs() : llvm::outs();
}

} // namespace misfold

#endif // MISFOLD_TOOLS_SUBCOMMANDS_H
