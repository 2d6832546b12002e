//===- SparseTensor.cpp - Conversions and storage specifiers --------------===//
//
// An encoding says how a tensor is stored and not what it holds, so a sparse
// tensor is held like a dense one.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace misfold {

static void convertEncoding(Machine &m, sparse_tensor::ConvertOp op) {
  // The sparsifier takes x * 0 to be 0, which is false of a NaN.
  if (!isa<IntegerType>(op.getType().getElementType()))
    m.fail(Verdict::Unsupported, "only sparse integers are supported");
  if (getElementTypeOrSelf(op.getSource()) != op.getType().getElementType())
    m.fail(Verdict::Unsupported, "changing the element type is not supported");
  // Such a result becomes several buffers, which no output can be matched to.
  if (auto function = op->getParentOfType<FunctionOpInterface>();
      function && llvm::any_of(function.getResultTypes(), [](Type type) {
        return bool(sparse_tensor::getSparseTensorEncoding(type));
      }))
    m.fail(Verdict::Unsupported, "returning a sparse tensor is not supported");
  forwardOperand(m, op);
}

/// A specifier is held as an array with a row for each kind of size, and a
/// column for each level.
static void initSpecifier(Machine &m,
                          sparse_tensor::StorageSpecifierInitOp op) {
  if (op.getSource())
    return m.fail(Verdict::Unsupported, "sparse slices are not supported");
  Array sizes =
      m.allocate(ElementType::index(),
                 {sparse_tensor::getMaxEnumValForStorageSpecifierKind() + 1,
                  int64_t(op.getType().getEncoding().getLvlRank())});
  m.fill(sizes, Element::index(0));
  m.set(op.getResult(), std::move(sizes));
}

template <typename Op>
static Shape fieldOf(Op op) {
  sparse_tensor::StorageSpecifierKind kind = op.getSpecifierKind();
  auto encoding = op.getSpecifier().getType().getEncoding();
  uint64_t level = op.getLevel().value_or(0);
  // A singleton level keeps its coordinates in its parent's buffer, unless it
  // has the property `soa`.
  while (kind == sparse_tensor::StorageSpecifierKind::CrdMemSize && level > 0 &&
         encoding.isSingletonLvl(level) &&
         !encoding.getLvlType(level)
              .template isa<sparse_tensor::LevelPropNonDefault::SoA>())
    --level;
  return {int64_t(kind), int64_t(level)};
}

static void getSpecifier(Machine &m, sparse_tensor::GetStorageSpecifierOp op) {
  m.set(op.getResult(), m.load(m.array(op.getSpecifier()), fieldOf(op)));
}

static void setSpecifier(Machine &m, sparse_tensor::SetStorageSpecifierOp op) {
  Array sizes = m.copyOf(m.array(op.getSpecifier()));
  m.store(sizes, fieldOf(op), m.scalar(op.getValue()));
  m.set(op.getResult(), std::move(sizes));
}

void addSparseTensorOps(OpTable &table) {
  table.add(convertEncoding);
  table.add(initSpecifier);
  table.add(getSpecifier);
  table.add(setSpecifier);
}

} // namespace misfold
