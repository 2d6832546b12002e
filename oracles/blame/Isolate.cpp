//===- Isolate.cpp - Which op the code generator gets wrong ---------------===//

#include "oracles/blame/Isolate.h"
#include "core/Constants.h"
#include "oracles/evaluator/Evaluator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static constexpr size_t maxSamples = 1024;

static SmallVector<Type> elementTypes(TypeRange types) {
  return llvm::map_to_vector(
      types, [](Type type) { return getElementTypeOrSelf(type); });
}

static bool isAlike(Operation *a, Operation *b) {
  return a == b || (a->getName() == b->getName() &&
                    a->getAttrDictionary() == b->getAttrDictionary() &&
                    elementTypes(a->getOperandTypes()) ==
                        elementTypes(b->getOperandTypes()) &&
                    elementTypes(a->getResultTypes()) ==
                        elementTypes(b->getResultTypes()));
}

std::vector<OpSamples> sampleOps(const Case &program) {
  std::vector<OpSamples> sorts;
  auto note = [&](Operation *op, ArrayRef<Element> operands) {
    // The evaluator makes some ops of its own, which do not last.
    if (!llvm::all_of(operands, std::mem_fn(&Element::isExact)) ||
        !op->getParentOfType<ModuleOp>())
      return;
    auto sort = llvm::find_if(
        sorts, [&](const OpSamples &other) { return isAlike(other.op, op); });
    auto &samples =
        (sort == sorts.end() ? sorts.emplace_back(op) : *sort).samples;
    if (samples.size() < maxSamples && !llvm::is_contained(samples, operands))
      samples.emplace_back(operands);
  };
  for (const Tensors &inputs : program.inputSets)
    evaluateConcrete(*program.module, program.entry, inputs, note);
  return sorts;
}

Case OpSamples::alone(const Case &program) const {
  OpBuilder builder(op->getContext());
  Location loc = builder.getUnknownLoc();
  Case result{ModuleOp::create(loc),
              "kernel",
              {Tensors()},
              program.recipe,
              program.tuning};
  int64_t count = std::ssize(samples);
  for (auto [i, type] : llvm::enumerate(op->getOperandTypes())) {
    Tensor column{*elementTypeOf(type), {count}};
    for (ArrayRef<Element> sample : samples)
      column.elements.push_back(sample[i]);
    result.inputSets.front().push_back(std::move(column));
  }

  auto tensorsOf = [&](TypeRange types) {
    return llvm::map_to_vector(elementTypes(types), [&](Type element) -> Type {
      return RankedTensorType::get({count}, element);
    });
  };
  builder.setInsertionPointToEnd(result.module->getBody());
  auto function = func::FuncOp::create(
      builder, loc, result.entry,
      builder.getFunctionType(tensorsOf(op->getOperandTypes()),
                              tensorsOf(op->getResultTypes())));
  builder.setInsertionPointToEnd(function.addEntryBlock());
  Operation *copy = builder.create(
      loc, op->getName().getIdentifier(), function.getArguments(),
      function.getResultTypes(), op->getAttrDictionary().getValue());
  func::ReturnOp::create(builder, loc, copy->getResults());
  return result;
}

std::string isolateWrongOp(const Setup &setup, const Case &program) {
  for (const OpSamples &sort : sampleOps(program)) {
    Case alone = sort.alone(program);
    alone.recipe.clear();
    if (judge(setup, alone).verdict == Verdict::WrongResult)
      return formatv("{0} : {1}", sort.op->getName(),
                     getElementTypeOrSelf(sort.op->getResult(0)));
  }
  return "";
}

} // namespace misfold
