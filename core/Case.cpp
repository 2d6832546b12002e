//===- Case.cpp - A program, its inputs and its recipe --------------------===//

#include "core/Case.h"

#include "core/Constants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

FunctionOpInterface Case::function() const {
  return module.get().lookupSymbol<FunctionOpInterface>(entry);
}

Case Case::withMain(unsigned inputSet) const {
  Case copy{module.get().clone(), "main", {Tensors()}, recipe, tuning};
  if (entry == copy.entry)
    return copy;

  auto builder = OpBuilder::atBlockEnd(copy.module->getBody());
  Location loc = builder.getUnknownLoc();
  FunctionOpInterface callee = function();
  auto main = func::FuncOp::create(
      builder, loc, copy.entry,
      builder.getFunctionType({}, callee.getResultTypes()));
  builder.setInsertionPointToEnd(main.addEntryBlock());
  SmallVector<Value> arguments;
  for (auto [type, value] :
       llvm::zip_equal(callee.getArgumentTypes(), inputSets[inputSet]))
    arguments.push_back(buildConstant(builder, type, value));
  auto call = func::CallOp::create(builder, loc, entry, callee.getResultTypes(),
                                   arguments);
  func::ReturnOp::create(builder, loc, call.getResults());
  return copy;
}

bool isFree(Operation *op) {
  return isa<ModuleOp, FunctionOpInterface, tensor::EmptyOp>(op) ||
         op->hasTrait<OpTrait::ConstantLike>() ||
         op->hasTrait<OpTrait::IsTerminator>();
}

int countOps(ModuleOp module) {
  int count = 0;
  module.walk([&](Operation *op) { count += !isFree(op); });
  return count;
}

std::string printProgram(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  auto flags = OpPrintingFlags().useLocalScope();
  flags.printLargeElementsAttrWithHex(-1);
  llvm::interleave(
      module.getOps(), os,
      [&](Operation &op) {
        op.print(os, flags);
        os << "\n";
      },
      "\n");
  return text;
}

} // namespace misfold
