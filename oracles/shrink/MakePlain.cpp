//===- MakePlain.cpp - Prefer signed casts, f32 and simple indexing maps --===//

#include "ir/case/Constants.h"
#include "ir/case/Retyping.h"
#include "oracles/shrink/Reduction.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace misfold {

/// The name of the signed form of an unsigned cast; otherwise empty.
static StringRef signedForm(Operation *op) {
  return llvm::StringSwitch<StringRef>(op->getName().getStringRef())
      .Case("arith.extui", "arith.extsi")
      .Case("arith.uitofp", "arith.sitofp")
      .Case("arith.fptoui", "arith.fptosi")
      .Default("");
}

static bool isCompound(AffineExpr expr) {
  return isa<AffineBinaryOpExpr>(expr);
}

static bool hasSmallFloats(Type type) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return real && real.getWidth() <= 8;
}

int64_t countIrregularities(Operation *op) {
  int64_t count = llvm::count_if(op->getOperandTypes(), hasSmallFloats) +
                  llvm::count_if(op->getResultTypes(), hasSmallFloats) +
                  !signedForm(op).empty();
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    for (AffineMap map : generic.getIndexingMapsArray())
      count += llvm::count_if(map.getResults(), isCompound);
  return count;
}

void makeSigned(Reduction &r) {
  for (Operation *op : r.ops()) {
    if (signedForm(op).empty() || !r.take())
      continue;
    OpBuilder builder(op);
    op->replaceAllUsesWith(
        builder.create(op->getLoc(), builder.getStringAttr(signedForm(op)),
                       op->getOperands(), op->getResultTypes()));
    op->erase();
  }
}

/// Replaces a float type of 8 bits or less with f32. Such a type is a feature
/// of a finding, so it must stay only if the failure needs it.
void widenSmallFloats(Reduction &r) {
  llvm::SetVector<Type> types;
  for (Value value : allValues(*r.testCase.module))
    if (hasSmallFloats(value.getType()) && elementTypeOf(value.getType()))
      types.insert(getElementTypeOrSelf(value));
  for (Type type : types)
    if (r.take())
      replaceElementType(r.testCase, type, Float32Type::get(type.getContext()));
}

/// Replaces a compound expression in the indexing map of a `linalg.generic`
/// input with 0, or with one of the loops that the expression uses.
void simplifyMaps(Reduction &r) {
  for (Operation *op : r.ops()) {
    auto generic = dyn_cast<linalg::GenericOp>(op);
    if (!generic)
      continue;
    Builder builder(op);
    SmallVector<AffineMap> maps = generic.getIndexingMapsArray();
    for (AffineMap &map :
         MutableArrayRef(maps).take_front(generic.getNumDpsInputs())) {
      SmallVector<AffineExpr> results(map.getResults());
      for (auto [was, result] : llvm::zip_equal(map.getResults(), results)) {
        if (!isCompound(was))
          continue;
        if (r.take())
          result = builder.getAffineConstantExpr(0);
        for (unsigned loop = 0; loop < map.getNumDims(); ++loop)
          if (was.isFunctionOfDim(loop) && r.take())
            result = builder.getAffineDimExpr(loop);
      }
      map = AffineMap::get(map.getNumDims(), map.getNumSymbols(), results,
                           op->getContext());
    }
    generic.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));
  }
}

} // namespace misfold
