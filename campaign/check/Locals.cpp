//===- Locals.cpp - Makes a function's local data visible -----------------===//

#include "campaign/check/Locals.h"
#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Functions.h"

#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static Value addArgument(func::FuncOp entry, Type type) {
  Builder builder(entry);
  (void)entry.insertArgument(
      entry.getNumArguments(), type,
      isa<MemRefType>(type) ? builder.getDictionaryAttr(builder.getNamedAttr(
                                  "llvm.noalias", builder.getUnitAttr()))
                            : DictionaryAttr(),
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

/// Makes the contents of the result of `allocation` an input of `entry`, and
/// for a buffer an output too. The buffer is no longer freed.
static void expose(func::FuncOp entry, Operation *allocation) {
  Value buffer = allocation->getResult(0);
  for (Operation *user : llvm::make_early_inc_range(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      user->erase();
  auto type = dyn_cast<MemRefType>(buffer.getType());
  Type element = getElementTypeOrSelf(buffer);
  if (!type || !entry.getBody().hasOneBlock() ||
      !(element.isSignlessInteger(2) || element.isSignlessInteger(4))) {
    buffer.replaceAllUsesWith(addArgument(entry, buffer.getType()));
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

/// Whether `op` makes a buffer or a tensor with no defined contents.
static bool isUninitialised(Operation &op) {
  auto tensor = dyn_cast<bufferization::AllocTensorOp>(op);
  return (isa<memref::AllocOp, memref::AllocaOp, tensor::EmptyOp>(op) ||
          (tensor && !tensor.getCopy())) &&
         !op.use_empty() && elementTypeOf(op.getResult(0).getType());
}

static void returnUnusedValues(func::FuncOp entry) {
  Operation *last = &entry.front().back();
  for (Operation &op : entry.front().without_terminator())
    for (Value result : op.getResults())
      if (result.use_empty() && !isUncounted(&op) &&
          !isa<tensor::EmptyOp>(op) && !isa<BaseMemRefType>(result.getType()) &&
          tensorTypeOf(result.getType()))
        last->insertOperands(last->getNumOperands(), result);
  entry.setType(FunctionType::get(entry.getContext(), entry.getArgumentTypes(),
                                  last->getOperandTypes()));
  entry.removeResAttrsAttr();
}

std::optional<Case> withLocalsVisible(const Case &testCase) {
  Case visible = testCase.clone();
  visible.inputSets.clear();
  auto entry = dyn_cast<func::FuncOp>(*visible.function());
  if (!entry || !entry.symbolKnownUseEmpty(*visible.module))
    return std::nullopt;
  if (entry.getBody().hasOneBlock() &&
      isa<func::ReturnOp>(entry.front().back()))
    returnUnusedValues(entry);
  for (Operation *op : llvm::filter_to_vector(
           llvm::make_pointer_range(entry.front()),
           [](Operation *each) { return isUninitialised(*each); }))
    expose(entry, op);
  if (entry.getFunctionType() == testCase.function().getFunctionType())
    return std::nullopt;
  return visible;
}

/// Whether `argument` is a memref that the function may write to.
static bool mayBeWritten(Value argument) {
  return isa<BaseMemRefType>(argument.getType()) &&
         !llvm::all_of(argument.getUsers(),
                       llvm::IsaPred<affine::AffineReadOpInterface,
                                     memref::DimOp, memref::LoadOp,
                                     vector::LoadOp, vector::TransferReadOp>);
}

bool hasNoOutputs(const Case &testCase) {
  FunctionOpInterface entry = testCase.function();
  return entry.getNumResults() == 0 && !isKernel(entry) &&
         llvm::none_of(entry.getArguments(), mayBeWritten) &&
         reachedFrom(entry).size() == 1;
}

} // namespace misfold
