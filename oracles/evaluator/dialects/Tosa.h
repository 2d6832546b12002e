//===- Tosa.h - Helpers shared by the tosa ops ----------------------------===//
//
// The ops follow version 1.0.2 of the TOSA specification. Whatever it calls
// unpredictable or an error is reported as undefined behaviour. docs/tosa.md
// lists the error bounds of the float ops.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
#define MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/dialects/TosaPrecision.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace misfold {

/// The array of the operand `value`. TOSA forbids empty tensors, so one is
/// undefined behaviour.
Array tosaOperand(Machine &m, Value value);
/// The same, and also checks the rank, which the verifier cannot do for an
/// unranked type.
Array tosaOperand(Machine &m, Value value, size_t rank);

/// The values of a `!tosa.shape`.
Shape tosaShape(Machine &m, Value shape);

/// Reads a zero-point operand. TOSA allows a non-zero one only for i8.
int64_t zeroPoint(Machine &m, Value value);

/// Sets `result` to an array of `sizes`, by calling `element` for each point.
void defineResult(Machine &m, Value result, const Shape &sizes,
                  function_ref<Element(Indices)> element);

/// `value` as a signed integer of `type`. Overflow is undefined behaviour.
Element mustFit(Machine &m, ElementType type, __int128 value);
/// `value` clamped to the signed range of `type`.
Element saturate(ElementType type, __int128 value);
/// `value` / 2^`shift`, with a tie rounded up.
__int128 roundingShift(__int128 value, unsigned shift);

/// Implements an elementwise op: applies `function` to the first `count`
/// operands of `op`. Dimensions of size 1 are broadcast, and subnormal elements
/// may be read as zero.
void broadcast(Machine &m, Operation *op, unsigned count,
               const ScalarFunction &function);

/// Whether `op` has the `nan_mode` IGNORE.
bool ignoresNaN(Operation *op);

enum class Extreme : uint8_t { Least, Greatest };
/// The least or the greatest of `x.in`, under the `nan_mode` of the op.
Element extreme(const Scalars &x, Extreme which);

void addTosaControlFlowOps(OpTable &table);
void addTosaFunctionOps(OpTable &table);
void addTosaLayoutOps(OpTable &table);
void addTosaReductionOps(OpTable &table);
void addTosaScalingOps(OpTable &table);
void addTosaShapeOps(OpTable &table);
void addTosaWindowOps(OpTable &table);

} // namespace misfold

#endif // MISFOLD_ORACLES_EVALUATOR_DIALECTS_TOSA_H
