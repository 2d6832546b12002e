//===- Types.cpp - Change an element type or a size everywhere ------------===//

#include "generators/mutate/Mutation.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

bool changeElementType(Mutation &m) {
  llvm::SetVector<Type> present;
  for (Value value : allValues(*m.testCase.module))
    if (Type type = getElementTypeOrSelf(value);
        canBeConstant(type) && type.isIntOrFloat() && !type.isInteger(1))
      present.insert(type);
  if (present.empty())
    return false;
  Type former = m.draw.pick(present);
  ElementType from = *elementTypeOf(former);
  ElementType to = from.isFloat()
                       ? m.draw.pick({ElementType::f64(), ElementType::f32(),
                                      ElementType::f16(), ElementType::bf16()})
                       : ElementType::integer(m.draw.pick({64, 32, 16, 8}));
  return to != from && replaceElementType(m.testCase, former,
                                          toType(former.getContext(), to));
}

/// Truncates or repeats the elements of `data`, which must not be empty, to
/// fill `shape`.
static Tensor resized(const Tensor &data, const Shape &shape) {
  Tensor value{data.type, shape};
  for (int64_t i = 0, count = numElements(shape); i < count; ++i)
    value.elements.push_back(data.elements[i % data.elements.size()]);
  return value;
}

/// Changes every dimension of one size to another size. This assumes that equal
/// sizes are related and that no size is computed from another; where that is
/// wrong, the verifier rejects the mutant.
bool changeSize(Mutation &m) {
  llvm::SetVector<int64_t> present;
  for (Value value : allValues(*m.testCase.module))
    if (auto type = dyn_cast<ShapedType>(value.getType());
        type && type.hasRank())
      for (int64_t size : type.getShape())
        if (size > 1)
          present.insert(size);
  if (present.empty())
    return false;
  int64_t from = m.draw.pick(present);
  int64_t to = m.draw.pick<int64_t>(
      {1, 1, from - 1, from + 1, m.draw.pick(present), 2 * from});
  auto changeShape = [&](ArrayRef<int64_t> sizes) {
    Shape shape = sizes.vec();
    std::ranges::replace(shape, from, to);
    return shape;
  };

  auto changeType = [&](Type type) -> Type {
    auto shaped = dyn_cast<ShapedType>(type);
    if (!shaped || !shaped.hasRank())
      return type;
    return shaped.clone(changeShape(shaped.getShape()));
  };
  bool isTooLarge = false;
  auto changeData = [&](const Tensor &data) {
    Shape shape = changeShape(data.shape);
    isTooLarge |= numElements(shape) > maxMutantSteps;
    return isTooLarge ? data : resized(data, shape);
  };
  if (to == from || !changeTypes(m.testCase, changeType, changeData) ||
      isTooLarge)
    return false;

  for (Operation *op : writtenOps(*m.testCase.module)) {
    for (StringRef name :
         {"static_sizes", "static_output_shape", "static_inner_tiles"})
      if (auto list = op->getAttrOfType<DenseI64ArrayAttr>(name))
        op->setAttr(name, m.builder.getDenseI64ArrayAttr(changeShape(list)));
    if (auto view = dyn_cast<memref::SubViewOp>(op))
      view.getResult().setType(
          cast<MemRefType>(inferViewType(op, view.getType().getShape())));
    // The cached indexing maps of a convolution may hold the old sizes.
    op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  }
  return true;
}

} // namespace misfold
