//===- Linalg.cpp - Structured ops and softmax ----------------------------===//
//
// A structured op is evaluated as a loop nest around its region, in the same
// way for tensors and for buffers.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/Elementwise.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/StepEstimate.h"
#include "oracles/evaluator/dialects/Affine.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/lanes/LaneLoops.h"
#include "oracles/evaluator/numerics/Combiner.h"
#include "oracles/evaluator/numerics/Reductions.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;

namespace misfold {

using Maps = SmallVector<AffineMap>;

/// The trip count of each loop, taken from the operand dimensions that are
/// indexed by exactly that loop. They must all agree.
static Shape loopSizes(Machine &m, Operation *op, const Maps &maps) {
  Shape loops(maps.empty() ? 0 : maps.front().getNumDims(), -1);
  for (auto [operand, map] : llvm::zip(op->getOperands(), maps)) {
    for (auto [d, expr] : llvm::enumerate(map.getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        continue;
      int64_t &known = loops[loop.getPosition()];
      int64_t size = m.array(operand).sizes[d];
      m.require(known < 0 || known == size,
                "the operands disagree on the size of a loop: " + Twine(known) +
                    " and " + Twine(size));
      known = size;
    }
  }
  if (llvm::is_contained(loops, -1))
    m.fail(Verdict::Unsupported, "no operand gives the size of a loop");
  return loops;
}

namespace {
struct Output {
  Array array;
  AffineMap map;
  std::optional<FloatReduction> reduction;
  /// For a reduction, the initial value and the terms of each element so far.
  std::map<SmallVector<int64_t>, std::vector<Element>> terms;
};
} // namespace

/// The term of `reduction` that the body has just computed.
static Element termOf(Machine &m, const FloatReduction &reduction) {
  OpResult product = reduction.fusableProduct();
  if (!product)
    return m.scalar(reduction.term);
  Operation *op = product.getOwner();
  Element factors[] = {m.scalar(op->getOperand(0)),
                       m.scalar(op->getOperand(1))};
  return Elementwise(m, product, OpTable::get().lookup(op)->scalar,
                     /*isFused=*/true)(factors);
}

/// The initial contents of the output for `init`. If the body never reads its
/// block argument `element`, a tensor `init` only provides a shape. Elements
/// that no iteration writes, as when a loop is empty, are then uninitialised in
/// bounds mode.
static Array initialOutput(Machine &m, Value init, BlockArgument element) {
  if (!m.profile() || !isa<TensorType>(init.getType()) || !element.use_empty())
    return destination(m, init);
  const Array &shape = m.array(init);
  return m.allocate(shape.type, shape.sizes);
}

static const llvm::SmallBitVector *sparseLoops(Machine &m, Operation *op) {
  return m.sample ? m.sample->sparseLoops(op) : nullptr;
}

/// Visits the iterations of `op`: all of them, or only those that the machine's
/// RowSample needs.
static void forEachIteration(Machine &m, Operation *op, Indices sizes,
                             function_ref<void(Indices)> visit) {
  if (const auto *sparse = sparseLoops(m, op); sparse && !m.failed())
    return m.sample->forEachPoint(m, sizes, *sparse, visit);
  m.forEachPoint(sizes, visit);
}

/// A linalg op does not specify the order of its reads and writes. So it is
/// undefined behaviour if the entry function's caller passes aliasing buffers
/// and an output then overlaps another operand. The exception is an in-place
/// elementwise update, where each iteration reads and writes one element that
/// no other iteration touches.
static void requireNoOverlap(Machine &m, Operation *op, const Maps &maps) {
  if (!m.profile())
    return;
  auto isBuffer = [](Value value) { return isa<MemRefType>(value.getType()); };
  for (OpOperand &init :
       cast<DestinationStyleOpInterface>(op).getDpsInitsMutable()) {
    if (!isBuffer(init.get()) || !m.array(init.get()).buffer->isShared)
      continue;
    const Array &output = m.array(init.get());
    for (OpOperand &operand : op->getOpOperands()) {
      if (!isBuffer(operand.get()) || operand.get() == init.get())
        continue;
      const Array &other = m.array(operand.get());
      unsigned number = operand.getOperandNumber();
      bool isInPlace =
          !maps.empty() && maps[number].isPermutation() &&
          maps[number] == maps[init.getOperandNumber()] &&
          other.offset == output.offset && other.strides == output.strides &&
          cast<DestinationStyleOpInterface>(op).isDpsInput(&operand);
      m.require(other.buffer != output.buffer || isInPlace,
                "an output overlaps another operand");
    }
  }
}

/// The definition of a structured op: runs its region at each point in turn.
static void runNaively(Machine &m, const LoopNest &nest) {
  Operation *op = nest.op;
  ArrayRef<AffineMap> maps = nest.maps;
  ValueRange inputs = op->getOperands().take_front(nest.numInputs);
  Block &body = nest.body();
  SmallVector<Output, 1> outputs;
  for (auto [i, reduction] : llvm::enumerate(nest.reductions)) {
    size_t number = inputs.size() + i;
    outputs.push_back(
        {initialOutput(m, op->getOperand(number), body.getArgument(number)),
         maps[number], reduction});
  }

  forEachIteration(m, op, nest.sizes, [&](Indices point) {
    llvm::SaveAndRestore iteration(m.iteration, point);
    Data elements;
    for (auto [input, map] : llvm::zip(inputs, maps))
      elements.push_back(isa<TensorType, BaseMemRefType>(input.getType())
                             ? m.load(m.array(input), applyMap(m, map, point))
                             : m.get(input));
    // Do not load an output that the body ignores: the load could be reported
    // as a race.
    for (const Output &output : outputs)
      elements.emplace_back(
          body.getArgument(elements.size()).use_empty()
              ? Element()
              : m.load(output.array, applyMap(m, output.map, point)));

    elements = m.run(op->getRegion(0), elements);
    for (auto [output, yielded] : llvm::zip(outputs, elements)) {
      SmallVector<int64_t> at = applyMap(m, output.map, point);
      if (!output.reduction) {
        m.store(output.array, at, std::get<Element>(yielded));
        continue;
      }
      std::vector<Element> &terms = output.terms[at];
      if (terms.empty())
        terms.push_back(m.load(output.array, at));
      terms.push_back(termOf(m, *output.reduction));
    }
  });

  for (Output &output : outputs) {
    for (auto &[at, terms] : output.terms)
      m.store(output.array, at,
              boundFloatReduction(m, output.reduction->combiner, terms));
    if (const auto *sparse = sparseLoops(m, op); sparse && !m.failed())
      m.sample->markSkippedUnknown(m, output.array,
                                   sparseResults(output.map, *sparse));
  }
  for (auto [result, output] : llvm::zip(op->getResults(), outputs))
    m.set(result, output.array);
}

/// Runs a structured op whose operands have the indexing maps `maps`.
static void runLoops(Machine &m, Operation *op, const Maps &maps,
                     bool reduces) {
  requireNoOverlap(m, op, maps);
  size_t numInputs = cast<DestinationStyleOpInterface>(op).getNumDpsInputs();
  LoopNest nest{
      op, maps, numInputs, loopSizes(m, op, maps), {}, sparseLoops(m, op)};
  for (auto [accumulator, yielded] :
       llvm::zip(nest.body().getArguments().drop_front(numInputs),
                 nest.body().getTerminator()->getOperands()))
    nest.reductions.push_back(reduces && m.profile()
                                  ? FloatReduction::match(accumulator, yielded)
                                  : std::nullopt);
  if (!runOnLanes(m, nest))
    runNaively(m, nest);
}

/// `linalg.generic`, and any named op that is fully defined by its indexing
/// maps and region.
static void structured(Machine &m, Operation *op) {
  auto linalgOp = cast<linalg::LinalgOp>(op);
  runLoops(m, op, linalgOp.getIndexingMapsArray(),
           llvm::is_contained(linalgOp.getIteratorTypesArray(),
                              utils::IteratorType::reduction));
}

/// A fast path: unless the region casts the value, it need not run per element.
static void fill(Machine &m, linalg::FillOp op) {
  if (!llvm::hasSingleElement(op.getRegion().front()) ||
      op->getNumOperands() != 2)
    return structured(m, op);
  Array result = destination(m, op.getOutputs().front());
  m.fill(result, m.scalar(op.getInputs().front()));
  for (Value value : op->getResults())
    m.set(value, result);
}

/// The identity map of `value`, without the `dropped` dimensions.
static AffineMap identityOf(Value value, ArrayRef<int64_t> dropped = {}) {
  return AffineMap::getMultiDimIdentityMap(
             cast<ShapedType>(value.getType()).getRank(), value.getContext())
      .dropResults(dropped);
}

static void map(Machine &m, linalg::MapOp op) {
  runLoops(m, op, Maps(op->getNumOperands(), identityOf(op.getInit())), false);
}

static void reduce(Machine &m, linalg::ReduceOp op) {
  Value input = op.getInputs().front();
  Maps maps(op.getInputs().size(), identityOf(input));
  maps.append(op.getInits().size(), identityOf(input, op.getDimensions()));
  runLoops(m, op, maps, true);
}

static void broadcast(Machine &m, linalg::BroadcastOp op) {
  runLoops(
      m, op,
      {identityOf(op.getInit(), op.getDimensions()), identityOf(op.getInit())},
      false);
}

/// dim(result, i) = dim(input, permutation[i])
static void transpose(Machine &m, linalg::TransposeOp op) {
  requireNoOverlap(m, op, /*maps=*/{});
  Array result = destination(m, op.getInit());
  m.copy(transposed(m.array(op.getInput()), op.getPermutation()), result);
  for (Value value : op->getResults())
    m.set(value, result);
}

static void loopIndex(Machine &m, linalg::IndexOp op) {
  if (m.require(op.getDim() < m.iteration.size(),
                "the loop dimension is out of range"))
    m.set(op.getResult(), Element::index(m.iteration[op.getDim()]));
}

/// The softmax for concrete mode: the four steps of the op's definition
/// (maximum, exponentials, sum, division), with each operation rounded.
static std::vector<Element> plainSoftmax(const FloatArithmetic &real,
                                         std::vector<Element> row) {
  if (std::optional<Element> unknown = propagateUnknown(row))
    return {row.size(), *unknown};
  double largest = -INFINITY;
  for (const Element &x : row)
    largest = std::fmax(largest, x.low());
  Element sum = Element::real(0);
  for (Element &x : row) {
    Element distance = real.subtract(x, Element::real(largest));
    long double power = expl(distance.low());
    x = distance.isKnown() ? real.approximate(power, power) : distance;
    sum = real.add(sum, x);
  }
  for (Element &x : row)
    x = real.divide(x, sum);
  return row;
}

static void softmax(Machine &m, linalg::SoftmaxOp op) {
  requireNoOverlap(m, op, /*maps=*/{});
  const Array &input = m.array(op.getInput());
  Array result = destination(m, op.getOutput());
  m.require(input.sizes == result.sizes, "the operands differ in size");
  if (!input.type.isFloat())
    m.fail(Verdict::Unsupported, "not supported on integers");
  FloatArithmetic real(input.type, m.profile(), m.marksOverflow);
  size_t d = op.getDimension();
  Shape rows = input.sizes;
  rows[d] = 1;
  m.prepaySteps(stepsOfSoftmax(op, input.sizes, m.sample));
  forEachIteration(m, op, rows, [&](Indices first) {
    Shape at(first.begin(), first.end());
    std::vector<Element> row;
    for (at[d] = 0; at[d] < input.sizes[d]; ++at[d])
      row.push_back(m.load(input, at));
    row = m.profile() ? boundSoftmax(real, row) : plainSoftmax(real, row);
    for (at[d] = 0; at[d] < input.sizes[d]; ++at[d])
      m.store(result, at, row[at[d]]);
  });
  if (const auto *sparse = sparseLoops(m, op); sparse && !m.failed())
    m.sample->markSkippedUnknown(m, result, *sparse);
  for (Value value : op->getResults())
    m.set(value, result);
}

void addLinalgOps(OpTable &table) {
  table.add("linalg.generic", structured);
  table.add(fill);
  table.add(map);
  table.add(reduce);
  table.add(broadcast);
  table.add(transpose);
  table.add(loopIndex);
  table.add(softmax);
  table.yield("linalg.yield");
}

} // namespace misfold
