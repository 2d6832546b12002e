//===- Arith.h - The parts of arith that other dialects reuse -------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_ARITH_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_ARITH_H

#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace misfold {

/// Sets `result` to the value of an integer, float or elements attribute.
void setConstant(Machine &m, Value result, mlir::Attribute value);

bool compareIntegers(const Scalars &x, mlir::arith::CmpIPredicate predicate);

/// Bitcasts a row of elements of type `from` to a row of type `to`, and returns
/// element `index` of the result. `row` gives the source elements; element 0
/// holds the lowest bits.
Element bitcastRow(const Machine &m, ElementType from, ElementType to,
                   int64_t index, function_ref<Element(int64_t)> row);

/// In concrete mode, gives those of `parts` that are uninitialised a fixed
/// pattern of bits, if another part is exact. Code that packs narrow elements
/// into a new buffer combines defined bits with uninitialised ones, and the
/// defined bits must survive.
void settleUninitialised(const Machine &m, ElementType type,
                         MutableArrayRef<Element> parts);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_ARITH_H
