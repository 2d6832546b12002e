//===- DefinerLoops.cpp - The loop nests of a definition ------------------===//

#include "oracles/evaluator/definitions/Definer.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

static SmallVector<Value> valuesOf(const Exprs &list) {
  return llvm::map_to_vector(list, std::mem_fn(&Expr::value));
}

static RankedTensorType dynamicType(size_t rank, Type element) {
  return RankedTensorType::get(Shape(rank, ShapedType::kDynamic), element);
}

Expr Definer::empty(const Exprs &sizes, const Expr &model) {
  return resultsOf(
      emit("tensor.empty", sizes, dynamicType(sizes.size(), model.element())),
      {model})[0];
}

Exprs Definer::fill(Region &region, const Exprs &models, StringRef terminator,
                    function_ref<Exprs(const Exprs &)> body) {
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(&region);
  Exprs arguments;
  for (const Expr &model : models)
    arguments.push_back({this,
                         block->addArgument(model.element(), op->getLoc()),
                         model.isUnsigned});
  Exprs yielded = body(arguments);
  emit(terminator, yielded, {});
  // What is left unused would slow the fast path down.
  for (Operation &inner :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(*block))))
    if (inner.use_empty())
      inner.erase();
  return yielded;
}

Exprs Definer::reduce(const Exprs &sizes, const Exprs &reduced,
                      const std::vector<Read> &reads, const Exprs &inits,
                      Body body) {
  int64_t rank = sizes.count(), loops = rank + reduced.count();
  // A linalg op takes the size of each loop from an operand.
  std::vector<Read> inputs = reads;
  for (int64_t loop : axesIn(rank, loops))
    if (llvm::none_of(reads, [&](const Read &x) {
          return llvm::is_contained(x.loops, loop);
        }))
      inputs.push_back({empty({reduced[loop - rank]}, index(0)), {loop}});
  Exprs tensors;
  SmallVector<AffineMap> maps;
  for (const Read &input : inputs) {
    requireValid(input.loops.count() == input.tensor.rank(),
                 "an operand has the wrong rank");
    auto results = llvm::map_to_vector(input.loops, [&](int64_t loop) {
      requireValid(loop < loops, "a dimension is out of range");
      return loop < 0 ? builder.getAffineConstantExpr(0)
                      : builder.getAffineDimExpr(loop);
    });
    maps.push_back(AffineMap::get(loops, 0, results, op->getContext()));
    tensors.push_back(input.tensor);
  }

  Region region;
  Exprs yielded = fill(
      region, tensors + inits, "linalg.yield", [&](const Exprs &arguments) {
        Iteration iteration{
            .in = arguments.select(axesIn(0, std::ssize(reads))),
            .partial =
                arguments.select(axesIn(tensors.count(), arguments.count()))};
        for (int64_t loop : axesIn(0, loops))
          iteration.point.push_back(
              {this, linalg::IndexOp::create(builder, op->getLoc(), loop)});
        return body(iteration);
      });
  Exprs outputs;
  for (auto [number, model] : llvm::enumerate(yielded)) {
    outputs.push_back(inits.empty() ? empty(sizes, model)
                                    : splat(sizes, inits[int64_t(number)]));
    maps.push_back(builder.getMultiDimIdentityMap(loops).getMajorSubMap(rank));
    if (rank == 0)
      maps.back() = AffineMap::get(loops, 0, op->getContext());
    if (inits.empty())
      region.addArgument(model.element(), op->getLoc());
  }
  SmallVector iterators(rank, utils::IteratorType::parallel);
  iterators.resize(loops, utils::IteratorType::reduction);
  auto generic = linalg::GenericOp::create(
      builder, op->getLoc(), ValueRange(valuesOf(outputs)).getTypes(),
      valuesOf(tensors), valuesOf(outputs), maps, iterators);
  generic.getRegion().takeBody(region);
  return resultsOf(generic, yielded);
}

Expr Definer::sum(const Exprs &sizes, const Exprs &reduced,
                  const std::vector<Read> &reads, const Expr &zero,
                  function_ref<Expr(const Iteration &)> term) {
  Expr start = zero.isFloat() ? -zero : zero;
  Expr sums = reduce(sizes, reduced, reads, {start}, [&](const Iteration &x) {
    return Exprs{x.partial[0] + term(x)};
  })[0];
  if (zero.isInteger())
    return sums;
  // The evaluator has no bound on a complex sum in any order. A float sum may
  // start from a zero of either sign.
  return map({sums}, [&](const Exprs &x) {
    return zero.isComplex() ? unknown(x[0]) : x[0] + slack().to(zero) * zero;
  });
}

Expr Definer::generate(const Exprs &sizes, Element element) {
  return reduce(sizes, {}, {}, {},
                [&](const Iteration &x) { return Exprs{element(x.point)}; })[0];
}

Expr Definer::splat(const Exprs &sizes, const Expr &scalar) {
  return resultsOf(emit("tensor.splat", Exprs{scalar} + sizes,
                        dynamicType(sizes.size(), scalar.element())),
                   {scalar})[0];
}

Expr Definer::broadcast(const Exprs &sizes, const Read &read) {
  return reduce(sizes, {}, {read}, {},
                [](const Iteration &x) { return x.in; })[0];
}

Expr Definer::map(const Exprs &tensors, Element element) {
  std::vector<Read> reads;
  Expr largest = tensors[0];
  for (const Expr &tensor : tensors) {
    reads.push_back({tensor, axesIn(0, tensor.rank())});
    largest = tensor.rank() > largest.rank() ? tensor : largest;
  }
  return reduce(largest.sizes(), {}, reads, {},
                [&](const Iteration &x) { return Exprs{element(x.in)}; })[0];
}

Expr Definer::reshape(const Expr &tensor, const Exprs &sizes) {
  Operation *shape =
      emit("tensor.from_elements", sizes,
           RankedTensorType::get({sizes.count()}, builder.getIndexType()));
  return resultsOf(emit("tensor.reshape", {tensor, {this, shape->getResult(0)}},
                        dynamicType(sizes.size(), tensor.element())),
                   {tensor})[0];
}

Expr Definer::corner(const Expr &tensor, const Exprs &sizes) {
  return generate(sizes, [&](const Exprs &point) { return tensor.at(point); });
}

Exprs Definer::iterate(const Expr &count, const Exprs &first,
                       function_ref<Exprs(const Expr &, const Exprs &)> step) {
  auto loop = scf::ForOp::create(builder, op->getLoc(), index(0).value,
                                 count.value, index(1).value, valuesOf(first));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  Exprs carried;
  for (auto [argument, model] :
       llvm::zip_equal(loop.getRegionIterArgs(), first))
    carried.push_back({this, argument, model.isUnsigned});
  emit("scf.yield", step({this, loop.getInductionVar()}, carried), {});
  return resultsOf(loop, first);
}

/// A terminator that MLIR accepts in any op.
static constexpr StringLiteral anyYield = "misfold.yield";

Exprs Definer::scatter(const Exprs &targets, const Expr &positions,
                       const Exprs &updates, Combiner combine) {
  int64_t count = targets.count();
  requireValid(count > 0 && updates.count() == count,
               "each input needs one update");
  Operation *made = emit(scatterOp, Exprs{positions} + targets + updates,
                         ValueRange(valuesOf(targets)).getTypes());
  Exprs yielded = fill(made->getRegion(0), targets + updates, anyYield,
                       [&](const Exprs &x) {
                         return combine(x.select(axesIn(0, count)),
                                        x.select(axesIn(count, 2 * count)));
                       });
  for (int64_t i : axesIn(0, std::max(count, yielded.count())))
    requireValid(yielded[i].element() == targets[i].element() &&
                     updates[i].element() == targets[i].element(),
                 "the inputs, the updates and the region differ in type");
  return resultsOf(made, targets);
}

Exprs Definer::sort(const Exprs &tensors, int64_t axis, bool isStable,
                    function_ref<Expr(const Exprs &, const Exprs &)> isBefore) {
  int64_t count = tensors.count();
  requireValid(axis >= 0 && axis < tensors[0].rank(),
               "the dimension is out of range");
  Operation *made =
      emit(sortOp, tensors, ValueRange(valuesOf(tensors)).getTypes(),
           {{"axis", builder.getI64IntegerAttr(axis)},
            {"is_stable", builder.getBoolAttr(isStable)}});
  Exprs yielded = fill(
      made->getRegion(0), tensors + tensors, anyYield, [&](const Exprs &x) {
        return Exprs{isBefore(x.select(axesIn(0, count)),
                              x.select(axesIn(count, 2 * count)))};
      });
  requireValid(yielded[0].isBool(), "the comparator must give a boolean");
  return resultsOf(made, tensors);
}

Expr Definer::overwrite(const Expr &target, const Expr &positions,
                        const Expr &updates) {
  return scatter({target}, positions, {updates},
                 [](const Exprs &, const Exprs &update) { return update; })[0];
}

Expr Definer::countAt(const Expr &positions, const Exprs &sizes) {
  return scatter({splat(sizes, index(0))}, positions,
                 {splat(positions.sizes(), index(1))},
                 [](const Exprs &old, const Exprs &one) {
                   return Exprs{old[0] + one[0]};
                 })[0];
}

void Definer::requireAll(const Expr &tensor, StringRef otherwise) {
  emit(requireOp, {tensor}, {},
       {{"otherwise", builder.getStringAttr(otherwise)}});
}

void Definer::preferBelow(const Expr &tensor, const Expr &limit) {
  emit(preferBelowOp, {tensor, limit}, {});
}

Exprs interleaved(const Exprs &a, const Exprs &b) {
  Exprs all;
  for (int64_t i : axesIn(0, a.count()))
    llvm::append_values(all, a[i], b[i]);
  return all;
}

Expr positionOf(Definer &d, const Exprs &point, const Exprs &sizes) {
  Expr position = d.index(0), isInside = d.boolean(true);
  for (int64_t axis : axesIn(0, sizes.count())) {
    isInside = isInside & (point[axis] >= 0) & (point[axis] < sizes[axis]);
    position = position * sizes[axis] + point[axis];
  }
  return choose(isInside, position, d.index(-1));
}

} // namespace misfold
