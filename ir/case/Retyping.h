//===- Retyping.h - Changing a type throughout a case ---------------------===//

#ifndef MISFOLD_IR_CASE_RETYPING_H
#define MISFOLD_IR_CASE_RETYPING_H

#include "ir/case/Case.h"

namespace misfold {

/// All ops inside functions, each before the ops nested in it. The unprinted
/// bodies of named linalg ops are left out.
SmallVector<Operation *> writtenOps(ModuleOp module);
/// All block arguments and results in `module`.
SmallVector<Value> allValues(ModuleOp module);
/// Whether `type` is a scalar, vector or ranked tensor of signless elements
/// that the evaluator supports, with no encoding.
bool canBeConstant(Type type);

/// If `op` is a named linalg op, rebuilds its unprinted region and drops its
/// cached indexing maps, so that it matches what parsing its text would give.
/// Returns false if no region can be built for its types.
bool rebuildImplicitRegion(Operation *op);

using TypeChange = function_ref<Type(Type)>;
using DataChange = function_ref<Tensor(const Tensor &)>;

/// Applies the changes to every type, constant and input of `testCase`. Returns
/// false if a constant cannot be converted. The result may not verify.
bool changeTypes(Case &testCase, TypeChange changeType, DataChange changeData);

/// changeTypes() from one element type to another, both floats or both
/// integers. It also repairs the conversions and the bodies of named ops.
bool replaceElementType(Case &testCase, Type former, Type element);

} // namespace misfold

#endif // MISFOLD_IR_CASE_RETYPING_H
