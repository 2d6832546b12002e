//===- GpuWarp.cpp - gpu.warp_execute_on_lane_0 ---------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/parallel/Workgroup.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace misfold {

/// The block of the vector `whole` that `lane` holds as a `distributed`. The
/// lanes take the blocks in row-major order.
static Array blockOf(Machine &m, const Array &whole, Type distributed,
                     int64_t lane) {
  Array block = whole;
  block.sizes = cast<VectorType>(distributed).getShape();
  Shape counts;
  for (auto [size, blockSize] : llvm::zip_equal(whole.sizes, block.sizes))
    counts.push_back(size / blockSize);
  if (numElements(counts) != m.workgroup->subgroupSize)
    m.fail(Verdict::Unsupported, "a vector has not one block for each lane");
  for (auto [index, size, stride] :
       llvm::zip_equal(delinearize(lane, counts), block.sizes, block.strides))
    block.offset += index * size * stride;
  return block;
}

/// Waits for the other lanes, and returns the `values` of each.
static const Workgroup::Exchange &exchange(Machine &m, Operation *op,
                                           Data values) {
  Workgroup &group = *m.workgroup;
  // Only a barrier of the whole block orders memory accesses.
  bool isWholeBlock = numElements(group.blockSize) == group.subgroupSize;
  const Workgroup::Exchange &all = group.synchronize(
      op, isWholeBlock ? Workgroup::Block : Workgroup::Subgroup,
      std::move(values));
  // Only one lane checks this, since its failure stops the whole machine.
  if (group.threadNumber % group.subgroupSize == 0 || !all.front())
    m.require(std::ssize(all) == group.subgroupSize &&
                  !llvm::is_contained(all, std::nullopt),
              "only some of the warp's lanes reach this op");
  return all;
}

/// Lane 0 runs the region, on vectors that are put together from the operands
/// of all lanes. A value that has the same type inside and outside the region
/// is lane 0's, and is broadcast.
static void executeOnLane0(Machine &m, gpu::WarpExecuteOnLane0Op op) {
  if (!m.workgroup || int64_t(op.getWarpSize()) != m.workgroup->subgroupSize)
    return m.fail(Verdict::Unsupported,
                  "only supported in a warp of the op's size");
  int64_t lane = m.workgroup->threadNumber % m.workgroup->subgroupSize;
  if (m.integer(op.getLaneid()) != lane)
    m.fail(Verdict::Unsupported, "the operand is not the id of the lane");
  const Workgroup::Exchange &operands = exchange(m, op, m.get(op.getArgs()));

  Data yielded;
  if (lane == 0 && !m.failed()) {
    Data arguments = *operands.front();
    for (auto [i, inside, outside] : llvm::enumerate(
             op.getBody()->getArgumentTypes(), op.getArgs().getTypes())) {
      if (inside == outside)
        continue;
      Array whole = m.allocate(m.elementType(inside),
                               cast<VectorType>(inside).getShape());
      for (auto [other, data] : llvm::enumerate(operands))
        if (!m.failed())
          m.copy(*std::get<1>((*data)[i]), blockOf(m, whole, outside, other));
      arguments[i] = std::make_shared<const Array>(whole);
    }
    yielded = m.run(op.getWarpRegion(), arguments);
  }
  const Workgroup::Exchange &results = exchange(m, op, yielded);
  if (m.failed())
    return;
  for (auto [result, inside, datum] :
       llvm::zip_equal(op.getResults(), op.getTerminator().getOperandTypes(),
                       *results.front())) {
    if (inside == result.getType())
      m.set(result, datum);
    else
      m.set(result,
            m.copyOf(blockOf(m, *std::get<1>(datum), result.getType(), lane)));
  }
}

void addGpuWarpOps(OpTable &table) { table.add(executeOnLane0); }

} // namespace misfold
