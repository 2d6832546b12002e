//===- Locals.cpp - Makes a function's local data visible -----------------===//

#include "campaign/check/Locals.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Functions.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static Value addArgument(func::FuncOp entry, Type type) {
  Builder builder(entry);
  (void)entry.insertArgument(entry.getNumArguments(), type,
                             builder.getDictionaryAttr(builder.getNamedAttr(
                                 "llvm.noalias", builder.getUnitAttr())),
                             entry.getLoc());
  return entry.getArguments().back();
}

/// Copies between two buffers of integers of different widths, over the sizes
/// of `narrow`.
static void buildCopy(ImplicitLocOpBuilder &b, Value from, Value to,
                      Value narrow) {
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      b, b.getLoc(), memref::getMixedSizes(b, b.getLoc(), narrow));
  SmallVector<Value> zeros(sizes.size(), arith::ConstantIndexOp::create(b, 0));
  SmallVector<Value> ones(sizes.size(), arith::ConstantIndexOp::create(b, 1));
  scf::buildLoopNest(b, b.getLoc(), zeros, sizes, ones,
                     [&](OpBuilder &, Location, ValueRange point) {
                       Value x = memref::LoadOp::create(b, from, point);
                       Type type = getElementTypeOrSelf(to);
                       x = to == narrow
                               ? Value(arith::TruncIOp::create(b, type, x))
                               : arith::ExtUIOp::create(b, type, x);
                       memref::StoreOp::create(b, x, to, point);
                     });
}

/// Makes the contents of the buffer of `allocation` an input and an output of
/// `entry`. The buffer is no longer freed.
static void expose(func::FuncOp entry, Operation *allocation) {
  Value buffer = allocation->getResult(0);
  for (Operation *user : llvm::make_early_inc_range(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
  auto type = cast<MemRefType>(buffer.getType());
  auto element = dyn_cast<IntegerType>(type.getElementType());
  if (!element || !element.isSignless() ||
      !llvm::is_contained({2U, 4U}, element.getWidth())) {
    buffer.replaceAllUsesWith(addArgument(entry, type));
    allocation->erase();
    return;
  }
  // A pass may pack such elements into bytes, which would change the type of an
  // argument. So the buffer stays, and is copied from and to a wider one.
  entry.getContext()->loadDialect<arith::ArithDialect, scf::SCFDialect>();
  ImplicitLocOpBuilder b(allocation->getLoc(), allocation->getNextNode());
  Value wide =
      addArgument(entry, MemRefType::get(type.getShape(), b.getI32Type()));
  buildCopy(b, wide, buffer, buffer);
  b.setInsertionPoint(&entry.front().back());
  buildCopy(b, buffer, wide, buffer);
}

std::optional<Case> withLocalsVisible(const Case &testCase) {
  Case visible = testCase.clone();
  visible.inputSets.clear();
  auto entry = dyn_cast<func::FuncOp>(*visible.function());
  if (!entry || !entry.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(entry.front().back()) ||
      !entry.symbolKnownUseEmpty(*visible.module))
    return std::nullopt;

  Operation *last = &entry.front().back();
  SmallVector<Operation *> allocations;
  for (Operation &op : entry.front().without_terminator()) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op) && !op.use_empty() &&
        elementTypeOf(op.getResult(0).getType()))
      allocations.push_back(&op);
    for (Value result : op.getResults())
      if (result.use_empty() && !isUncounted(&op) &&
          !isa<BaseMemRefType>(result.getType()) &&
          tensorTypeOf(result.getType()))
        last->insertOperands(last->getNumOperands(), result);
  }
  for (Operation *allocation : allocations)
    expose(entry, allocation);
  entry.setType(FunctionType::get(entry.getContext(), entry.getArgumentTypes(),
                                  last->getOperandTypes()));
  entry.removeResAttrsAttr();
  if (entry.getFunctionType() == testCase.function().getFunctionType())
    return std::nullopt;
  return visible;
}

bool hasNoOutputs(const Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  return entry.getNumResults() == 0 && !isKernel(entry) &&
         llvm::none_of(entry.getArgumentTypes(),
                       llvm::IsaPred<BaseMemRefType>) &&
         reachedFrom(entry).size() == 1;
}

} // namespace misfold
