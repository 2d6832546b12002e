//===- Isolated.cpp - Rewriting IR without risk to this process -----------===//

#include "core/Isolated.h"

#include "core/CaseFile.h"
#include "core/Worker.h"

namespace misfold {

OwningOpRef<ModuleOp> rewriteIsolated(Compiler &compiler, ModuleOp module,
                                      ArrayRef<Step> steps, double timeLimit) {
  Reply reply = runIsolated(timeLimit, [&]() -> json::Value {
    for (const Step &step : steps)
      if (compiler.apply(step, module))
        return nullptr;
    return printProgram(module);
  });
  const auto *value = std::get_if<json::Value>(&reply);
  if (!value || !value->getAsString())
    return nullptr;
  return llvm::expectedToOptional(
             CaseFile::fromText("rewritten", *value->getAsString())
                 .parse(compiler.context()))
      .value_or(nullptr);
}

} // namespace misfold
