//===- CallMeaning.cpp - Running an op by a function that stands for it ---===//

#include "ir/case/Constants.h"
#include "ir/case/OpMeanings.h"
#include "oracles/evaluator/Machine.h"
#include "oracles/evaluator/definitions/Definitions.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

void Machine::requireSameHolders(TypeRange own, TypeRange held) {
  for (auto [type, holder] : llvm::zip_equal(own, held)) {
    if (elementTypeOf(type))
      continue;
    Type first = holders.try_emplace(type, holder).first->second;
    if (elementTypeOf(first) != elementTypeOf(holder) ||
        mlir::failed(verifyCompatibleShape(first, holder)))
      fail(Verdict::Unsupported,
           formatv("its meaning holds a {0} as a {1}, but that of another op "
                   "holds it as a {2}",
                   type, holder, first));
  }
}

Data Machine::callFor(Operation *op, Operation *function,
                      ArrayRef<Datum> arguments) {
  // Observers are to see only the ops of the program.
  llvm::SaveAndRestore noOps(opObserver, OpObserver());
  llvm::SaveAndRestore noScalars(observer, ScalarObserver());
  Data results = call(function, arguments);
  // A recursive definition would otherwise repeat its name for each call.
  std::string name = op->getName().getStringRef().str();
  if (failed() && std::exchange(firstFailure->op, name) != name)
    firstFailure->reason.insert(0, name + ": ");
  return results;
}

void Machine::runDefinedOp(Operation *op) {
  std::shared_ptr<const Definition> &definition = definitions[op];
  if (!definition)
    definition = std::make_shared<const Definition>(define(op));
  if (const std::optional<Failure> &refusal = definition->failure)
    return fail(refusal->verdict, refusal->reason);
  set(op->getResults(),
      callFor(op, *definition->function, get(definition->inputs)));
}

void Machine::runUsersOp(Operation *op) {
  if (!chargeSteps(1))
    return;
  const OpMeaning &meaning = meaningOf(op);
  func::FuncOp function = meaning.function;
  if (!function)
    return fail(Verdict::Unsupported, meaning.obstacle,
                Cause::UnknownToEvaluator);
  // A lowering may have turned tensors into buffers. A tensor never changes, so
  // it must not share its elements with a buffer.
  auto copyIfBufferized = [&](Datum &datum, Type own, Type lowered) {
    if (isa<BaseMemRefType>(lowered) && !isa<BaseMemRefType>(own))
      if (const auto *array = std::get_if<1>(&datum))
        datum = std::make_shared<const Array>(copyOf(**array));
  };
  SmallVector<Value> inputs = inputsOf(op);
  Data arguments = get(inputs);
  for (auto [datum, input, type] :
       llvm::zip_equal(arguments, inputs, function.getArgumentTypes()))
    copyIfBufferized(datum, input.getType(), type);
  requireSameHolders(ValueRange(inputs).getTypes(),
                     function.getArgumentTypes());
  requireSameHolders(op->getResultTypes(), function.getResultTypes());
  if (failed())
    return;

  Data results = callFor(op, function, arguments);
  if (failed())
    return;
  for (auto [datum, own, type] : llvm::zip_equal(results, op->getResultTypes(),
                                                 function.getResultTypes()))
    copyIfBufferized(datum, own, type);
  set(op->getResults(), results);
}

} // namespace misfold
