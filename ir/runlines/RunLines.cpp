//===- RunLines.cpp - Extract pass pipelines from a lit test's RUN lines --===//

#include "ir/runlines/RunLines.h"

#include "ir/runlines/DataFlow.h"

namespace misfold {

std::vector<RunLine> readRunLines(StringRef path, StringRef text,
                                  StringRef ownTool) {
  return lit::ScriptSimulator(path, ownTool)
      .followScript(lit::readScript(text));
}

} // namespace misfold
