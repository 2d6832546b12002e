//===- Poison.h - Arrays that are poison as a whole -----------------------===//
//
// Poison is normally tracked per element. But a poison memref has no address,
// and a poison tensor of dynamic shape has no sizes, so neither has elements.
// Such a value can be passed along, but any other use fails the evaluation.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_POISON_H
#define MISFOLD_ORACLES_EVALUATOR_POISON_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Makes a poison array of `type`. It is marked by an offset of kDynamic.
inline Array poisonArray(Machine &m, mlir::ShapedType type) {
  Shape sizes = type.hasRank() ? type.getShape().vec() : Shape();
  std::ranges::replace(sizes, mlir::ShapedType::kDynamic, 0);
  Array array = m.allocate(m.elementType(type), std::move(sizes));
  array.offset = mlir::ShapedType::kDynamic;
  return array;
}

inline bool isPoison(const Array &array) {
  return mlir::ShapedType::isDynamic(array.offset);
}

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_POISON_H
