//===- Report.cpp - misfold report ----------------------------------------===//

#include "core/Terminal.h"
#include "dashboard/Dashboard.h"
#include "tools/Options.h"

#include "llvm/Support/FileSystem.h"

namespace misfold {

Exit runReport(const ReportOptions &options) {
  if (options.output.empty())
    return fail(Exit::BadInput, "--output: expected a folder");
  // A workdir with nothing in it yet gets a page that says how to begin.
  std::string path = storePath(options.workdir);
  if (!llvm::sys::fs::exists(path)) {
    if (options.workdir != defaultWorkdir &&
        !llvm::sys::fs::is_directory(options.workdir))
      return fail(Exit::BadInput, "there is no workdir " + options.workdir);
    llvm::errs() << "misfold: note: there is no " << printable(path)
                 << ", so the dashboard is empty\n";
    path = ":memory:";
  }
  auto store = Store::open(path);
  if (Error error =
          store ? writeDashboard(**store, options.output) : store.takeError())
    return fail(Exit::BadInput, std::move(error));
  llvm::outs() << printable(StringRef(options.output).rtrim('/'))
               << "/index.html\n";
  return Exit::Success;
}

} // namespace misfold
