//===- Triton.cpp - Triton's shapes and reductions ------------------------===//
//
// A tensor's layout encoding only says which thread holds which element. The
// evaluator ignores it, so these ops also cover the IR after Triton's passes
// have assigned layouts.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/dialects/Triton.h"
#include "oracles/evaluator/numerics/Combiner.h"
#include "oracles/evaluator/parallel/Kernel.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace misfold {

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

/// The region that does the work of the combiner `region`: the body of the
/// function, if it only passes its arguments to one, as `tl.sum` does.
static Region &inlined(Region &region) {
  Block &body = region.front();
  Operation &call = body.front();
  auto name = call.getAttrOfType<FlatSymbolRefAttr>("callee");
  if (!name || call.getNextNode() != &body.back() ||
      !llvm::equal(call.getOperands(), body.getArguments()) ||
      !llvm::equal(call.getResults(), body.back().getOperands()))
    return region;
  auto callee =
      call.getParentOfType<ModuleOp>().lookupSymbol<FunctionOpInterface>(
          name.getAttr());
  return callee && !callee.isExternal() &&
                 llvm::equal(callee.getArgumentTypes(),
                             body.getArgumentTypes()) &&
                 llvm::equal(callee.getResultTypes(), call.getResultTypes())
             ? callee.getFunctionBody()
             : region;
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
  // `tl.sum(x)` flattens `x` in any order, and reduces it.
  auto reducesAll = [](Operation *user) {
    return user->getName().getStringRef() == "tt.reduce" &&
           user->getNumOperands() == 1 &&
           sizesOf(user->getOperand(0)).size() == 1;
  };
  if (m.profile() && op->hasAttr("allow_reorder") &&
      !llvm::all_of(op->getUsers(), reducesAll))
    m.fail(Verdict::Inconclusive,
           "with allow_reorder, the order of the elements is unspecified");
  if (requireArity(m, op, 1, 1))
    setResult(
        m, op,
        reshape(m, m.array(op->getOperand(0)), sizesOf(op->getResult(0))));
}

void tritonTranspose(Machine &m, Operation *op) {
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

//===-- Reductions --------------------------------------------------------===//

/// The elements along the reduced axis: for each position, one per operand.
using Line = std::vector<Data>;

/// Whether the region may have arithmetic whose rounding depends on the order.
static bool hasFloatRounding(Region &region) {
  return llvm::any_of(region.getOps(), [](Operation &op) {
    return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(
               op) ||
           op.getName().getDialectNamespace() == "math" || op.hasAttr("callee");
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

  Region &region = inlined(op->getRegion(0));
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
  table.add("tt.call", [](Machine &m, Operation *op) {
    callByAttribute(m, op, "callee");
  });
  table.add("tt.splat", splat);
  table.add("tt.unsplat", unsplat);
  table.add("tt.broadcast", broadcast);
  table.add("tt.expand_dims", reshapeTensor);
  table.add("tt.reshape", reshapeTensor);
  table.add("tt.trans", tritonTranspose);
  table.add("tt.join", join);
  table.add("tt.split", split);
  table.add("tt.gather", gather);
  table.add("tt.reduce", reduce<false>);
  table.add("tt.scan", reduce<true>);
  table.yield("tt.reduce.return");
  table.yield("tt.scan.return");
}

} // namespace misfold
