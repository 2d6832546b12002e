//===- Vector.cpp - vector masks, construction and shuffles ---------------===//

#include "oracles/evaluator/dialects/Vector.h"

#include "oracles/evaluator/Boundary.h"
#include "oracles/evaluator/dialects/Arith.h"
#include "oracles/evaluator/dialects/Shaped.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace misfold {

//===-- Masks -------------------------------------------------------------===//

bool isSet(Machine &m, Value mask, Indices lane) {
  return !mask || integerAt(m, m.array(mask), lane) != 0;
}

Value maskAround(Operation *op) {
  auto parent = dyn_cast<vector::MaskOp>(op->getParentOp());
  return parent ? parent.getMask() : Value();
}

/// `vector.mask`. The masked op applies the mask itself, through maskAround(),
/// so all that is left here is to fill in the passthru.
static void mask(Machine &m, vector::MaskOp op) {
  m.set(op.getResults(), m.run(op.getMaskRegion(), {}));
  if (m.failed() || !op.getPassthru())
    return;
  auto type = dyn_cast<VectorType>(op.getPassthru().getType());
  if (!type || op.getNumResults() != 1 || op.getResult(0).getType() != type ||
      type.getShape() != op.getMask().getType().getShape())
    return m.fail(Verdict::Unsupported,
                  "only supported with a passthru that has the result's type "
                  "and the mask's shape");
  Value result = op.getResult(0);
  defineResult(m, result, [&](Indices lane) {
    return elementAt(
        m, isSet(m, op.getMask(), lane) ? result : op.getPassthru(), lane);
  });
}

/// Sets the lanes of `result` whose coordinates are all below `bounds`. A mask
/// of rank 0 has one bound, and is set if that is positive.
static void setMask(Machine &m, Value result, Indices bounds) {
  defineResult(m, result, [&](Indices lane) {
    return Element::boolean(lane.empty() ? bounds[0] > 0
                                         : isInside(lane, bounds));
  });
}

static void createMask(Machine &m, vector::CreateMaskOp op) {
  setMask(m, op.getResult(), m.integers(op->getOperands()));
}

static void constantMask(Machine &m, vector::ConstantMaskOp op) {
  setMask(m, op.getResult(), op.getMaskDimSizes());
}

//===-- Construction, extraction and insertion ----------------------------===//

static void step(Machine &m, vector::StepOp op) {
  defineResult(m, op.getResult(),
               [](Indices lane) { return Element::index(lane[0]); });
}

/// The array of the vector `value`. A scalar becomes an array of rank 0.
static Array asVector(Machine &m, Value value) {
  if (isa<VectorType>(value.getType()))
    return m.array(value);
  Array array = m.allocate(m.elementType(value.getType()), {});
  m.fill(array, m.scalar(value));
  return array;
}

/// Sets `result` to the elements of `source`, in row-major order.
static void setLanes(Machine &m, Value result, const Array &source) {
  Array row = reshape(m, source, {numElements(source.sizes)});
  int64_t next = 0;
  defineResult(m, result, [&](Indices) { return m.load(row, {{next++}}); });
}

static void setPoison(Machine &m, Value result) {
  defineResult(m, result, [](Indices) { return Element::poison(); });
}

static void broadcast(Machine &m, vector::BroadcastOp op) {
  Array source = asVector(m, op.getSource());
  defineResult(m, op.getResult(), [&](Indices lane) {
    Shape at(lane.end() - source.rank(), lane.end());
    for (auto [index, size] : llvm::zip_equal(at, source.sizes))
      if (size == 1)
        index = 0;
    return m.load(source, at);
  });
}

static void fromElements(Machine &m, vector::FromElementsOp op) {
  auto next = op.getElements().begin();
  defineResult(m, op.getResult(), [&](Indices) { return m.scalar(*next++); });
}

static void toElements(Machine &m, vector::ToElementsOp op) {
  const Array &source = m.array(op.getSource());
  auto next = op->result_begin();
  m.forEachPoint(source.sizes,
                 [&](Indices lane) { m.set(*next++, m.load(source, lane)); });
}

static void extract(Machine &m, vector::ExtractOp op) {
  const Array &source = m.array(op.getSource());
  Shape position = m.integers(op.getStaticPosition(), op.getDynamicPosition());
  if (!isInside(position, source.sizes))
    return setPoison(m, op.getResult());
  setLanes(m, op.getResult(), subarray(source, position));
}

static void insert(Machine &m, vector::InsertOp op) {
  Array result = m.copyOf(m.array(op.getDest()));
  Shape position = m.integers(op.getStaticPosition(), op.getDynamicPosition());
  if (!isInside(position, result.sizes))
    return setPoison(m, op.getResult());
  Array place = subarray(result, position);
  m.copy(reshape(m, asVector(m, op.getValueToStore()), place.sizes), place);
  m.set(op.getResult(), result);
}

/// The slice of `source` that starts at `offsets` and has `sizes` in the last
/// dimensions. The verifier only allows strides of 1.
static Array window(Array source, ArrayAttr offsets, ArrayRef<int64_t> sizes) {
  for (auto [offset, stride] :
       llvm::zip(offsets.getAsRange<IntegerAttr>(), source.strides))
    source.offset += offset.getInt() * stride;
  Array view = subarray(source, Shape(source.rank() - sizes.size(), 0));
  view.sizes = sizes.vec();
  return view;
}

static void extractSlice(Machine &m, vector::ExtractStridedSliceOp op) {
  m.set(op.getResult(), window(m.array(op.getSource()), op.getOffsets(),
                               op.getType().getShape()));
}

static void insertSlice(Machine &m, vector::InsertStridedSliceOp op) {
  const Array &source = m.array(op.getValueToStore());
  Array result = m.copyOf(m.array(op.getDest()));
  m.copy(source, window(result, op.getOffsets(), source.sizes));
  m.set(op.getResult(), result);
}

//===-- Rearranging -------------------------------------------------------===//

static void shapeCast(Machine &m, vector::ShapeCastOp op) {
  setLanes(m, op.getResult(), m.array(op.getSource()));
}

static void transpose(Machine &m, vector::TransposeOp op) {
  m.set(op.getResult(),
        transposed(m.array(op.getVector()), op.getPermutation()));
}

/// The array of `value`, reshaped to one lane if its rank is 0.
static Array withLanes(Machine &m, Value value) {
  const Array &array = m.array(value);
  return array.rank() == 0 ? reshape(m, array, {1}) : array;
}

static void shuffle(Machine &m, vector::ShuffleOp op) {
  Array first = withLanes(m, op.getV1()), second = withLanes(m, op.getV2());
  defineResult(m, op.getResult(), [&](Indices lane) {
    Shape at(lane.begin(), lane.end());
    at[0] = op.getMask()[lane[0]];
    if (at[0] < 0)
      return Element::poison();
    if (at[0] < first.sizes[0])
      return m.load(first, at);
    at[0] -= first.sizes[0];
    return m.load(second, at);
  });
}

/// `lane` with its last coordinate replaced by `last`.
static Shape withLast(Indices lane, int64_t last) {
  Shape at(lane.begin(), lane.end());
  if (!at.empty())
    at.back() = last;
  return at;
}

static void interleave(Machine &m, vector::InterleaveOp op) {
  Array even = withLanes(m, op.getLhs()), odd = withLanes(m, op.getRhs());
  defineResult(m, op.getResult(), [&](Indices lane) {
    return m.load(lane.back() % 2 ? odd : even,
                  withLast(lane, lane.back() / 2));
  });
}

static void deinterleave(Machine &m, vector::DeinterleaveOp op) {
  for (OpResult result : op->getResults())
    defineResult(m, result, [&](Indices lane) {
      return elementAt(
          m, op.getSource(),
          withLast(lane, 2 * lane.back() + result.getResultNumber()));
    });
}

static void bitcast(Machine &m, vector::BitCastOp op) {
  const Array &source = m.array(op.getSource());
  ElementType type = m.elementType(op.getType());
  defineResult(m, op.getResult(), [&](Indices lane) {
    return bitcastRow(
        m, source.type, type, lane.empty() ? 0 : lane.back(),
        [&](int64_t i) { return m.load(source, withLast(lane, i)); });
  });
}

//===-- Printing ----------------------------------------------------------===//

/// Records the output as calls to an external function. It must look the same
/// after lowering, which prints a vector lane by lane, widens integers and adds
/// punctuation. So each lane is a separate call, integers are extended to i64,
/// and punctuation is ignored.
static void print(Machine &m, vector::PrintOp op) {
  if (std::optional<StringRef> text = op.getStringLiteral())
    callExternal(m, "vector.print of \"" + text->str() + "\"", {}, {}, {});
  if (!op.getSource())
    return;
  Array source = asVector(m, op.getSource());
  Type type = getElementTypeOrSelf(op.getSource());
  bool isSigned = !type.isUnsignedInteger() && !type.isInteger(1);
  if (!source.type.isFloat())
    type = IntegerType::get(op.getContext(), 64);
  m.forEachPoint(source.sizes, [&](Indices lane) {
    Element x = m.load(source, lane);
    if (x.isExact() && !source.type.isFloat() && isSigned)
      x = Element::index(x.asSigned(source.type));
    callExternal(m, "vector.print", type, {x}, {});
  });
}

void addVectorOps(OpTable &table) {
  table.add(mask);
  table.add(createMask);
  table.add(constantMask);
  table.add(step);
  table.add(broadcast);
  table.add(fromElements);
  table.add(toElements);
  table.add(extract);
  table.add(insert);
  table.add(extractSlice);
  table.add(insertSlice);
  table.add(shapeCast);
  table.add(transpose);
  table.add(shuffle);
  table.add(interleave);
  table.add(deinterleave);
  table.add(bitcast);
  table.add(print);
  table.alias("vector.fma", "math.fma");
  table.yield("vector.yield");
}

} // namespace misfold
