//===- Foreign.h - Reading an op that no verifier has seen ----------------===//
//
// Shrinking can make an op of another project that its own verifier would
// reject. Such a program is undefined, so that no compiler is blamed for it.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_FOREIGN_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_FOREIGN_H

#include "oracles/evaluator/Machine.h"

namespace misfold {

/// Requires `op` to have from `least` to `most` operands, and `results`.
inline bool hasForm(Machine &m, Operation *op, unsigned least, unsigned most,
                    unsigned results = 1) {
  return m.require(op->getNumOperands() >= least &&
                       op->getNumOperands() <= most &&
                       op->getNumResults() == results,
                   "it has the wrong number of operands or results");
}

/// An attribute that `op` must have; null after a failure.
template <typename Attr>
Attr attributeOf(Machine &m, Operation *op, StringRef name) {
  auto attribute = op->getAttrOfType<Attr>(name);
  m.require(bool(attribute), "it lacks the attribute '" + name + "'");
  return attribute;
}

inline int64_t numberOf(Machine &m, Operation *op, StringRef name) {
  auto number = attributeOf<mlir::IntegerAttr>(m, op, name);
  return number ? number.getValue().getSExtValue() : 0;
}

/// Requires the region of `op` to be a block that takes `arguments` scalars and
/// gives `results`.
inline bool hasBody(Machine &m, Operation *op, unsigned arguments,
                    unsigned results) {
  mlir::Block *body = op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock()
                          ? &op->getRegion(0).front()
                          : nullptr;
  return m.require(body && !body->empty() &&
                       body->getNumArguments() == arguments &&
                       body->back().getNumOperands() == results &&
                       body->back().getNumResults() == 0,
                   "its region is malformed");
}

/// Sets the only result of `op`, which must have the elements of `array`.
inline void setResult(Machine &m, Operation *op, const Array &array) {
  Value result = op->getResult(0);
  if (m.require(m.elementType(result.getType()) == array.type,
                "its result has another element type"))
    m.set(result, array);
}

/// For an op that is its attribute `value`.
void foreignConstant(Machine &m, Operation *op);

/// `source` with its dimensions of size 1 repeated, and leading ones added, to
/// the given `sizes`.
Array broadcastTo(Machine &m, const Array &source, const Shape &sizes);

/// result[point] = source[point, but indices[point] along `axis`]. An index of
/// under 16 bits has no sign if `widensUnsigned`.
Array takeAlongAxis(Machine &m, const Array &source, const Array &indices,
                    size_t axis, bool widensUnsigned = false);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_FOREIGN_H
