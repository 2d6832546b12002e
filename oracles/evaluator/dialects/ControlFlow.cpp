//===- ControlFlow.cpp - The func, cf and scf dialects --------------------===//

#include "oracles/evaluator/dialects/ControlFlow.h"

#include "oracles/evaluator/LoopForecast.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"
#include "oracles/evaluator/numerics/Combiner.h"
#include "oracles/evaluator/parallel/ParallelScope.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace misfold {

static constexpr int64_t maxWhileTrips = 100'000;

static void call(Machine &m, func::CallOp op) {
  Operation *callee =
      SymbolTable::lookupNearestSymbolFrom(op, op.getCalleeAttr());
  m.set(op.getResults(), m.call(callee, m.get(op.getOperands())));
}

/// The value of a function is its position among the ops of its module.
static void functionValue(Machine &m, func::ConstantOp op) {
  Operation *function =
      SymbolTable::lookupNearestSymbolFrom(op, op.getValueAttr());
  m.set(op.getResult(),
        Element::index(std::distance(function->getBlock()->begin(),
                                     function->getIterator())));
}

static void callIndirect(Machine &m, func::CallIndirectOp op) {
  Element position = m.scalar(op.getCallee());
  Block &symbols = SymbolTable::getNearestSymbolTable(op)->getRegion(0).front();
  if (!m.requireExact(position) ||
      !m.require(position.asUnsigned() < symbols.getOperations().size(),
                 "the callee is not a function"))
    return;
  auto callee = dyn_cast<func::FuncOp>(
      *std::next(symbols.begin(), ptrdiff_t(position.asUnsigned())));
  if (m.require(callee && callee.getFunctionType() == op.getCallee().getType(),
                "the callee has another type"))
    m.set(op.getResults(), m.call(callee, m.get(op.getCalleeOperands())));
}

static void assertion(Machine &m, cf::AssertOp op) {
  m.require(m.condition(op.getArg()), "failed: " + op.getMsg());
}

static void branch(Machine &m, cf::BranchOp op) {
  m.jump(op.getDest(), op.getDestOperands());
}

static void conditionalBranch(Machine &m, cf::CondBranchOp op) {
  if (m.condition(op.getCondition()))
    m.jump(op.getTrueDest(), op.getTrueDestOperands());
  else
    m.jump(op.getFalseDest(), op.getFalseDestOperands());
}

static void switchBranch(Machine &m, cf::SwitchOp op) {
  int64_t flag = m.integer(op.getFlag());
  if (auto cases = op.getCaseValues())
    for (auto [i, value] : llvm::enumerate(cases->getValues<APInt>()))
      if (value.getSExtValue() == flag)
        return m.jump(op.getCaseDestinations()[i], op.getCaseOperands(i));
  m.jump(op.getDefaultDestination(), op.getDefaultOperands());
}

static void forLoop(Machine &m, scf::ForOp op) {
  ElementType type = m.elementType(op.getStep().getType());
  auto read = [&](Value value) -> __int128 {
    int64_t number = m.integer(value);
    if (op.getUnsignedCmp())
      return number & type.maxUnsigned();
    return number;
  };
  // The `unsigned` attribute only affects the comparison; the step is signed.
  __int128 upper = read(op.getUpperBound()), step = m.integer(op.getStep());
  m.require(step > 0, "the step is not positive");
  __int128 lower = read(op.getLowerBound());
  LoopForecast forecast(m, std::ceil(double(upper - lower) / double(step)));
  Data carried = m.take(op.getInitArgs());
  for (__int128 i = lower; i < upper && !m.failed(); i += step) {
    forecast.beginIteration();
    carried.insert(carried.begin(), Element::integer(type, uint64_t(i)));
    carried = m.run(op.getRegion(), std::exchange(carried, {}));
    m.require(i + step <= __int128(op.getUnsignedCmp() ? type.maxUnsigned()
                                                       : type.maxSigned()),
              "the induction variable overflows");
  }
  m.set(op.getResults(), carried);
}

void runInParallel(Machine &m, Indices lower, Indices upper, Indices steps,
                   function_ref<void(const Data &)> body) {
  Shape counts;
  for (auto [first, end, step] : llvm::zip_equal(lower, upper, steps)) {
    if (!m.require(step > 0, "a step is not positive"))
      return;
    __int128 trips =
        std::max<__int128>(__int128(end) - first + step - 1, 0) / step;
    m.require(first + trips * step <= INT64_MAX,
              "an induction variable overflows");
    counts.push_back(int64_t(std::min<__int128>(trips, INT64_MAX)));
  }
  ParallelScope scope(m);
  LoopForecast forecast(m, double(numElements(counts)));
  int64_t number = 0;
  m.forEachPoint(counts, [&](Indices trips) {
    forecast.beginIteration();
    scope.switchTo(number++);
    Data counters;
    for (auto [trip, first, step] : llvm::zip_equal(trips, lower, steps))
      counters.emplace_back(Element::index(first + __int128(trip) * step));
    body(counters);
  });
}

void collectInParallel(Machine &m, Operation *op, Indices lower, Indices upper,
                       Indices steps,
                       MutableArrayRef<std::vector<Element>> terms) {
  if (llvm::any_of(op->getResultTypes(), llvm::IsaPred<ShapedType>))
    return m.fail(Verdict::Unsupported,
                  "only reductions of scalars are supported");
  runInParallel(m, lower, upper, steps, [&](const Data &counters) {
    Data yielded = m.run(op->getRegion(0), counters);
    for (auto [list, term] : llvm::zip(terms, yielded))
      list.push_back(std::get<Element>(term));
  });
}

/// Whether a region of the loop's `scf.reduce` captures a non-constant value
/// defined in the loop body, which may differ between iterations.
static bool combinerCapturesLoopValue(scf::ParallelOp op) {
  bool found = false;
  visitUsedValuesDefinedAbove(
      op.getBody()->getTerminator()->getRegions(), [&](OpOperand *use) {
        Operation *definingOp = use->get().getDefiningOp();
        found |= op.getRegion().isAncestor(use->get().getParentRegion()) &&
                 !(definingOp && definingOp->hasTrait<OpTrait::ConstantLike>());
      });
  return found;
}

/// Runs a loop for which combinerCapturesLoopValue() holds. Such a reduction
/// only has a meaning if the iterations run in order. Bounds mode therefore
/// rejects it, and concrete mode runs it in order.
static void combineInOrder(Machine &m, scf::ParallelOp op) {
  if (m.profile())
    return m.fail(Verdict::Unsupported,
                  "a reduction's region captures a value from the loop body");
  Data results = m.get(op.getInitVals());
  runInParallel(
      m, m.integers(op.getLowerBound()), m.integers(op.getUpperBound()),
      m.integers(op.getStep()), [&](const Data &counters) {
        Data terms = m.run(op.getRegion(), counters);
        for (auto [result, term, combiner] : llvm::zip(
                 results, terms, op.getBody()->getTerminator()->getRegions()))
          if (Data next = m.run(combiner, {result, term}); !m.failed())
            result = next.front();
      });
  m.set(op.getResults(), results);
}

static void parallelLoop(Machine &m, scf::ParallelOp op) {
  if (combinerCapturesLoopValue(op))
    return combineInOrder(m, op);
  std::vector<std::vector<Element>> terms;
  for (Value init : op.getInitVals())
    terms.push_back({m.scalar(init)});
  collectInParallel(m, op, m.integers(op.getLowerBound()),
                    m.integers(op.getUpperBound()), m.integers(op.getStep()),
                    terms);
  if (m.failed())
    return;
  for (auto [result, combiner, list] : llvm::zip_equal(
           op.getResults(), op.getBody()->getTerminator()->getRegions(), terms))
    m.set(result, reduceInAnyOrder(m, combiner, list));
}

/// Whether the body uses the shared output `shared` but never inserts into it.
/// Bufferization may then run those uses in place, so the corresponding result
/// of the loop has unspecified contents.
static bool isUsedWithoutInsert(BlockArgument shared) {
  return !shared.use_empty() &&
         llvm::none_of(shared.getUsers(), [&](Operation *user) {
           auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(user);
           return insert && insert.getDest() == shared;
         });
}

/// Whether `insert` reads from a shared output that another insert writes to.
/// The inserts run in any order, so what it reads is unspecified.
static bool isRacing(scf::ForallOp op, tensor::ParallelInsertSliceOp insert) {
  Value source = insert.getSource();
  if (auto part = source.getDefiningOp<tensor::ExtractSliceOp>())
    source = part.getSource();
  return source != insert.getDest() &&
         llvm::any_of(
             op.getTerminator().getYieldingOps(), [&](Operation &each) {
               auto other = dyn_cast<tensor::ParallelInsertSliceOp>(each);
               return other && other.getDest() == source;
             });
}

/// Each iteration sees the shared outputs as they were before the loop.
static void forall(Machine &m, scf::ForallOp op) {
  llvm::SmallDenseMap<Value, Array> results;
  for (auto [shared, init] : llvm::zip(op.getRegionOutArgs(), op.getOutputs()))
    results[shared] = m.copyOf(m.array(init));
  auto iterate = [&](Data arguments) {
    arguments.append(m.get(op.getOutputs()));
    m.run(op.getRegion(), arguments);
    for (Operation &action : op.getTerminator().getYieldingOps()) {
      auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(action);
      if (!insert || !results.contains(insert.getDest()))
        m.fail(Verdict::Unsupported,
               "the terminator may only have tensor.parallel_insert_slice ops "
               "that insert into the shared outputs");
      if (m.failed())
        return;
      Array window =
          slice(m, results[insert.getDest()], insert, insert.getSourceType());
      m.copy(m.array(insert.getSource()), window);
      if (m.profile() && !m.failed() && isRacing(op, insert))
        m.fill(window, Element::unknown());
    }
  };
  runInParallel(m,
                m.integers(op.getStaticLowerBound(), op.getDynamicLowerBound()),
                m.integers(op.getStaticUpperBound(), op.getDynamicUpperBound()),
                m.integers(op.getStaticStep(), op.getDynamicStep()), iterate);
  for (auto [result, shared] :
       llvm::zip(op.getResults(), op.getRegionOutArgs())) {
    if (m.profile() && isUsedWithoutInsert(shared))
      m.fill(results[shared], Element::unknown());
    m.set(result, results[shared]);
  }
}

bool mayRepeat(Machine &m, int64_t trips) {
  if (m.profile() && trips > maxWhileTrips)
    m.fail(Verdict::Unsupported,
           formatv("the loop runs over {0:N} times", maxWhileTrips),
           Cause::StepLimit);
  return !m.failed();
}

static void whileLoop(Machine &m, scf::WhileOp op) {
  Data carried = m.get(op.getInits());
  for (int64_t trips = 0; mayRepeat(m, trips); ++trips) {
    carried = m.run(op.getBefore(), carried);
    if (m.failed())
      return;
    carried.erase(carried.begin());
    if (!m.condition(op.getConditionOp().getCondition()))
      return m.set(op.getResults(), carried);
    carried = m.run(op.getAfter(), carried);
  }
}

static void conditional(Machine &m, scf::IfOp op) {
  Region &taken =
      m.condition(op.getCondition()) ? op.getThenRegion() : op.getElseRegion();
  if (!taken.empty())
    m.set(op.getResults(), m.run(taken, {}));
}

static void indexSwitch(Machine &m, scf::IndexSwitchOp op) {
  size_t i =
      llvm::find(op.getCases(), m.integer(op.getArg())) - op.getCases().begin();
  Region &taken =
      i < op.getNumCases() ? op.getCaseRegions()[i] : op.getDefaultRegion();
  m.set(op.getResults(), m.run(taken, {}));
}

static void executeRegion(Machine &m, scf::ExecuteRegionOp op) {
  m.set(op.getResults(), m.run(op.getRegion(), {}));
}

void addControlFlowOps(OpTable &table) {
  table.add(call);
  table.add(functionValue);
  table.add(callIndirect);
  table.add(assertion);
  table.add(branch);
  table.add(conditionalBranch);
  table.add(switchBranch);
  table.add(forLoop);
  table.add(parallelLoop);
  table.add(forall);
  table.add(whileLoop);
  table.add(conditional);
  table.add(indexSwitch);
  table.add(executeRegion);
  table.yield("func.return");
  table.yield("scf.yield");
  table.yield("scf.condition");
  table.yield("scf.forall.in_parallel");
  table.yield("scf.reduce");
  table.yield("scf.reduce.return");
}

} // namespace misfold
