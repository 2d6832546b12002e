//===- Triton.cpp - Triton's tt dialect -----------------------------------===//
//
// A tensor's layout encoding only says which thread holds which element. The
// evaluator ignores it, so these ops also cover the IR after Triton's passes
// have assigned layouts.
//
//===----------------------------------------------------------------------===//

#include "ir/case/ForeignDialects.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Foreign.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/numerics/Combiner.h"
#include "oracles/evaluator/parallel/Kernel.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace misfold {

/// The shape of `value`; empty for a scalar. Triton's tensors are all static.
static Shape sizesOf(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getShape().vec() : Shape();
}

/// Like requireArity(), and also requires all operands and results to have the
/// same shape.
static bool requirePointwise(Machine &m, Operation *op, unsigned least,
                             unsigned most, unsigned results = 1) {
  auto isAlike = [&](Value x) {
    return sizesOf(x) == sizesOf(op->getOperand(0));
  };
  return requireArity(m, op, least, most, results) &&
         m.require(llvm::all_of(op->getOperands(), isAlike) &&
                       llvm::all_of(op->getResults(), isAlike),
                   "the operands and results differ in shape");
}

static void makeRange(Machine &m, Operation *op) {
  int64_t start = intAttributeOf(m, op, "start"),
          end = intAttributeOf(m, op, "end");
  if (requireArity(m, op, 0, 0) &&
      m.require(sizesOf(op->getResult(0)) == Shape{end - start},
                "the result's length is not end - start"))
    defineResult(m, op->getResult(0), [&](Indices point) {
      return Element::integer(ElementType::integer(32), start + point[0]);
    });
}

template <std::array<int64_t, 3> Kernel::*numbers>
static void gridNumber(Machine &m, Operation *op) {
  uint64_t axis = intAttributeOf(m, op, "axis");
  if (requireArity(m, op, 0, 0) &&
      m.require(axis < 3, "the axis is out of range"))
    m.set(op->getResult(0), Element::integer(ElementType::integer(32),
                                             (kernelOf(m).*numbers)[axis]));
}

//===-- Shapes ------------------------------------------------------------===//

static void splat(Machine &m, Operation *op) {
  if (requireArity(m, op, 1, 1))
    defineResult(m, op->getResult(0),
                 [&](Indices) { return m.scalar(op->getOperand(0)); });
}

static void unsplat(Machine &m, Operation *op) {
  if (requireArity(m, op, 1, 1))
    defineResult(m, op->getResult(0), [&](Indices) {
      return m.load(reshape(m, m.array(op->getOperand(0)), {}), {});
    });
}

static void broadcast(Machine &m, Operation *op) {
  if (requireArity(m, op, 1, 1))
    setResult(
        m, op,
        broadcastTo(m, m.array(op->getOperand(0)), sizesOf(op->getResult(0))));
}

static void reshapeTensor(Machine &m, Operation *op) {
  if (m.profile() && op->hasAttr("allow_reorder"))
    m.fail(Verdict::Inconclusive,
           "with allow_reorder, the order of the elements is unspecified");
  if (requireArity(m, op, 1, 1))
    setResult(
        m, op,
        reshape(m, m.array(op->getOperand(0)), sizesOf(op->getResult(0))));
}

static void transpose(Machine &m, Operation *op) {
  auto given = attributeOf<DenseI32ArrayAttr>(m, op, "order");
  if (!requireArity(m, op, 1, 1))
    return;
  const Array &source = m.array(op->getOperand(0));
  Shape order(given.asArrayRef().begin(), given.asArrayRef().end());
  if (m.require(order.size() == source.rank() && isPermutationVector(order),
                "the order attribute is not a permutation"))
    setResult(m, op, transposed(source, order));
}

/// Stacks the two operands along a new last dimension.
static void join(Machine &m, Operation *op) {
  if (requireArity(m, op, 2, 2) &&
      m.require(!sizesOf(op->getResult(0)).empty() &&
                    sizesOf(op->getResult(0)).back() == 2,
                "the result's last dimension is not 2"))
    defineResult(m, op->getResult(0), [&](Indices point) {
      return elementAt(m, op->getOperand(point.back()),
                       point.first(point.size() - 1));
    });
}

static void split(Machine &m, Operation *op) {
  if (!requireArity(m, op, 1, 1, 2))
    return;
  for (OpResult result : op->getResults())
    defineResult(m, result, [&](Indices point) {
      Shape from(point.begin(), point.end());
      from.push_back(result.getResultNumber());
      return m.load(m.array(op->getOperand(0)), from);
    });
}

static void gather(Machine &m, Operation *op) {
  int64_t axis = intAttributeOf(m, op, "axis");
  if (requireArity(m, op, 2, 2))
    setResult(m, op,
              takeAlongAxis(m, m.array(op->getOperand(0)),
                            m.array(op->getOperand(1)), axis,
                            /*widensUnsigned=*/true));
}

static void convertLayout(Machine &m, Operation *op) {
  if (requirePointwise(m, op, 1, 1))
    forwardOperand(m, op);
}

//===-- Memory ------------------------------------------------------------===//

static ElementType pointeeAt(Machine &m, Operation *op) {
  Type pointee = pointeeOf(op->getOperand(0).getType());
  if (!pointee)
    m.fail(Verdict::Unsupported, formatv("unsupported operand type {0}",
                                         op->getOperand(0).getType()));
  return pointee ? m.elementType(pointee) : ElementType();
}

static void addPointer(Machine &m, Operation *op) {
  if (!requirePointwise(m, op, 2, 2))
    return;
  uint64_t size = pointeeAt(m, op).byteSize();
  ElementType type = m.elementType(op->getOperand(1).getType());
  defineResult(m, op->getResult(0), [&](Indices point) {
    Element base = elementAt(m, op->getOperand(0), point);
    Element offset = elementAt(m, op->getOperand(1), point);
    return propagateUnknown({base, offset})
        .value_or(
            Element::integer(Kernel::pointerType,
                             base.asUnsigned() + size * offset.asSigned(type)));
  });
}

static bool isEnabled(Machine &m, Operation *op, unsigned mask, Indices point) {
  if (op->getNumOperands() <= mask)
    return true;
  Element bit = elementAt(m, op->getOperand(mask), point);
  return m.requireExact(bit) && bit.asUnsigned() != 0;
}

/// `tt.load ptr, mask, other`. Without `other`, a masked-off element is
/// uninitialised.
static void load(Machine &m, Operation *op) {
  if (!requirePointwise(m, op, 1, 3))
    return;
  ElementType type = pointeeAt(m, op);
  defineResult(m, op->getResult(0), [&](Indices point) {
    if (isEnabled(m, op, 1, point))
      return kernelOf(m).load(m, elementAt(m, op->getOperand(0), point), type,
                              point);
    return op->getNumOperands() == 3 ? elementAt(m, op->getOperand(2), point)
                                     : Element();
  });
}

/// `tt.store ptr, value, mask`
static void store(Machine &m, Operation *op) {
  if (!requirePointwise(m, op, 2, 3, 0))
    return;
  ElementType type = pointeeAt(m, op);
  m.forEachPoint(sizesOf(op->getOperand(0)), [&](Indices point) {
    if (isEnabled(m, op, 2, point))
      kernelOf(m).store(m, elementAt(m, op->getOperand(0), point), type, point,
                        elementAt(m, op->getOperand(1), point));
  });
}

static void bitcast(Machine &m, Operation *op) {
  if (!requirePointwise(m, op, 1, 1))
    return;
  if (holdsPointers(op->getResult(0).getType()))
    return forwardOperand(m, op);
  OpTable::get().lookup("arith.bitcast")->run(m, op);
}

static void assertion(Machine &m, Operation *op) {
  if (requireArity(m, op, 1, 1, 0))
    m.forEachPoint(sizesOf(op->getOperand(0)), [&](Indices point) {
      m.require(isEnabled(m, op, 0, point), "failed");
    });
}

static void barrier(Machine &m, Operation *) { kernelOf(m).passBarrier(); }

//===-- Reductions --------------------------------------------------------===//

/// The elements along the reduced axis: for each position, one per operand.
using Line = std::vector<Data>;

/// Whether the region has arithmetic whose rounding depends on the order.
static bool hasFloatRounding(Region &region) {
  return llvm::any_of(region.getOps(), [](Operation &op) {
    return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(
               op) ||
           op.getName().getDialectNamespace() == "math";
  });
}

template <typename Range>
static Data fold(Machine &m, Region &region, Range &&line) {
  Data result = *line.begin();
  for (const Data &next : llvm::drop_begin(line)) {
    result.append(next);
    result = m.run(region, result);
    if (m.failed())
      break;
  }
  return result;
}

/// Reduces `line` with `region`, which Triton assumes to be associative, and
/// for `tt.reduce` commutative too (`mayCommute`). In bounds mode, a float sum
/// or product is bounded over all orders. For an exact region we spot-check
/// commutativity: a result that differs in reverse order is unknown.
static Data combine(Machine &m, Region &region, ArrayRef<Data> line,
                    bool mayCommute) {
  if (m.profile() && hasFloatRounding(region)) {
    if (line.front().size() > 1)
      m.fail(Verdict::Inconclusive,
             "the result may depend on the order of the reduction");
    std::vector<Element> terms;
    for (const Data &data : line)
      terms.push_back(std::get<Element>(data.front()));
    return {m.failed() ? Element() : reduceInAnyOrder(m, region, terms)};
  }
  Data result = fold(m, region, line);
  if (m.profile() && mayCommute && !m.failed())
    for (auto [one, other] :
         llvm::zip(result, fold(m, region, llvm::reverse(line))))
      if (one != other)
        one = Element::unknown();
  return result;
}

/// Calls `visit` with each Line along `axis`, and a point that has the line's
/// coordinates in the other dimensions.
static void forEachLine(Machine &m, Operation *op, size_t axis,
                        function_ref<void(Line &, Shape &)> visit) {
  Shape sizes = sizesOf(op->getOperand(0)), firsts = sizes;
  firsts[axis] = 1;
  m.forEachPoint(firsts, [&](Indices first) {
    Shape at(first.begin(), first.end());
    Line line(sizes[axis]);
    for (at[axis] = 0; at[axis] < sizes[axis]; ++at[axis])
      for (Value operand : op->getOperands())
        line[at[axis]].emplace_back(m.load(m.array(operand), at));
    visit(line, at);
  });
}

/// `tt.reduce`, or `tt.scan`, which returns the reduction of every prefix.
template <bool isScan>
static void reduce(Machine &m, Operation *op) {
  unsigned count = op->getNumOperands();
  uint64_t axis = intAttributeOf(m, op, "axis");
  if (!requireArity(m, op, 1, UINT_MAX, count) ||
      !requireBody(m, op, 2 * count, count))
    return;
  Shape sizes = sizesOf(op->getOperand(0));
  if (!m.require(axis < sizes.size() && sizes[axis] > 0,
                 "the axis is out of range, or has size 0"))
    return;
  if (!isScan)
    sizes.erase(sizes.begin() + axis);
  std::vector<Array> results;
  for (Type type : op->getResultTypes())
    results.push_back(m.allocate(m.elementType(type), sizes));
  auto keep = [&](const Data &data, Indices point) {
    for (auto [result, datum] : llvm::zip(results, data))
      m.store(result, point, std::get<Element>(datum));
  };

  Region &region = op->getRegion(0);
  auto reverse = op->getAttrOfType<BoolAttr>("reverse");
  bool isReverse = reverse && reverse.getValue();
  forEachLine(m, op, axis, [&](Line &line, Shape &at) {
    if (!isScan) {
      at.erase(at.begin() + axis);
      return keep(combine(m, region, line, /*mayCommute=*/true), at);
    }
    if (isReverse)
      std::ranges::reverse(line);
    for (size_t i = 0; i < line.size() && !m.failed(); ++i) {
      at[axis] = int64_t(isReverse ? line.size() - 1 - i : i);
      bool isWhole = i == 0 || (m.profile() && hasFloatRounding(region));
      Data prefix = combine(m, region,
                            isWhole ? ArrayRef(line).take_front(i + 1)
                                    : ArrayRef(line).slice(i - 1, 2),
                            /*mayCommute=*/false);
      keep(prefix, at);
      if (!isWhole)
        line[i] = prefix;
    }
  });
  for (auto [result, array] : llvm::zip_equal(op->getResults(), results))
    if (m.require(sizesOf(result) == sizes, "a result has the wrong shape"))
      defineResult(m, result,
                   [&](Indices point) { return m.load(array, point); });
}

void addTritonOps(OpTable &table) {
  table.add("tt.make_range", makeRange);
  table.add("tt.get_program_id", gridNumber<&Kernel::program>);
  table.add("tt.get_num_programs", gridNumber<&Kernel::grid>);
  table.add("tt.splat", splat);
  table.add("tt.unsplat", unsplat);
  table.add("tt.broadcast", broadcast);
  table.add("tt.expand_dims", reshapeTensor);
  table.add("tt.reshape", reshapeTensor);
  table.add("tt.trans", transpose);
  table.add("tt.join", join);
  table.add("tt.split", split);
  table.add("tt.gather", gather);
  table.add("tt.addptr", addPointer);
  table.add("tt.load", load);
  table.add("tt.store", store);
  table.add("tt.bitcast", bitcast);
  table.add("tt.assert", assertion);
  table.add("tt.reduce", reduce<false>);
  table.add("tt.scan", reduce<true>);
  table.add("ttg.convert_layout", convertLayout);
  table.add("ttg.barrier", barrier);
  table.yield("tt.reduce.return");
  table.yield("tt.scan.return");

  using X = const Scalars &;
  table.elementwise("tt.precise_divf",
                    [](X x) { return x.real.divide(x.in[0], x.in.back()); });
  table.elementwise("tt.precise_sqrt",
                    [](X x) { return x.real.sqrt(x.in[0]); });
  table.elementwise("tt.mulhiui", [](X x) {
    auto product = (unsigned __int128)x.u(0) * x.in.back().asUnsigned();
    return x.wrap(__int128(product >> x.type.width));
  });
}

} // namespace misfold
