//===- ProgramGlobal.cpp - Loads and stores of ml_program -----------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Operands.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

/// Adds a global, and a few stores to it, some under a condition. Offers the
/// loads between them.
void rules::programGlobal(Program &p) {
  p.builder.getContext()->loadDialect<ml_program::MLProgramDialect>();
  Dims dims = drawDims(p, 1, 2);
  for (Dim &dim : dims)
    dim.isDynamic = false;
  Type element = drawElementType(p);
  RankedTensorType type = tensorType(dims, element);
  Tensor initial = makeTensor(*elementTypeOf(element), sizesOf(dims), anyData,
                              Flavour::Small, p.draw.seed());

  auto module = p.builder.getBlock()->getParent()->getParentOfType<ModuleOp>();
  if (!module)
    return;
  auto name = FlatSymbolRefAttr::get(p.builder.getStringAttr(
      "state" + Twine(module.getBody()->getOperations().size())));
  auto atStart = OpBuilder::atBlockBegin(module.getBody());
  ml_program::GlobalOp::create(
      atStart, module.getLoc(), name.getValue(), type, /*is_mutable=*/true,
      toAttribute(element, initial), p.builder.getStringAttr("private"));

  auto load = [&] {
    p.offer(p.emitTensor<ml_program::GlobalLoadOp>(sizesOf(dims), type, name));
  };
  for (int64_t count = p.draw.range(1, 3); count > 0; --count) {
    if (p.draw.chance(40))
      load();
    Value value = castTo(p, tensorOperand(p, dims, element), dims);
    if (!p.draw.chance(30)) {
      p.emit<ml_program::GlobalStoreOp>(name, value);
      continue;
    }
    auto branch = p.emit<scf::IfOp>(scalarOperand(p, p.builder.getI1Type()),
                                    /*withElseRegion=*/false);
    p.within(branch.getThenRegion(), {}, [&](ValueRange) {
      p.emit<ml_program::GlobalStoreOp>(name, value);
      p.emit<scf::YieldOp>();
    });
  }
  load();
}

} // namespace misfold
