//===- Subcommands.h - The flags and the help of each command -------------===//

#ifndef MISFOLD_TOOLS_SUBCOMMANDS_H
#define MISFOLD_TOOLS_SUBCOMMANDS_H

#include "tools/Flags.h"

namespace misfold {

/// Each adds its command to `parent`, and has it parsed into `options`.
CLI::App *addFuzz(CLI::App &parent, FuzzOptions &options);
CLI::App *addGen(CLI::App &parent, GenOptions &options);
CLI::App *addEval(CLI::App &parent, EvalOptions &options);
CLI::App *addCheck(CLI::App &parent, CheckOptions &options);
CLI::App *addReduce(CLI::App &parent, ReduceOptions &options);
CLI::App *addFindings(CLI::App &parent, FindingsOptions &options,
                      Exit (*&action)(const FindingsOptions &));
CLI::App *addBench(CLI::App &parent, BenchOptions &options);
CLI::App *addCompare(CLI::App &parent, CompareOptions &options);
CLI::App *addReport(CLI::App &parent, ReportOptions &options);
CLI::App *addMerge(CLI::App &parent, MergeOptions &options);
CLI::App *addNightly(CLI::App &parent, NightlyOptions &options);
CLI::App *addDoctor(CLI::App &parent, DoctorOptions &options);

} // namespace misfold

#endif // MISFOLD_TOOLS_SUBCOMMANDS_H
