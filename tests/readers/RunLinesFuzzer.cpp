//===- RunLinesFuzzer.cpp - Any bytes as the head of a lit test -----------===//

#include "ir/case/Recipe.h"
#include "ir/runlines/RunLines.h"
#include "support/process/Subprocess.h"

using namespace misfold;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text(reinterpret_cast<const char *>(data), size);
  for (const RunLine &run : readRunLines("a b/test.mlir", text)) {
    assert(run.line >= 1 && size_t(run.line) <= text.count('\n') + 1);
    assert(
        llvm::all_of(splitCommand(run.passes),
                     [](StringRef word) { return word.starts_with("--"); }) &&
        "each word of the passes is a flag");
    assert(run.obstacle.empty() || run.passes.empty());
    llvm::consumeError(parseRecipe(run.passes).takeError());
  }
  if (std::optional<std::string> pipeline = reproducerPipeline(text))
    llvm::consumeError(parseRecipe(*pipeline).takeError());
  return 0;
}
