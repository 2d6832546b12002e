//===- Report.cpp - misfold report ----------------------------------------===//

#include "report/dashboard/Dashboard.h"
#include "support/io/Terminal.h"
#include "tools/Subcommands.h"

namespace misfold {

namespace {
struct ReportFlags {
  std::string workdir = defaultWorkdir, output;
};
} // namespace

static CommandStatus run(const ReportFlags &flags) {
  if (Error error = writeDashboard(flags.workdir, flags.output))
    return error;
  llvm::outs() << printable(StringRef(flags.output).rtrim('/'))
               << "/index.html\n";
  return Exit::Success;
}

Subcommand addReport(CLI::App &parent) {
  auto flags = std::make_shared<ReportFlags>();
  ReportFlags &options = *flags;
  CLI::App &app = *parent.add_subcommand(
      "report", "Write a workdir's dashboard, as files that open from disk");
  app.add_option("-o,--output", options.output, "The folder to write it to")
      ->type_name("DIR")
      ->required();
  addWorkdir(app, options.workdir);
  app.footer("Example: misfold report -o site");
  return {&app, [flags] { return run(*flags); }};
}

} // namespace misfold
