//===- LlvmConstant.cpp - The constants of the llvm dialect ---------------===//
//
// Tests of other dialects use these beside their own ops. Any other op of the
// llvm dialect makes a program unsupported.
//
//===----------------------------------------------------------------------===//

#include "ir/case/Constants.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Arith.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace misfold {

/// A float attribute may give the bits of an integer of the same width, and an
/// index attribute the value of an i64.
static void constant(Machine &m, LLVM::ConstantOp op) {
  std::optional<Tensor> value = toTensor(op.getValue());
  ElementType type = m.elementType(op.getType());
  if (!value || !op.getType().isIntOrFloat() || !value->shape.empty() ||
      value->type.width != type.width ||
      (type.isFloat() && value->type != type))
    return m.fail(Verdict::Unsupported,
                  "only supported for a scalar of the attribute's width");
  m.set(op.getResult(), bitcastRow(m, value->type, type, 0, [&](int64_t) {
          return value->elements.front();
        }));
}

void addLlvmConstantOps(OpTable &table) { table.add(constant); }

} // namespace misfold
