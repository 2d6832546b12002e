//===- Nests.cpp - Builders for scf and affine loops ----------------------===//

#include "generators/dialects/loops/Nests.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

Values sizedLike(Program &p, ValueRange values, ValueRange like) {
  for (auto [value, model] : llvm::zip_equal(values, like))
    if (isa<ShapedType>(model.getType()))
      p.withSizes(value, p.sizes(model));
  return values;
}

//===-- Bounds ------------------------------------------------------------===//

static Range rangeOf(Program &p, int64_t lower, int64_t trips, int64_t step) {
  // Lower the upper bound by less than a step, which keeps the trip count. For
  // an empty range, it may fall below the lower bound.
  int64_t slack = p.draw.below(trips == 0 ? 6 : step);
  auto maybeDynamic = [&](int64_t number, unsigned percent) {
    return Dim{number, drawDynamic(p) && p.draw.chance(percent)};
  };
  return {maybeDynamic(lower, 60),
          maybeDynamic(lower + trips * step - slack, 100),
          maybeDynamic(step, 40)};
}

Range drawRange(Program &p, int64_t trips) {
  if (!p.draw.chance(45))
    return rangeOf(p, 0, trips, 1);
  int64_t lower = p.draw.pick({0, 1, 0, 2, -1, 5, -3, -8});
  int64_t step = p.draw.pick({1, 2, 1, 2, 3, 4});
  // Start below zero, where signed and unsigned arithmetic disagree.
  if (p.draw.chance(25))
    return rangeOf(p, -p.draw.range(1, std::max<int64_t>(trips, 1)), trips, 1);
  return rangeOf(p, lower, trips, step);
}

Range drawRange(Program &p) {
  Range range = drawRange(p, p.draw.pick({2, 3, 4, 2, 3, 4, 1, 5, 6, 1, 8, 0}));
  range.mayNarrow = true;
  return range;
}

Range drawIntegerRange(Program &p) {
  Range range = drawRange(p);
  range.type = ElementType::integer(p.draw.pick({32, 8, 64, 16}));
  range.isUnsigned = p.draw.chance(40);
  Range numbers = range;
  if (range.type.width < 64 && p.draw.chance(50)) {
    // Centre the range in the type, so that it crosses the point where signed
    // and unsigned order differ. With the large step, `upper - lower`
    // overflows.
    int64_t count = int64_t(1) << range.type.width, trips = p.draw.range(2, 5);
    int64_t least = range.isUnsigned ? 0 : -count / 2;
    int64_t step = p.draw.chance(50) ? count / (trips + 1) : p.draw.range(1, 3);
    numbers = rangeOf(p, least + (count - trips * step) / 2, trips, step);
  } else if (range.isUnsigned) {
    int64_t shift = -std::min<int64_t>({range.lower.size, range.upper.size, 0});
    numbers.lower.size += shift;
    numbers.upper.size += shift;
  }
  return {numbers.lower,       numbers.upper, numbers.step,
          /*mayNarrow=*/false, range.type,    range.isUnsigned};
}

namespace {
/// The lower bound of a loop is the maximum of `lower`, and its upper bound is
/// the minimum of `upper`.
struct Bounds {
  SmallVector<AffineExpr> lower, upper;
};
} // namespace

static Bounds drawBounds(AffineOperands &operands, Counters outer,
                         const Range &range) {
  Program &p = operands.p;
  int64_t lower = range.lower.size, upper = range.upper.size;
  auto limit = [&] {
    if (outer.empty() || p.draw.chance(25))
      return operands.of(smallIndex(p, lower - 2, lower + range.span() + 2));
    AffineExpr x = operands.of(p.draw.recent(outer));
    if (p.draw.chance(25))
      return operands.drawExpr(x, 1);
    return x + p.draw.range(0, 2);
  };
  switch (range.mayNarrow && lower < upper ? p.draw.weighted({24, 3, 3, 2, 2})
                                           : 0) {
  case 0:
    return {{operands.of(range.lower)}, {operands.of(range.upper)}};
  case 1:
    return {{operands.of(range.lower)},
            {operands.of(smallIndex(p, lower - 2, upper))}};
  case 2:
    return {{operands.of(range.lower)}, {operands.of(range.upper), limit()}};
  case 3:
    return {{operands.of(range.lower), limit()}, {operands.of(range.upper)}};
  default:
    // A constant trip count, with a lower bound that is known only at run time.
    int64_t length = p.draw.range(1, range.span());
    AffineExpr start = operands.of(smallIndex(p, lower, upper - length));
    return {{start}, {start + length}};
  }
}

static Loop emitBounds(Program &p, Counters outer, const Range &range) {
  Value step = boundValue(p, range.step, range.type);
  if (!range.type.isIndex())
    return {boundValue(p, range.lower, range.type),
            boundValue(p, range.upper, range.type), step};
  AffineOperands operands(p);
  Bounds bounds = drawBounds(operands, outer, range);
  return {operands.emitExtremum(bounds.lower, /*isLeast=*/false),
          operands.emitExtremum(bounds.upper, /*isLeast=*/true), step};
}

static SmallVector<Counter> join(Counters outer, ValueRange values,
                                 ArrayRef<Range> ranges) {
  SmallVector<Counter> counters(outer);
  for (auto [value, range] : llvm::zip(values, ranges))
    counters.push_back({value, range});
  return counters;
}

//===-- Sequential loops --------------------------------------------------===//

/// Builds the body of `loop`, whose block arguments are the induction variable
/// followed by one iter_arg for each of `inits`.
template <typename Yield>
static Values fillLoop(Program &p, Operation *loop, Counters outer,
                       const Range &range, ValueRange inits, LoopBody body) {
  SmallVector<Type> types = {p.typeOf(range.type)};
  llvm::append_range(types, inits.getTypes());
  p.within(loop->getRegion(0), types, [&](ValueRange arguments) {
    p.emit<Yield>(body(join(outer, arguments, range),
                       sizedLike(p, arguments.drop_front(), inits)));
  });
  return sizedLike(p, loop->getResults(), inits);
}

static Values scfFor(Program &p, Counters outer, const Range &range,
                     ValueRange inits, LoopBody body) {
  Loop bounds = emitBounds(p, outer, range);
  auto loop = p.emit<scf::ForOp>(bounds.lower, bounds.upper, bounds.step, inits,
                                 nullptr, range.isUnsigned);
  return fillLoop<scf::YieldOp>(p, loop, outer, range, inits, body);
}

static Values affineFor(Program &p, Counters outer, const Range &range,
                        ValueRange inits, LoopBody body) {
  AffineOperands operands(p);
  Bounds bounds = drawBounds(operands, affineCounters(outer), range);
  auto loop = p.emit<affine::AffineForOp>(
      operands.values(), operands.map(bounds.lower), operands.values(),
      operands.map(bounds.upper), range.step.size, inits);
  // MLIR treats a bound as constant only if it has no operands, so drop them.
  if (auto lower = loop.getLowerBoundMap(); lower.isSingleConstant())
    loop.setConstantLowerBound(lower.getSingleConstantResult());
  if (auto upper = loop.getUpperBoundMap(); upper.isSingleConstant())
    loop.setConstantUpperBound(upper.getSingleConstantResult());
  return fillLoop<affine::AffineYieldOp>(p, loop, outer, range, inits, body);
}

static Value isBelow(Program &p, Value counter, Value upper, bool isUnsigned) {
  using enum arith::CmpIPredicate;
  if (p.draw.chance(25))
    return p.emit<arith::CmpIOp>(isUnsigned ? ugt : sgt, upper, counter);
  return p.emit<arith::CmpIOp>(isUnsigned ? ult : slt, counter, upper);
}

/// Emits a counted loop as an `scf.while`, whose state is the induction
/// variable followed by the carried values. `body` goes into the "after"
/// region, or into the "before" region, where it needs an `scf.if` unless it
/// may run once unconditionally. `scf.condition` may forward the state permuted
/// and with extra values, which the canonicalizations of `scf.while` have to
/// handle.
static Values scfWhile(Program &p, Counters outer, const Range &range,
                       ValueRange inits, LoopBody body) {
  enum BodyPlacement : uint8_t { After, Before, GuardedBefore };
  auto place = BodyPlacement(p.draw.weighted({6, 2, 2}));
  if (place == Before && (range.trips() == 0 || range.mayNarrow))
    place = GuardedBefore;
  Loop bounds = emitBounds(p, outer, range);
  Values start = {bounds.lower};
  llvm::append_range(start, inits);

  auto iterate = [&](ValueRange state) {
    Values next = body(join(outer, state, range), state.drop_front());
    next.insert(next.begin(), p.emit<arith::AddIOp>(state[0], bounds.step));
    return next;
  };
  auto guarded = [&](Value condition, ValueRange state) {
    auto op = p.emit<scf::IfOp>(state.getTypes(), condition);
    p.within(op.getThenRegion(), {},
             [&](ValueRange) { p.emit<scf::YieldOp>(iterate(state)); });
    p.within(op.getElseRegion(), {},
             [&](ValueRange) { p.emit<scf::YieldOp>(state); });
    return sizedLike(p, op.getResults(), state);
  };

  // The result types are those that `scf.condition` forwards, so build the
  // "before" region in a temporary op and then move it to the real one.
  auto draft = p.emit<scf::WhileOp>(TypeRange(), start);
  Values passed;
  Shape order;
  p.within(draft.getBefore(), TypeRange(start), [&](ValueRange arguments) {
    Values state = sizedLike(p, arguments, start);
    if (place == Before)
      state = iterate(state);
    Value continues = isBelow(p, state[0], bounds.upper, range.isUnsigned);
    if (range.mayNarrow && p.draw.chance(15))
      continues = p.emit<arith::AndIOp>(
          continues, drawCondition(p, join(outer, state, range)));
    if (place == GuardedBefore)
      state = guarded(continues, state);
    while (state.size() < start.size() + 2 && p.draw.chance(30))
      state.push_back(p.draw.chance(50) ? p.draw.pick(state)
                                        : p.draw.pick({continues, bounds.upper,
                                                       bounds.lower}));
    order = p.draw.chance(30) ? p.draw.permutation(state.size())
                              : complement(state.size(), {});
    passed = llvm::map_to_vector(order, [&](int64_t i) { return state[i]; });
    p.emit<scf::ConditionOp>(continues, passed);
  });
  auto loop = p.emit<scf::WhileOp>(TypeRange(passed), start);
  loop.getBefore().takeBody(draft.getBefore());
  draft.erase();

  // Undoes the permutation of the forwarded `values` to recover the state, and
  // makes the extra values available as operands.
  auto receive = [&](ValueRange values) {
    Values state(start.size());
    for (auto [value, i] : llvm::zip_equal(sizedLike(p, values, passed), order))
      if (i < std::ssize(state))
        state[i] = value;
      else
        p.share(value);
    return state;
  };
  p.within(loop.getAfter(), TypeRange(passed), [&](ValueRange arguments) {
    Values state = receive(arguments);
    if (p.draw.chance(15))
      p.share(isBelow(p, state[0], bounds.upper, range.isUnsigned));
    p.emit<scf::YieldOp>(place == After ? iterate(state) : state);
  });
  Values results = receive(loop.getResults());
  if (p.draw.chance(40))
    p.offer(results.front());
  results.erase(results.begin());
  return results;
}

//===-- Parallel loops ----------------------------------------------------===//

static Values scfParallel(Program &p, Counters outer, ArrayRef<Range> ranges,
                          ArrayRef<ParallelReduction> reductions,
                          LoopBody body) {
  Values lower, upper, steps;
  for (const Range &range : ranges) {
    Loop bounds = emitBounds(p, outer, range);
    lower.push_back(bounds.lower);
    upper.push_back(bounds.upper);
    steps.push_back(bounds.step);
  }
  Values inits =
      llvm::map_to_vector(reductions, std::mem_fn(&ParallelReduction::init));
  auto loop = p.emit<scf::ParallelOp>(lower, upper, steps, ValueRange(inits));
  p.within(loop.getRegion(), TypeRange(steps), [&](ValueRange point) {
    auto reduce = p.emit<scf::ReduceOp>(body(join(outer, point, ranges), {}));
    for (auto [region, reduction] :
         llvm::zip_equal(reduce->getRegions(), reductions)) {
      Type type = reduction.init.getType();
      p.within(region, {type, type}, [&](ValueRange x) {
        p.emit<scf::ReduceReturnOp>(emitNamed(p, reduction.combiner, x));
      });
    }
  });
  return loop.getResults();
}

static Values affineParallel(Program &p, Counters outer, ArrayRef<Range> ranges,
                             ArrayRef<ParallelReduction> reductions,
                             LoopBody body) {
  AffineOperands operands(p);
  auto bounds = llvm::map_to_vector(ranges, [&](const Range &range) {
    return drawBounds(operands, affineCounters(outer), range);
  });
  SmallVector<AffineMap> lower, upper;
  SmallVector<int64_t> steps;
  for (auto [loop, range] : llvm::zip_equal(bounds, ranges)) {
    lower.push_back(operands.map(loop.lower));
    upper.push_back(operands.map(loop.upper));
    steps.push_back(range.step.size);
  }
  SmallVector<Type> types;
  SmallVector<arith::AtomicRMWKind> kinds;
  for (const ParallelReduction &reduction : reductions) {
    types.push_back(reduction.init.getType());
    kinds.push_back(
        *arith::symbolizeAtomicRMWKind(reduction.combiner.split('.').second));
  }
  auto loop = p.emit<affine::AffineParallelOp>(
      types, kinds, lower, operands.values(), upper, operands.values(), steps);
  p.within(loop.getRegion(),
           SmallVector<Type>(ranges.size(), p.builder.getIndexType()),
           [&](ValueRange point) {
             p.emit<affine::AffineYieldOp>(
                 body(join(outer, point, ranges), {}));
           });
  return loop.getResults();
}

Values reduceInParallel(Program &p, LoopKind kind, Counters outer,
                        ArrayRef<Range> ranges,
                        ArrayRef<ParallelReduction> reductions, LoopBody body) {
  return (kind == LoopKind::Parallel ? scfParallel : affineParallel)(
      p, outer, ranges, reductions, body);
}

Values forall(Program &p, Counters outer, ArrayRef<Range> ranges,
              ValueRange outputs,
              function_ref<void(Counters, ValueRange)> body) {
  auto bound = [&](Dim number) -> OpFoldResult {
    if (number.isDynamic || p.draw.chance(10))
      return boundValue(p, number);
    return p.builder.getIndexAttr(number.size);
  };
  SmallVector<OpFoldResult> lower, upper, steps;
  for (const Range &range : ranges) {
    lower.push_back(bound(range.lower));
    upper.push_back(bound(range.upper));
    steps.push_back(bound(range.step));
  }
  auto loop = p.emit<scf::ForallOp>(lower, upper, steps, outputs, std::nullopt);
  SmallVector<Type> types(loop.getBody()->getArgumentTypes());
  p.within(loop.getRegion(), types, [&](ValueRange arguments) {
    body(join(outer, arguments, ranges),
         sizedLike(p, arguments.drop_front(ranges.size()), outputs));
  });
  return sizedLike(p, loop.getResults(), outputs);
}

Values loopNest(Program &p, LoopKind kind, Counters outer,
                ArrayRef<Range> ranges, ValueRange inits, LoopBody body) {
  if (ranges.empty())
    return body(outer, inits);
  size_t count = isParallel(kind) && !p.draw.chance(25) ? ranges.size() : 1;
  auto inner = [&](Counters counters, ValueRange carried) {
    return loopNest(p, kind, counters, ranges.drop_front(count), carried, body);
  };
  switch (kind) {
  case LoopKind::For:
    return scfFor(p, outer, ranges.front(), inits, inner);
  case LoopKind::AffineFor:
    return affineFor(p, outer, ranges.front(), inits, inner);
  case LoopKind::While:
    return scfWhile(p, outer, ranges.front(), inits, inner);
  case LoopKind::Parallel:
  case LoopKind::AffineParallel:
    return reduceInParallel(p, kind, outer, ranges.take_front(count), {},
                            inner);
  case LoopKind::Forall:
    return forall(p, outer, ranges.take_front(count), {},
                  [&](Counters counters, ValueRange) {
                    inner(counters, {});
                    p.emit<scf::InParallelOp>();
                  });
  }
  llvm_unreachable("unknown kind of loop");
}

} // namespace misfold
