//===- Unordered.cpp - The ops that only definitions have -----------------===//
//
// Upstream ops cannot say that an order or a value is left to the
// implementation. These ops do, for the functions of definitions/.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/definitions/Definer.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/numerics/Combiner.h"

#include <list>

using namespace mlir;

namespace misfold {

static Data elementsAt(Machine &m, ValueRange tensors, Indices point) {
  Data row;
  for (Value tensor : tensors)
    row.emplace_back(m.load(m.array(tensor), point));
  return row;
}

static void requireSameSizes(Machine &m, ValueRange tensors,
                             const Shape &sizes) {
  for (Value tensor : tensors)
    m.require(m.array(tensor).sizes == sizes, "the operands differ in size");
}

/// Widens each of `row` to cover the element of `other` too.
static void cover(const Machine &m, Data &row, const Data &other, Block &body) {
  for (auto [own, more, type] :
       llvm::zip(row, other, body.getArgumentTypes())) {
    if (own == more || !m.profile())
      continue;
    // An interval would also accept the values between the two.
    bool areZeros = type.isFloat() && std::get<Element>(own).isKnown() &&
                    std::get<Element>(more).isKnown() &&
                    std::get<Element>(own).magnitude() == 0 &&
                    std::get<Element>(more).magnitude() == 0;
    own = areZeros ? Element::between(-0.0, 0.0) : Element::unknown();
  }
}

static Data foldRows(Machine &m, Region &region, ArrayRef<Data> rows) {
  Data result = rows.front();
  for (const Data &row : rows.drop_front()) {
    result.append(row);
    result = m.run(region, result);
    if (m.failed())
      break;
  }
  return result;
}

/// Combines `rows`, all but the first of which may come in any order. A float
/// sum or product gets a bound. Any other region is tried in several orders,
/// and a result that differs between them is unknown.
static Data combineInAnyOrder(Machine &m, Region &region,
                              std::vector<Data> rows) {
  Block &body = region.front();
  auto rounds = [](Operation &op) {
    return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(
               op) ||
           llvm::is_contained({"math", "complex"},
                              op.getName().getDialectNamespace());
  };
  if (!m.profile() || rows.size() <= 2)
    return foldRows(m, region, rows);
  if (llvm::any_of(body, rounds)) {
    if (rows[0].size() > 1 || !llvm::hasNItems(body, 2) ||
        !isa<arith::AddFOp, arith::MulFOp>(body.front()))
      return Data(rows[0].size(), Element::unknown());
    return {reduceInAnyOrder(m, region,
                             llvm::map_to_vector(rows, [](const Data &row) {
                               return std::get<Element>(row[0]);
                             }))};
  }

  Data result = foldRows(m, region, rows);
  if (llvm::equal(body.back().getOperands(),
                  body.getArguments().drop_front(result.size()))) {
    for (const Data &row : llvm::drop_begin(rows))
      cover(m, result, row, body);
    return result;
  }
  std::reverse(rows.begin() + 1, rows.end());
  cover(m, result, foldRows(m, region, rows), body);
  std::rotate(rows.begin() + 1, rows.begin() + 1 + std::ssize(rows) / 2,
              rows.end());
  cover(m, result, foldRows(m, region, rows), body);
  return result;
}

/// See Definer::scatter().
static void scatterInAnyOrder(Machine &m, Operation *op) {
  const Array &positions = m.array(op->getOperand(0));
  ValueRange targets = op->getOperands().slice(1, op->getNumResults());
  ValueRange updates = op->getOperands().take_back(op->getNumResults());
  Shape sizes = m.array(targets[0]).sizes;
  requireSameSizes(m, targets, sizes);
  requireSameSizes(m, updates, positions.sizes);
  std::map<int64_t, std::vector<Data>> rowsAt;
  m.forEachPoint(positions.sizes, [&](Indices point) {
    int64_t position = integerAt(m, positions, point);
    if (position < 0 || m.failed())
      return;
    std::vector<Data> &rows = rowsAt[position];
    if (rows.empty())
      rows.push_back(elementsAt(m, targets, delinearize(position, sizes)));
    rows.push_back(elementsAt(m, updates, point));
  });
  auto results = llvm::map_to_vector(
      targets, [&](Value x) { return m.copyOf(m.array(x)); });
  for (auto &[position, rows] : rowsAt)
    for (auto [result, datum] : llvm::zip(
             results, combineInAnyOrder(m, op->getRegion(0), std::move(rows))))
      m.store(result, delinearize(position, sizes), std::get<Element>(datum));
  for (auto [value, result] : llvm::zip_equal(op->getResults(), results))
    m.set(value, result);
}

/// Sorts `rows` by `comparator`, which may be strict or not. In bounds mode,
/// what depends on the algorithm is unknown.
static void sortRows(Machine &m, Region &comparator, bool isStable,
                     std::vector<Data> &rows) {
  bool isOrder = true;
  auto holds = [&](Data a, const Data &b) {
    a.append(b);
    Data answer = m.run(comparator, a);
    isOrder &= !answer.empty() && std::get<Element>(answer[0]).isExact();
    return isOrder && std::get<Element>(answer[0]).asUnsigned() != 0;
  };
  auto isBefore = [&](const Data &a, const Data &b) {
    return holds(a, b) && !holds(b, a);
  };
  // A list's sort is stable, and is safe with a comparator that is no order.
  std::list<Data> sorted(rows.begin(), rows.end());
  sorted.sort(isBefore);
  rows.assign(sorted.begin(), sorted.end());
  if (!m.profile())
    return;

  // The first row of the run of equivalent rows that each row is in.
  std::vector<size_t> runs(rows.size());
  for (size_t i = 1; i < rows.size(); ++i)
    runs[i] = isBefore(rows[i - 1], rows[i]) ? i : runs[i - 1];
  // A NaN is equivalent to everything, which is not transitive.
  constexpr size_t mostNeighbours = 16;
  for (size_t i = 0; i < rows.size(); ++i) {
    isOrder &= isBefore(rows.front(), rows[i]) == (runs[i] > 0) &&
               isBefore(rows[i], rows.back()) == (runs[i] < runs.back());
    for (size_t j = std::max(runs[i] + mostNeighbours, i) - mostNeighbours;
         j < i; ++j)
      isOrder &= holds(rows[i], rows[j]) == holds(rows[j], rows[i]);
  }
  for (size_t i = 0; i < rows.size() && !isStable; ++i)
    cover(m, rows[runs[i]], rows[i], comparator.front());
  for (size_t i = 0; i < rows.size(); ++i)
    rows[i] = !isOrder ? Data(rows[i].size(), Element::unknown())
                       : rows[isStable ? i : runs[i]];
}

/// See Definer::sort().
static void sortTogether(Machine &m, Operation *op) {
  int64_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  Shape sizes = m.array(op->getOperand(0)).sizes, firsts = sizes;
  requireSameSizes(m, op->getOperands(), sizes);
  auto results = llvm::map_to_vector(
      op->getOperands(), [&](Value x) { return m.copyOf(m.array(x)); });
  firsts[axis] = 1;
  m.forEachPoint(firsts, [&](Indices first) {
    Shape point(first.begin(), first.end());
    std::vector<Data> rows;
    for (point[axis] = 0; point[axis] < sizes[axis]; ++point[axis])
      rows.push_back(elementsAt(m, op->getOperands(), point));
    sortRows(m, op->getRegion(0),
             op->getAttrOfType<BoolAttr>("is_stable").getValue(), rows);
    for (point[axis] = 0; point[axis] < sizes[axis]; ++point[axis])
      for (auto [result, datum] : llvm::zip(results, rows[point[axis]]))
        m.store(result, point, std::get<Element>(datum));
  });
  for (auto [value, result] : llvm::zip_equal(op->getResults(), results))
    m.set(value, result);
}

/// Wraps `run`, so that a user's file cannot reach it with unchecked operands.
template <void (*run)(Machine &, Operation *)>
static void onlyInDefinitions(Machine &m, Operation *op) {
  if (op->getParentOfType<ModuleOp>())
    return m.fail(Verdict::Unsupported, "this op is misfold's own");
  run(m, op);
}

static void slack(Machine &m, Operation *op) {
  m.set(op->getResult(0),
        m.profile() ? Element::between(-1, 1) : Element::real(0));
}

static void requireEach(Machine &m, Operation *op) {
  const Array &conditions = m.array(op->getOperand(0));
  m.forEachPoint(conditions.sizes, [&](Indices point) {
    m.require(integerAt(m, conditions, point) != 0,
              op->getAttrOfType<StringAttr>("otherwise").getValue());
  });
}

void addUnorderedOps(OpTable &table) {
  table.add(slackOp, onlyInDefinitions<slack>);
  table.add(scatterOp, onlyInDefinitions<scatterInAnyOrder>);
  table.add(sortOp, onlyInDefinitions<sortTogether>);
  table.add(requireOp, onlyInDefinitions<requireEach>);
  table.add(preferBelowOp, [](Machine &, Operation *) {});
  table.yield("misfold.yield");
}

} // namespace misfold
