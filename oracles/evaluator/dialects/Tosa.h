//===- Tosa.h - What the tosa ops share -----------------------------------===//
//
// Their meaning is that of the TOSA specification. What it calls unpredictable,
// or an error, is undefined.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace misfold {

/// An operand, which must have an element.
Array tosaOperand(Machine &m, Value value);
/// One that must have `rank` too, which an unranked type does not promise.
Array tosaOperand(Machine &m, Value value, size_t rank);

/// The numbers of a `!tosa.shape`.
Shape tosaShape(Machine &m, Value shape);

/// The one element of a zero point, which only an i8 may have other than 0.
int64_t zeroPoint(Machine &m, Value value);

/// Sets `result`, which has `sizes`, to `element` of each point.
void define(Machine &m, Value result, const Shape &sizes,
            function_ref<Element(Indices)> element);

/// `value`, which must be a signed integer of `type`.
Element mustFit(Machine &m, ElementType type, __int128 value);
/// The nearest signed integer of `type` to `value`.
Element saturate(ElementType type, __int128 value);
/// `value` / 2^`shift`, with a tie rounded up.
__int128 roundingShift(__int128 value, unsigned shift);

/// Whether `a` > `b`, unless the bounds leave that open. Both must be known.
std::optional<bool> isGreater(ElementType type, const Element &a,
                              const Element &b);

/// Whether `op` has the `nan_mode` IGNORE.
bool ignoresNaN(Operation *op);

enum class Extreme : uint8_t { Least, Greatest };
/// One of `a` and `b`, under the `nan_mode` of `op`.
Element extreme(Machine &m, Operation *op, Extreme which, const Element &a,
                const Element &b);

void addTosaLayoutOps(OpTable &table);
void addTosaReductionOps(OpTable &table);
void addTosaScalingOps(OpTable &table);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
