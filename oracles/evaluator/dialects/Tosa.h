//===- Tosa.h - What the tosa ops share -----------------------------------===//
//
// Their meaning is that of the TOSA specification 1.0.2. What it calls
// unpredictable, or an error, is undefined. docs/tosa.md lists the bounds.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/TosaPrecision.h"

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

/// Applies `function` to the first `count` operands of `op`, each repeated
/// along its dimensions of size 1, and flushed().
void broadcast(Machine &m, Operation *op, unsigned count,
               const ScalarFunction &function);

/// Whether `op` has the `nan_mode` IGNORE.
bool ignoresNaN(Operation *op);

enum class Extreme : uint8_t { Least, Greatest };
/// The least or the greatest of `x.in`, under the `nan_mode` of the op.
Element extreme(const Scalars &x, Extreme which);

void addTosaFunctionOps(OpTable &table);
void addTosaLayoutOps(OpTable &table);
void addTosaReductionOps(OpTable &table);
void addTosaScalingOps(OpTable &table);
void addTosaWindowOps(OpTable &table);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
