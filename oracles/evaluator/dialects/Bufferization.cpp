//===- Bufferization.cpp - The bufferization dialect ----------------------===//
//
// The dialect leaves it unspecified whether these ops alias their operand or
// copy it. The evaluator always copies. In bounds mode, which is used for the
// original program, it also rejects writes that would reveal the difference, by
// marking the buffers as constant.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

namespace misfold {

static void allocTensor(Machine &m, bufferization::AllocTensorOp op) {
  if (op.getCopy())
    return m.set(op.getResult(), m.get(op.getCopy()));
  if (!op.getType().hasRank())
    return m.fail(Verdict::Unsupported, "not supported on unranked tensors");
  m.set(op.getResult(), allocate(m, op.getType(), op.getDynamicSizes()));
}

static void deallocTensor(Machine &, bufferization::DeallocTensorOp) {}

static void toTensor(Machine &m, bufferization::ToTensorOp op) {
  const Array &buffer = m.array(op.getBuffer());
  m.set(op.getResult(), m.copyOf(buffer));
  // With `writable`, bufferization may let any later op on the tensor write to
  // this buffer in place, so its contents can no longer be relied on.
  if (m.profile() && op.getWritable() && !buffer.buffer->isConstant)
    m.fill(buffer, Element::unknown());
}

/// Sets `result` to a new buffer with the elements of `source`.
static Buffer &setCopy(Machine &m, Value result, const Array &source) {
  Array copy = allocateSized(m, result.getType(), source.sizes);
  m.copy(source, copy);
  m.set(result, copy);
  return *copy.buffer;
}

static void toBuffer(Machine &m, bufferization::ToBufferOp op) {
  setCopy(m, op.getBuffer(), m.array(op.getTensor())).isConstant =
      op.getReadOnly() || m.profile();
}

static void clone(Machine &m, bufferization::CloneOp op) {
  const Array &source = m.array(op.getInput());
  Buffer &copy = setCopy(m, op.getOutput(), source);
  if (m.profile())
    copy.isConstant = source.buffer->isConstant = true;
}

static void materialize(Machine &m,
                        bufferization::MaterializeInDestinationOp op) {
  Array target = destination(m, op.getDest());
  m.copy(m.array(op.getSource()), target);
  for (Value result : op->getResults())
    m.set(result, target);
}

static bool isViewOf(const Array &view, const Buffer &buffer) {
  return view.buffer.get() == &buffer ||
         llvm::any_of(buffer.parts, [&](const auto &part) {
           return isViewOf(view, *part.second->buffer);
         });
}

static void dealloc(Machine &m, bufferization::DeallocOp op) {
  SmallVector<bool> isOwned(op.getRetained().size(), false);
  llvm::SmallPtrSet<Buffer *, 4> freed;
  for (auto [memref, condition] :
       llvm::zip(op.getMemrefs(), op.getConditions())) {
    if (!m.condition(condition))
      continue;
    const Array &array = m.array(memref);
    bool isRetained = false;
    for (auto [retained, owned] : llvm::zip(op.getRetained(), isOwned))
      if (isViewOf(m.array(retained), *array.buffer))
        isRetained = owned = true;
    if (!isRetained && freed.insert(array.buffer.get()).second)
      deallocate(m, array);
  }
  for (auto [result, owned] : llvm::zip(op.getResults(), isOwned))
    m.set(result, Element::boolean(owned));
}

void addBufferizationOps(OpTable &table) {
  table.add(allocTensor);
  table.add(deallocTensor);
  table.add(toTensor);
  table.add(toBuffer);
  table.add(clone);
  table.add(materialize);
  table.add(dealloc);
}

} // namespace misfold
