//===- Axes.cpp - Tensors whose dimensions are named by letters -----------===//

#include "generators/workloads/attention/Axes.h"

using namespace mlir;

namespace misfold {

std::string Axes::present(StringRef axes) const {
  std::string kept = axes.str();
  std::erase_if(kept, [&](char axis) { return !has(axis); });
  return kept;
}

Dims Axes::dims(StringRef axes) const {
  Dims result;
  for (char axis : present(axes))
    result.push_back(sizes.at(axis));
  return result;
}

NamedTensor Axes::input(StringRef axes, Type element, const Filler &filler) {
  return {freshTensor(p, dims(axes), element, filler), present(axes)};
}

NamedTensor Axes::empty(StringRef axes, Type element) {
  return {emptyTensor(p, dims(axes), element), present(axes)};
}

NamedTensor Axes::constant(StringRef axes, Type element, double value) {
  return {filled(p, dims(axes), misfold::constant(p, element, value)),
          present(axes)};
}

NamedTensor Axes::compute(ArrayRef<NamedTensor> inputs,
                          const NamedTensor &output,
                          function_ref<Value(ValueRange)> body) {
  loops = output.axes;
  for (const NamedTensor &input : inputs)
    for (char axis : input.axes)
      if (!llvm::is_contained(loops, axis))
        loops += axis;
  auto access = [&](const NamedTensor &tensor) {
    Shape used;
    for (char axis : tensor.axes)
      used.push_back(loops.find(axis));
    return Access{tensor.value, loopMap(p, loops.size(), used)};
  };
  return {generic(p, llvm::map_to_vector(inputs, access), access(output),
                  [&](ValueRange elements) {
                    return SmallVector<Value>{body(elements)};
                  })[0],
          output.axes};
}

Value Axes::position(char axis) {
  return p.emit<linalg::IndexOp>(loops.find(axis));
}

} // namespace misfold
