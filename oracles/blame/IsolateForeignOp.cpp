//===- IsolateForeignOp.cpp - Which op a lowering gets wrong --------------===//

#include "oracles/blame/IsolateForeignOp.h"

#include "ir/case/OpMeanings.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/definitions/Definitions.h"

#include "llvm/ADT/MapVector.h"

namespace misfold {

static constexpr size_t maxOps = 16, maxSetsOfOp = 8;

std::string isolateForeignOp(const Setup &setup, const Case &program,
                             function_ref<bool(const Case &)> isWrong) {
  auto isSuspect = [&](Operation *op) {
    return isDefinedOp(op) ||
           (setup.compilers.isUsersOp(op) && !OpTable::get().lookup(op));
  };
  if (!hasOp(*program.module, isSuspect))
    return "";
  llvm::MapVector<Operation *, std::vector<Tensors>> inputSets;
  auto note = [&](const Machine &machine, Operation *op) {
    if (!isSuspect(op) ||
        (inputSets.size() == maxOps && !inputSets.contains(op)))
      return;
    Machine reader = machine.reader();
    Tensors inputs;
    for (Value input : inputsOf(op))
      inputs.push_back(reader.toTensor(input.getType(), machine.get(input)));
    if (!reader.failed() &&
        llvm::all_of(inputs, std::mem_fn(&Tensor::isExact)) &&
        inputSets[op].size() < maxSetsOfOp)
      inputSets[op].push_back(std::move(inputs));
  };
  for (const Tensors &inputs : program.inputSets)
    evaluateObserved(*program.module, program.entry, inputs, note);

  for (auto &[op, sets] : inputSets)
    if (isWrong({outline(op, /*keepsConstants=*/true),
                 outlinedName.str(),
                 sets,
                 {},
                 program.tuning}))
      return op->getName().getStringRef().str();
  return "";
}

} // namespace misfold
