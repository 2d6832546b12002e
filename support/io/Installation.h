//===- Installation.h - Where misfold's own files are ---------------------===//

#ifndef MISFOLD_SUPPORT_IO_INSTALLATION_H
#define MISFOLD_SUPPORT_IO_INSTALLATION_H

#include "support/LLVM.h"

namespace misfold {

/// Where the file or folder `relative`, such as "regressions", is installed
/// beside this program; or in a build tree, where it is in the sources.
std::string shippedPath(StringRef relative);

/// Where the optional tools of `name`, such as "cuda" or "iree", are put.
std::string toolchainFolder(StringRef name);
/// The command that puts them there.
std::string toolchainCommand(StringRef name);

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_INSTALLATION_H
