//===- RunLines.cpp - The passes in a lit test's RUN lines ----------------===//

#include "core/RunLines.h"

#include "core/lit/DataFlow.h"

namespace misfold {

std::vector<RunLine> readRunLines(StringRef path, StringRef text,
                                  StringRef ownTool) {
  return lit::Follower(path, ownTool).followScript(lit::readScript(text));
}

} // namespace misfold
