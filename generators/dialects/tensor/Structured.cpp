//===- Structured.cpp - Helpers for named linalg ops and indexing maps ----===//

#include "generators/dialects/tensor/Structured.h"

#include "generators/engine/Expression.h"

using namespace mlir;

namespace misfold {

Value emitStructured(Program &p, StringRef name, ValueRange inputs, Value init,
                     ArrayRef<NamedAttribute> attributes) {
  std::string fullName = ("linalg." + name).str();
  OperationState state(p.builder.getUnknownLoc(), fullName, inputs,
                       init.getType(), attributes);
  state.addOperands(init);
  state.addAttribute("operandSegmentSizes", p.builder.getDenseI32ArrayAttr(
                                                {int32_t(inputs.size()), 1}));
  state.addRegion();
  Operation *op = p.builder.create(state);
  p.within(op->getRegion(0), llvm::map_to_vector(op->getOperands(), elementOf),
           [&](ValueRange) {
             ImplicitLocOpBuilder builder(op->getLoc(), p.builder);
             cast<linalg::LinalgDialect>(op->getDialect())
                 ->getRegionBuilder(fullName)(builder, op->getRegion(0).front(),
                                              attributes,
                                              [&] { return op->emitError(); });
           });
  return p.withSizes(op->getResult(0), p.sizes(init));
}

NamedAttribute indexingMaps(Program &p, size_t loopCount,
                            ArrayRef<Shape> loops) {
  auto maps = llvm::map_to_vector(
      loops, [&](const Shape &used) { return loopMap(p, loopCount, used); });
  return {"indexing_maps", p.builder.getAffineMapArrayAttr(maps)};
}

Value mainNumericTensor(Program &p, const OperandNeeds &wanted) {
  Value tensor = mainTensor(p, wanted);
  return elementOf(tensor).isIndex()
             ? convert(p, tensor, p.builder.getI64Type())
             : tensor;
}

Value accumulator(Program &p, const Dims &dims, Type element) {
  return p.draw.chance(30) ? filled(p, dims, constant(p, element, 0.0))
                           : tensorOperand(p, dims, element);
}

Subscript drawSubscript(Program &p, const Dims &loops, int64_t loop) {
  AffineExpr i = p.builder.getAffineDimExpr(loop);
  int64_t last = loops[loop].size - 1, k = p.draw.range(2, 3);
  unsigned other = p.draw.below(loops.size());
  AffineExpr j = p.builder.getAffineDimExpr(other);
  int64_t width = loops[other].size;
  switch (p.draw.weighted({5, 3, 5, 1, 2, 1, 2, 2, 1})) {
  case 0: {
    int64_t stride = p.draw.pick({1, 2, 2, 3});
    int64_t offset = p.draw.pick({0, 0, 1}) + (stride == 1);
    return {i * stride + offset, last * stride + offset + 1};
  }
  case 1:
    k = p.draw.range(0, 2);
    return {p.builder.getAffineConstantExpr(k), k + 1};
  case 2:
    k = p.draw.pick({1, 1, 2});
    return {i * k + j, last * k + width};
  case 3:
    return {i * width + j, (last + 1) * width};
  case 4:
    return {i.floorDiv(k), last / k + 1};
  case 5:
    return {i.ceilDiv(k), llvm::divideCeilSigned(last, k) + 1};
  case 6:
    return {i % k, std::min(k, last + 1)};
  case 7:
    return {p.builder.getAffineConstantExpr(last) - i, last + 1};
  default:
    return {(i + j) % k, k};
  }
}

} // namespace misfold
