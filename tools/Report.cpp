//===- Report.cpp - misfold report ----------------------------------------===//

#include "campaign/store/Workdirs.h"
#include "report/dashboard/Dashboard.h"
#include "support/io/Terminal.h"
#include "tools/Options.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

Exit runReport(const ReportOptions &options) {
  if (options.output.empty())
    return fail(Exit::BadInput, "--output: expected a folder");
  Expected<std::string> workdir = resolveWorkdir(options.workdir);
  if (!workdir)
    return fail(Exit::BadInput, workdir.takeError());
  // A workdir with nothing in it yet gets a page that says how to begin.
  std::string path = storePath(*workdir);
  bool isEmpty = !hasStore(*workdir);
  if (isEmpty && *workdir != defaultWorkdir &&
      !llvm::sys::fs::is_directory(*workdir))
    return fail(Exit::BadInput, "there is no workdir " + *workdir);
  if (isEmpty)
    llvm::errs() << "misfold: note: there is no " << printable(path)
                 << ", so the dashboard is empty\n";
  auto store = isEmpty ? Store::open(":memory:") : Store::read(path);
  if (Error error =
          store ? writeDashboard(**store, options.output) : store.takeError())
    return fail(Exit::BadInput, std::move(error));
  llvm::outs() << printable(StringRef(options.output).rtrim('/'))
               << "/index.html\n";
  return Exit::Success;
}

} // namespace misfold
