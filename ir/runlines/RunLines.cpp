//===- RunLines.cpp - The passes in a lit test's RUN lines ----------------===//

#include "ir/runlines/RunLines.h"

#include "ir/runlines/DataFlow.h"

namespace misfold {

std::vector<RunLine> readRunLines(StringRef path, StringRef text,
                                  StringRef ownTool) {
  return lit::Follower(path, ownTool).followScript(lit::readScript(text));
}

} // namespace misfold
