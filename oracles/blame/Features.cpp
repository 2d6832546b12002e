//===- Features.cpp - Telling apart bugs that have the same signature -----===//
//
// Features are coarse on purpose. If they included details that shrinking
// leaves to chance, such as a size or the choice between `addi` and `muli`,
// every occurrence of a bug would look like a new variant.
//
//===----------------------------------------------------------------------===//

#include "oracles/blame/Features.h"

#include "ir/case/Case.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Interfaces/VectorInterfaces.h"

using namespace mlir;

namespace misfold {

static void noteMaps(linalg::LinalgOp op, Features &features) {
  for (AffineMap map : op.getIndexingMapsArray())
    if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
      features.insert("compound-map");
}

/// Notes which inputs of a contraction are transposed.
static void noteLayouts(linalg::LinalgOp op, Features &features) {
  if (op.getNumDpsInputs() != 2 || op.getNumReductionLoops() == 0)
    return;
  SmallVector<utils::IteratorType> loops = op.getIteratorTypesArray();
  for (auto [number, map] : llvm::enumerate(op.getIndexingMapsArray())) {
    if (number > 1 || !map.isProjectedPermutation() || map.getNumResults() < 2)
      continue;
    bool isInnermost = loops[map.getDimPosition(map.getNumResults() - 1)] ==
                       utils::IteratorType::reduction;
    features.insert(formatv("input{0}-{1}", number,
                            isInnermost ? "reduced-last" : "reduced-earlier"));
  }
}

static void noteTransfer(Operation *op, Features &features) {
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  if (!transfer)
    return;
  std::string kind = op->getName().stripDialect().str();
  if (transfer.getMask())
    features.insert("masked-" + kind);
  if (!transfer.getPermutationMap().isIdentity())
    features.insert("mapped-" + kind);
}

static void noteBounds(scf::ParallelOp loop, Features &features) {
  for (Value bound : loop.getLowerBound())
    if (getConstantIntValue(bound).value_or(0) < 0)
      features.insert("negative-bound");
}

static void noteDetails(Operation *root, Features &features) {
  root->walk([&](Operation *op) {
    if (isa<arith::ExtUIOp, arith::UIToFPOp, arith::FPToUIOp>(op) && op != root)
      features.insert("unsigned-cast");
  });
  // Unit attributes, such as `nofold` or `restrict`, switch behaviour on.
  for (NamedAttribute attribute : root->getAttrDictionary())
    if (isa<UnitAttr>(attribute.getValue()))
      features.insert(attribute.getName().str());
}

/// Whether `op` helps to identify a bug. Arithmetic, calls and casts do not,
/// since it is chance which of them survive shrinking.
static bool isDistinctive(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return !isUncounted(op) && dialect != "arith" && dialect != "math" &&
         !isa<func::CallOp, tensor::CastOp, tensor::DimOp>(op);
}

/// The op's name, or for a linalg op its broad class, because the same code
/// handles dozens of named ops. Where a buffer comes from is chance too.
static std::string classOf(Operation *op) {
  if (isa<memref::AllocaOp, memref::GlobalOp, memref::GetGlobalOp,
          memref::ViewOp>(op))
    return "memref.alloc";
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return op->getName().getStringRef().str();
  return isa<linalg::ConvolutionOpInterface>(op)   ? "convolution"
         : isa<linalg::ContractionOpInterface>(op) ? "contraction"
         : structured.getNumReductionLoops() > 0   ? "reduction"
                                                   : "elementwise";
}

Features featuresOfRewrite(ModuleOp before, ModuleOp after) {
  std::map<std::string, int> added;
  for (auto [module, sign] : {std::pair(before, -1), std::pair(after, 1)})
    module.walk([&](Operation *op) {
      if (isa<linalg::ConvolutionOpInterface, linalg::ContractionOpInterface>(
              op))
        added[classOf(op)] += sign;
    });
  Features features;
  for (const auto &[name, count] : added)
    if (count > 0)
      features.insert("makes-" + name);
  return features;
}

static void noteFormat(sparse_tensor::SparseTensorEncodingAttr encoding,
                       Features &features) {
  if (!encoding.isPermutation())
    features.insert("sparse-blocks");
  for (sparse_tensor::LevelType level : encoding.getLvlTypes())
    if (!isDenseLT(level) && !isCompressedLT(level))
      features.insert(toFormatString(level.getLvlFmt()));
}

/// Scalable vectors, sparse formats and each float of 8 bits or less have code
/// of their own.
static void noteRareTypes(Operation *op, Features &features) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type type : types) {
    if (auto vector = dyn_cast<VectorType>(type); vector && vector.isScalable())
      features.insert("scalable");
    if (auto encoding = sparse_tensor::getSparseTensorEncoding(type))
      noteFormat(encoding, features);
    if (auto real = dyn_cast<FloatType>(getElementTypeOrSelf(type));
        real && real.getWidth() <= 8)
      features.insert(formatv("{0}", Type(real)).str());
  }
}

Features featuresOf(ModuleOp module, const Culprit &culprit) {
  Features features;
  module.walk([&](Operation *op) {
    bool isRoot = op->getName().getStringRef() == culprit.op;
    if (!isRoot && !culprit.op.empty() && !culprit.pattern.empty())
      return;
    noteRareTypes(op, features);
    if (!culprit.op.empty() && culprit.pattern.empty())
      return;
    if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
      noteMaps(structured, features);
      // Tiling and other schedules work on loops, whatever their order.
      if (culprit.pass != "transform-interpreter")
        noteLayouts(structured, features);
    }
    if (isRoot)
      return noteDetails(op, features);
    if (isDistinctive(op))
      features.insert(classOf(op));
    if (auto loop = dyn_cast<scf::ParallelOp>(op))
      noteBounds(loop, features);
    // Bufferization copies a destination unless a write covers all of it, so
    // masks and permutation maps matter to this pass.
    if (culprit.pass == "one-shot-bufferize")
      noteTransfer(op, features);
  });
  return features;
}

} // namespace misfold
