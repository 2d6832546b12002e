//===- FindFiles.h - Finding a project's lit tests and opt tool -----------===//

#ifndef MISFOLD_CAMPAIGN_INIT_FINDFILES_H
#define MISFOLD_CAMPAIGN_INIT_FINDFILES_H

#include "support/LLVM.h"

namespace misfold {

/// The outermost folders that have a lit configuration and `.mlir` files, in
/// the sources of the project that is built in `build`. Those are the folder
/// that CMake has recorded there, or else the current folder.
Expected<std::vector<std::string>> findLitSuites(StringRef build);

/// The program in `build` whose name ends in "opt" and that most of the tests
/// under `suites` run.
Expected<std::string> findOptTool(StringRef build,
                                  ArrayRef<std::string> suites);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_INIT_FINDFILES_H
