//===- Installation.h - Where misfold's own files are ---------------------===//

#ifndef MISFOLD_CORE_INSTALLATION_H
#define MISFOLD_CORE_INSTALLATION_H

#include "core/LLVM.h"

namespace misfold {

/// The folders that are shipped with misfold.
enum class Shipped : uint8_t { Corpus, Drivers, Regressions };

/// The folder as it is installed beside this program, or else in the source
/// tree that it was built from.
std::string pathOf(Shipped folder);

/// Where the optional tools of `name`, such as "cuda" or "iree", are put.
std::string toolchainFolder(StringRef name);
/// The command that puts them there.
std::string toolchainCommand(StringRef name);

} // namespace misfold

#endif // MISFOLD_CORE_INSTALLATION_H
