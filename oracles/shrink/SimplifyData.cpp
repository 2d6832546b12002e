//===- SimplifyData.cpp - Make the data easy to read ----------------------===//

#include "ir/case/Constants.h"
#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

/// A tensor is split into at most this many runs of elements, and each run is
/// one opportunity.
static constexpr size_t maxRuns = 64;
/// Nobody reads past this many elements, so a later element counts as 1
/// whatever its printed length.
static constexpr size_t maxRead = 1024;

/// The element at `position` of 1, 2, 3, ..., in which a misplaced element is
/// easy to spot.
static Element countingElement(const Tensor &tensor, size_t position) {
  return Element::number(tensor.type, double(position + 1));
}

int64_t dataComplexity(const Tensor &tensor) {
  int64_t complexity = 0;
  for (auto [i, element] : llvm::enumerate(tensor.elements.pattern()))
    if (element != countingElement(tensor, i))
      complexity += i < maxRead ? element.str(tensor.type).size() : 1;
  return complexity;
}

DenseElementsAttr denseValueOf(Operation *op) {
  if (auto global = dyn_cast<memref::GlobalOp>(op))
    return dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr());
  if (!op->hasTrait<OpTrait::ConstantLike>())
    return nullptr;
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (auto dense = dyn_cast<DenseElementsAttr>(attribute.getValue()))
      return dense;
  return nullptr;
}

void setDenseValue(Operation *op, DenseElementsAttr value) {
  DenseElementsAttr old = denseValueOf(op);
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (attribute.getValue() == old)
      op->setAttr(attribute.getName(), value);
}

std::optional<Tensor> dataOf(Operation *op) {
  DenseElementsAttr dense = denseValueOf(op);
  return dense && !dense.isSplat() ? toTensor(dense) : std::nullopt;
}

/// Overwrites the chosen runs of `data` with 1, 2, 3, ... Returns whether any
/// run was chosen.
static bool simplify(Reduction &r, Tensor &data) {
  if (data.isHuge())
    return false;
  size_t length = llvm::divideCeil(data.elements.size(), maxRuns);
  bool takes = false, took = false;
  for (auto [i, element] : llvm::enumerate(data.elements.edit())) {
    if (i % length == 0)
      took |= takes = r.take();
    if (takes)
      element = countingElement(data, i);
  }
  return took;
}

void simplifyData(Reduction &r) {
  for (Tensors &inputs : r.testCase.inputSets)
    for (Tensor &input : inputs)
      simplify(r, input);
  r.testCase.module->walk([&](Operation *op) {
    std::optional<Tensor> data = dataOf(op);
    if (!data || !simplify(r, *data) || !data->isExact())
      return;
    ShapedType type = denseValueOf(op).getType();
    setDenseValue(op, toAttribute(op->getContext(), *data)
                          .bitcast(type.getElementType())
                          .reshape(type));
  });
}

} // namespace misfold
