//===- Isolated.cpp - Running passes in a child process -------------------===//

#include "compiler/isolation/Isolated.h"

#include "compiler/isolation/Worker.h"
#include "ir/case/CaseFile.h"

namespace misfold {

OwningOpRef<ModuleOp> rewriteIsolated(CompilerSet &compilers, ModuleOp module,
                                      ArrayRef<Step> steps, double timeLimit) {
  Reply reply = runIsolated(timeLimit, [&]() -> json::Value {
    // Leaked on purpose: destroying invalid IR may touch freed values.
    ModuleOp copy = compilers.load(module).release();
    for (const Step &step : steps)
      if (compilers.run(step, copy))
        return nullptr;
    return printProgram(copy);
  });
  const auto *value = std::get_if<json::Value>(&reply);
  if (!value || !value->getAsString())
    return nullptr;
  return llvm::expectedToOptional(
             CaseFile::fromText("rewritten", *value->getAsString())
                 .parse(compilers.context()))
      .value_or(nullptr);
}

/// Encodes `step` for the parent. The precondition is sent as a function
/// address, which is the same in a forked child as in its parent.
static json::Value toJSON(const Step &step) {
  using Bytes = std::array<uint8_t, sizeof(Profile)>;
  return json::Array{step.name,
                     step.options,
                     step.script,
                     step.anchors,
                     std::bit_cast<uint64_t>(step.precondition),
                     llvm::toHex(std::bit_cast<Bytes>(step.rounding))};
}

static Step stepFrom(const json::Array &fields) {
  Step step{decode<std::string>(fields[0]), decode<std::string>(fields[1]),
            decode<std::string>(fields[2]),
            decode<std::vector<std::string>>(fields[3]),
            std::bit_cast<Step::Precondition>(decode<uint64_t>(fields[4]))};
  std::string rounding = llvm::fromHex(*fields[5].getAsString());
  std::memcpy(&step.rounding, rounding.data(), sizeof(Profile));
  return step;
}

Recipe settleIsolated(CompilerSet &compilers, const Case &testCase,
                      double timeLimit) {
  if (llvm::none_of(testCase.recipe, std::mem_fn(&Step::isOpen)))
    return testCase.recipe;
  // On each request the child runs the previous step, and then settles and
  // returns the next one. So if a step crashes, the parent has already received
  // it.
  Recipe settled;
  ModuleOp module;
  Worker worker([&](const json::Value &) -> json::Value {
    if (settled.empty())
      module = compilers.load(*testCase.module).release();
    else if (compilers.run(settled.back(), module))
      return nullptr;
    settled.push_back(testCase.recipe[settled.size()].settledOn(
        {module, testCase.entry, testCase.inputSets}));
    return toJSON(settled.back());
  });
  worker.crashContext().timeLimit = timeLimit;
  while (settled.size() < testCase.recipe.size()) {
    worker.send(nullptr);
    Reply reply = worker.receive();
    const auto *value = std::get_if<json::Value>(&reply);
    if (!value || !value->getAsArray())
      break;
    settled.push_back(stepFrom(*value->getAsArray()));
  }
  numberScripts(settled);
  return settled;
}

} // namespace misfold
