//===- DropSteps.cpp - Drop recipe steps and their options ----------------===//

#include "oracles/shrink/Reduction.h"

namespace misfold {

void dropSteps(Reduction &r) {
  for (Recipe *steps : {&r.testCase.recipe, &r.testCase.tuning}) {
    Recipe kept;
    for (const Step &step : *steps)
      if (!r.take())
        kept.push_back(step);
    *steps = std::move(kept);
  }
}

SmallVector<StringRef> splitOptions(StringRef options) {
  SmallVector<StringRef> each;
  size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (auto [i, c] : llvm::enumerate(options)) {
    if (quote) {
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ' ' && depth == 0) {
      each.push_back(options.slice(start, i));
      start = i + 1;
    } else {
      depth += int(c == '{') - int(c == '}');
    }
  }
  each.push_back(options.substr(start));
  llvm::erase(each, "");
  return each;
}

void dropOptions(Reduction &r) {
  for (Step &step : r.testCase.recipe) {
    if (step.isOpen())
      continue;
    SmallVector<StringRef> kept;
    for (StringRef option : splitOptions(step.options))
      if (!r.take())
        kept.push_back(option);
    step.options = llvm::join(kept, " ");
  }
}

} // namespace misfold
