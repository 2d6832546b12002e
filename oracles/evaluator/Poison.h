//===- Poison.h - Arrays that are poison as a whole -----------------------===//
//
// A poison memref has no address, and a poison tensor of dynamic shape has no
// sizes. Either can be passed on, and no more.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_POISON_H
#define MISFOLD_ORACLES_EVALUATOR_POISON_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// It is marked by an offset that is no number.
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
