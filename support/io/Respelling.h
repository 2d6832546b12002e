//===- Respelling.h - Replacing every match of a regular expression -------===//

#ifndef MISFOLD_SUPPORT_IO_RESPELLING_H
#define MISFOLD_SUPPORT_IO_RESPELLING_H

#include "support/LLVM.h"

namespace misfold {

/// A regular expression, and the replacement for each of its matches.
struct Respelling {
  llvm::StringLiteral from, to;

  std::string apply(StringRef text) const;
};

} // namespace misfold

#endif // MISFOLD_SUPPORT_IO_RESPELLING_H
