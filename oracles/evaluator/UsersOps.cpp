//===- UsersOps.cpp - Running an op by the meaning a user gave it ---------===//

#include "ir/case/OpMeanings.h"
#include "oracles/evaluator/Machine.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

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
       llvm::zip_equal(arguments, inputs, function.getArgumentTypes())) {
    // A value of the user's own type is held as its producer's meaning has
    // returned it, and two definitions may disagree.
    if (std::holds_alternative<Element>(datum) == isa<ShapedType>(type))
      return fail(Verdict::Unsupported,
                  formatv("its meaning takes a {0} as a {1}, but the op that "
                          "made the value holds it in another way",
                          input.getType(), type));
    copyIfBufferized(datum, input.getType(), type);
  }

  // Observers are to see only the ops of the program.
  llvm::SaveAndRestore noOps(opObserver, OpObserver());
  llvm::SaveAndRestore noScalars(observer, ScalarObserver());
  Data results = call(function, arguments);
  if (failed()) {
    firstFailure->op = op->getName().getStringRef();
    firstFailure->reason.insert(0, firstFailure->op + ": ");
    return;
  }
  for (auto [datum, own, type] : llvm::zip_equal(results, op->getResultTypes(),
                                                 function.getResultTypes()))
    copyIfBufferized(datum, own, type);
  set(op->getResults(), results);
}

} // namespace misfold
