//===- Trace.cpp - The run-time values of a case's entry function ---------===//

#include "oracles/shrink/Trace.h"

#include "ir/case/Constants.h"
#include "oracles/evaluator/Boundary.h"

using namespace mlir;

namespace misfold {

/// Whether `datum` has too many elements to copy. A view with repeated elements
/// can be far larger than its buffer.
static bool isTooLarge(const Datum &datum) {
  const auto *array = std::get_if<1>(&datum);
  return array && numElements((*array)->sizes) > maxDenseElements;
}

Trace::Trace(const Case &testCase, Operation *end) {
  if (testCase.inputSets.size() != 1)
    return;
  Block &body = testCase.function().front();
  Data arguments =
      toArguments(machine, body.getArgumentTypes(), testCase.inputSets.front());

  if (end && end->getBlock() == &body) {
    machine.set(body.getArguments(), arguments);
    for (Operation &op : llvm::make_range(body.begin(), end->getIterator()))
      if (!machine.failed())
        machine.run(&op);
  } else {
    machine.run(*body.getParent(), arguments);
  }
  if (machine.failed())
    return;

  // Keep only the values of the function's own ops. The evaluator also holds
  // values of temporary ops that it has built and erased.
  llvm::DenseMap<Value, Datum> all = machine.activation().values;
  auto keep = [&](ValueRange range) {
    for (Value value : range)
      if (all.contains(value) && elementTypeOf(value.getType()) &&
          !isTooLarge(all.at(value)))
        values[value] = all.at(value);
  };
  testCase.function().walk([&](Block *block) {
    keep(block->getArguments());
    for (Operation &op : *block)
      keep(op.getResults());
  });
}

Tensor Trace::contents(Value value) {
  Tensor tensor = machine.toTensor(value.getType(), values.at(value));
  // Reading fails if, for example, the buffer has been freed. Use zeros then.
  if (machine.takeFailure()) {
    tensor.shape = sizes(value).value_or(Shape());
    tensor.elements = std::vector<Element>(numElements(tensor.shape));
  }
  for (Element &element : tensor.elements.edit())
    if (!element.isExact())
      element = Element::number(tensor.type, 0);
  return tensor;
}

std::optional<Shape> Trace::sizes(Value value) const {
  const auto *array =
      knows(value) ? std::get_if<1>(&values.at(value)) : nullptr;
  return array ? std::optional((*array)->sizes) : std::nullopt;
}

std::optional<int64_t> Trace::index(Value value) const {
  const auto *element =
      knows(value) ? std::get_if<Element>(&values.at(value)) : nullptr;
  if (!element || !element->isExact() || !value.getType().isIndex())
    return std::nullopt;
  return element->asSigned(ElementType::index());
}

} // namespace misfold
