//===- Branches.cpp - scf.if, affine.if, switches and CFG branches --------===//

#include "generators/dialects/loops/Nests.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

namespace misfold {

/// Emits the body of one arm of a branch, and returns the values to yield.
using Arm = function_ref<Values()>;

/// A value to branch on: an induction variable, a small constant, or a small
/// index argument that differs between input sets.
static Value drawSelector(Program &p, Counters counters) {
  if (counters.empty() || p.draw.chance(25))
    return p.draw.chance(15) ? boundValue(p, {p.draw.range(-1, 3)})
                             : smallIndex(p, -1, 3);
  return p.draw.recent(counters).value;
}

static Value newCondition(Program &p, Counters counters) {
  unsigned form = p.draw.weighted({5, 3, 2});
  if (form == 2)
    return scalarOperand(p, p.builder.getI1Type());
  Value x = form == 0 ? drawSelector(p, counters)
                      : scalarOperand(p, drawElementType(p));
  Value y = form == 0 && !p.draw.chance(25)
                ? constant(p, x.getType(), double(p.draw.range(0, 3)))
                : scalarOperand(p, x.getType());
  if (isa<FloatType>(x.getType()))
    return p.emit<arith::CmpFOp>(arith::CmpFPredicate(p.draw.range(1, 14)), x,
                                 y);
  return p.emit<arith::CmpIOp>(arith::CmpIPredicate(p.draw.below(10)), x, y);
}

Value drawCondition(Program &p, Counters counters) {
  Values earlier =
      p.values([](Value value) { return value.getType().isInteger(1); });
  if (earlier.empty() || p.draw.chance(45)) {
    Value condition = newCondition(p, counters);
    p.share(condition);
    return condition;
  }
  Value condition = p.draw.recent(earlier);
  if (p.draw.chance(25))
    return p.emit<arith::XOrIOp>(condition,
                                 constant(p, condition.getType(), 1.0));
  return condition;
}

template <typename Yield>
static void fill(Program &p, Region &region, Arm arm) {
  p.within(region, {}, [&](ValueRange) { p.emit<Yield>(arm()); });
}

template <typename Yield>
static Operation *fillThenElse(Program &p, Operation *op, Arm arm) {
  fill<Yield>(p, op->getRegion(0), arm);
  if (op->getNumResults() > 0 || p.draw.chance(40))
    fill<Yield>(p, op->getRegion(1), arm);
  return op;
}

static Operation *scfIf(Program &p, Counters counters, TypeRange types,
                        Arm arm) {
  return fillThenElse<scf::YieldOp>(
      p, p.emit<scf::IfOp>(types, drawCondition(p, counters)), arm);
}

static Operation *affineIf(Program &p, Counters counters, TypeRange types,
                           Arm arm) {
  AffineOperands operands(p);
  SmallVector<AffineExpr> leaves =
      llvm::map_to_vector(affineCounters(counters),
                          [&](const Counter &c) { return operands.of(c); });
  if (leaves.empty() || p.draw.chance(30))
    leaves.push_back(operands.of(drawSelector(p, {})));
  SmallVector<AffineExpr> constraints;
  SmallVector<bool> isEquality;
  do {
    AffineExpr x = operands.drawExpr(leaves, p.draw.below(3));
    x = x - p.draw.range(0, 3);
    constraints.push_back(p.draw.chance(40) ? -x : x);
    isEquality.push_back(p.draw.chance(25));
  } while (constraints.size() < 3 && p.draw.chance(35));
  AffineMap map = operands.map(constraints);
  auto set = IntegerSet::get(map.getNumDims(), map.getNumSymbols(), constraints,
                             isEquality);
  return fillThenElse<affine::AffineYieldOp>(
      p,
      p.emit<affine::AffineIfOp>(types, set, operands.values(),
                                 /*withElseRegion=*/!types.empty()),
      arm);
}

static Operation *indexSwitch(Program &p, Counters counters, TypeRange types,
                              Arm arm) {
  // The last label equals 1 when truncated to 32 bits, which exposes code that
  // narrows the labels.
  static constexpr int64_t labels[] = {0, 1, 2, 3, -1, 0x100000001};
  Value selector =
      convert(p, drawSelector(p, counters), p.builder.getIndexType());
  Shape cases = p.draw.permutation(std::size(labels) - !p.draw.chance(5));
  cases.resize(p.draw.pick({1, 2, 2, 3, 0}));
  for (int64_t &label : cases)
    label = labels[label];
  auto op = p.emit<scf::IndexSwitchOp>(types, selector, ArrayRef(cases),
                                       unsigned(cases.size()));
  for (Region &region : op->getRegions())
    fill<scf::YieldOp>(p, region, arm);
  return op;
}

static Operation *executeRegion(Program &p, Counters counters, TypeRange types,
                                Arm arm) {
  auto op = p.emit<scf::ExecuteRegionOp>(types, p.draw.chance(30));
  Region &region = op.getRegion();
  if (!p.draw.chance(50)) {
    fill<scf::YieldOp>(p, region, arm);
    return op;
  }
  // Build a diamond: a `cf.cond_br` to two blocks, which both branch to a
  // third.
  p.within(region, {}, [&](ValueRange) {
    Block *arms[] = {&region.emplaceBlock(), &region.emplaceBlock()};
    Block &join = region.emplaceBlock();
    join.addArguments(types, SmallVector<Location>(types.size(), op.getLoc()));
    p.emit<cf::CondBranchOp>(drawCondition(p, counters), arms[0], arms[1]);
    for (Block *block : arms)
      p.buildIn(*block, [&] { p.emit<cf::BranchOp>(&join, arm()); });
    p.buildIn(join, [&] { p.emit<scf::YieldOp>(join.getArguments()); });
  });
  return op;
}

Values branch(Program &p, Counters counters, ValueRange like, Arm arm) {
  // An `affine.if` that yields tensors cannot be bufferized. Otherwise it is
  // rare, except inside affine loops.
  unsigned affine = llvm::any_of(like.getTypes(), llvm::IsaPred<TensorType>) ? 0
                    : affineCounters(counters).empty() ? 3
                                                       : 30;
  static constexpr std::array kinds = {scfIf, affineIf, indexSwitch,
                                       executeRegion};
  Operation *op = kinds[p.draw.weighted({12, affine, 3, 3})](
      p, counters, like.getTypes(), arm);
  return sizedLike(p, op->getResults(), like);
}

} // namespace misfold
