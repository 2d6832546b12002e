//===- MemRef.cpp - The memref dialect ------------------------------------===//

#include "core/Constants.h"
#include "oracles/evaluator/Combiner.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace misfold {

template <typename Op>
static void alloc(Machine &m, Op op) {
  if (!op.getType().getLayout().isIdentity())
    return m.fail(Verdict::Unsupported, "not known with a layout");
  Array array = allocate(m, op.getType(), op.getDynamicSizes());
  if (std::is_same_v<Op, memref::AllocaOp>) {
    array.buffer->isOnHeap = false;
    m.stackBuffers.push_back(array.buffer);
  }
  m.set(op.getResult(), array);
}

static void dealloc(Machine &m, memref::DeallocOp op) {
  deallocate(m, m.array(op.getMemref()));
}

static void getGlobal(Machine &m, memref::GetGlobalOp op) {
  auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
      op, op.getNameAttr());
  if (!m.globals.contains(global)) {
    Array array = allocate(m, op.getType(), {});
    if (!m.failed() && !global.isUninitialized()) {
      std::optional<Tensor> value =
          global.isExternal() ? std::nullopt
                              : toTensor(global.getInitialValueAttr());
      if (!value)
        return m.fail(Verdict::Unsupported, "the global's value is not known");
      array.buffer->elements = std::move(value->elements);
    }
    array.buffer->birth = 0;
    array.buffer->isOnHeap = false;
    array.buffer->isConstant = global.getConstant();
    m.globals[global] = array;
  }
  m.set(op.getResult(), m.globals[global]);
}

static void store(Machine &m, memref::StoreOp op) {
  m.store(m.array(op.getMemref()), m.integers(op.getIndices()),
          m.scalar(op.getValue()));
}

/// Where threads take turns at an element, what each finds there depends on
/// their order. So does what they leave, unless their op is associative; and
/// the bound of a float sum would need all its terms.
static void atomicUpdate(Machine &m, memref::AtomicRMWOp op) {
  bool isOpen = m.profile() && !m.parallelScopes.empty();
  StringRef kind = arith::stringifyAtomicRMWKind(op.getKind());
  // `maxs` is `arith.maxsi`, and `maxu` is `arith.maxui`.
  std::string name = "arith." + kind.str() +
                     (kind.back() == 's' || kind.back() == 'u' ? "i" : "");
  Element operand = m.scalar(op.getValue());
  Element old = m.update(
      m.array(op.getMemref()), m.integers(op.getIndices()), kind,
      [&](const Element &x) {
        if (isOpen && (kind == "assign" || kind == "addf" || kind == "mulf"))
          return Element::unknown();
        return kind == "assign"
                   ? operand
                   : reduceInAnyOrder(m, name, op.getType(), {x, operand});
      });
  m.set(op.getResult(), isOpen ? Element::unknown() : old);
}

static void copy(Machine &m, memref::CopyOp op) {
  m.copy(m.array(op.getSource()), m.array(op.getTarget()));
}

/// Whether `array` has the layout of `type`, wherever that affects an address.
static bool hasLayout(const Array &array, MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (numElements(array.sizes) == 0 ||
      failed(type.getStridesAndOffset(strides, offset)))
    return true;
  if (type.getLayout().isIdentity())
    strides = llvm::to_vector(rowMajorStrides(array.sizes));
  for (auto [size, promised, stride] :
       llvm::zip(array.sizes, strides, array.strides))
    if (size > 1 && ShapedType::isStatic(promised) && promised != stride)
      return false;
  return ShapedType::isDynamic(offset) || offset == array.offset;
}

/// Compiled code trusts the layout in a view's type over its descriptor.
static void setView(Machine &m, Value result, const Array &view) {
  m.set(result, view);
  auto type = dyn_cast<MemRefType>(result.getType());
  if (type && !hasLayout(view, type))
    m.fail(Verdict::Undefined,
           formatv("a {0} has the strides {1} and the offset {2}", type,
                   formatIndices(view.strides), view.offset));
}

static void castMemRef(Machine &m, memref::CastOp op) {
  setView(m, op.getResult(), m.array(op.getSource()));
}

static void subview(Machine &m, memref::SubViewOp op) {
  Array view = slice(m, m.array(op.getSource()), op, op.getType());
  // Only the strides in the type say which of several 1s has been kept.
  SmallVector<int64_t> strides = op.getType().getStridesAndOffset().first;
  for (auto [size, stride, promised] :
       llvm::zip(view.sizes, view.strides, strides))
    if (size == 1 && ShapedType::isStatic(promised))
      stride = promised;
  setView(m, op.getResult(), view);
}

static void reinterpretCast(Machine &m, memref::ReinterpretCastOp op) {
  Array view = m.array(op.getSource());
  view.offset = m.integers(op.getStaticOffsets(), op.getOffsets()).front();
  view.sizes = m.integers(op.getStaticSizes(), op.getSizes());
  view.strides = m.integers(op.getStaticStrides(), op.getStrides());
  m.require(llvm::all_of(view.sizes, [](int64_t size) { return size >= 0; }),
            "a size is negative");
  setView(m, op.getResult(), view);
}

static void extractStridedMetadata(Machine &m,
                                   memref::ExtractStridedMetadataOp op) {
  const Array &source = m.array(op.getSource());
  m.set(op.getBaseBuffer(), Array{source.buffer, source.type});
  m.set(op.getOffset(), Element::index(source.offset));
  for (size_t d = 0; d < source.rank(); ++d) {
    m.set(op.getSizes()[d], Element::index(source.sizes[d]));
    m.set(op.getStrides()[d], Element::index(source.strides[d]));
  }
}

static void expandShape(Machine &m, memref::ExpandShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Array view = source;
  view.sizes = m.integers(op.getStaticOutputShape(), op.getOutputShape());
  if (!requireReshape(m, source.sizes, view.sizes, op.getReassociation()))
    return;
  view.strides.assign(view.rank(), 1);
  for (auto [d, group] : llvm::enumerate(op.getReassociationIndices())) {
    uint64_t stride = source.strides[d];
    for (int64_t part : llvm::reverse(group)) {
      view.strides[part] = stride;
      stride *= view.sizes[part];
    }
  }
  setView(m, op.getResult(), view);
}

static void collapseShape(Machine &m, memref::CollapseShapeOp op) {
  const Array &source = m.array(op.getSrc());
  Array view = source;
  view.sizes = collapseSizes(source.sizes, op.getReassociation());
  view.strides.clear();
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    // The innermost dimension that has a second element sets the stride.
    int64_t stride = source.strides[group.back()], inner = 1;
    for (int64_t part : llvm::reverse(group)) {
      if (source.sizes[part] <= 1)
        continue;
      if (inner == 1)
        stride = source.strides[part];
      m.require(source.strides[part] == __int128(stride) * inner ||
                    numElements(source.sizes) == 0,
                "the collapsed dimensions are not contiguous");
      inner *= source.sizes[part];
    }
    view.strides.push_back(stride);
  }
  if (requireReshape(m, view.sizes, source.sizes, op.getReassociation()))
    setView(m, op.getResult(), view);
}

void addMemRefOps(OpTable &table) {
  table.add("memref.dim", dimension);
  table.add("memref.rank", rank);
  table.add("memref.load", loadElement);
  table.add(alloc<memref::AllocOp>);
  table.add(alloc<memref::AllocaOp>);
  table.add(dealloc);
  table.add(getGlobal);
  table.add(store);
  table.add(atomicUpdate);
  table.add(copy);
  table.add(castMemRef);
  table.add(subview);
  table.add(reinterpretCast);
  table.add(extractStridedMetadata);
  table.add(expandShape);
  table.add(collapseShape);
}

} // namespace misfold
