//===- Builders.cpp - Helpers that emit common tensor and linalg ops ------===//

#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;

namespace misfold {

Dims select(ArrayRef<Dim> dims, Indices positions) {
  return llvm::map_to_vector(positions, [&](int64_t d) { return dims[d]; });
}

Shape complement(size_t size, Indices positions) {
  Shape others;
  for (int64_t d : llvm::seq<int64_t>(size))
    if (!llvm::is_contained(positions, d))
      others.push_back(d);
  return others;
}

Value castTo(Program &p, Value tensor, const Dims &dims) {
  Type type = tensorType(dims, elementOf(tensor));
  if (type == tensor.getType())
    return tensor;
  return p.emitTensor<tensor::CastOp>(sizesOf(dims), type, tensor);
}

Value emptyTensor(Program &p, const Dims &dims, Type element) {
  return p.emitTensor<tensor::EmptyOp>(sizesOf(dims), tensorType(dims, element),
                                       dynamicSizes(p, dims));
}

Value filled(Program &p, const Dims &dims, Value scalar) {
  return p.emitTensor<linalg::FillOp>(sizesOf(dims), scalar,
                                      emptyTensor(p, dims, scalar.getType()));
}

Value transposed(Program &p, Value tensor, const Shape &permutation) {
  Dims dims = select(p.dims(tensor), permutation);
  return p.emitTensor<linalg::TransposeOp>(
      sizesOf(dims), tensor, destination(p, dims, elementOf(tensor)),
      permutation);
}

Value broadcasted(Program &p, Value tensor, const Dims &dims,
                  const Shape &added) {
  return p.emitTensor<linalg::BroadcastOp>(
      sizesOf(dims), tensor, destination(p, dims, elementOf(tensor)), added);
}

static Dim product(ArrayRef<Dim> dims) {
  return {numElements(sizesOf(dims)),
          llvm::any_of(dims, [](Dim dim) { return dim.isDynamic; })};
}

Value collapsed(Program &p, Value tensor, const Groups &groups) {
  Dims dims;
  for (const ReassociationIndices &group : groups)
    dims.push_back(product(select(p.dims(tensor), group)));
  return p.emitTensor<tensor::CollapseShapeOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor, groups);
}

Value expanded(Program &p, Value tensor, const Groups &groups,
               const Dims &dims) {
  return p.emitTensor<tensor::ExpandShapeOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor, groups,
      mixed(p, dims));
}

Groups groupsMerging(size_t rank, int64_t d) {
  Groups groups;
  for (int64_t i : llvm::seq<int64_t>(rank)) {
    if (i != d + 1)
      groups.emplace_back();
    groups.back().push_back(i);
  }
  return groups;
}

static Value asSlice(Program &p, const Dims &dims,
                     function_ref<Value(const Dims &)> source) {
  Dims larger, offsets;
  for (Dim dim : dims) {
    offsets.push_back({p.draw.range(0, 1), drawDynamic(p)});
    larger.push_back(
        {std::max<int64_t>(dim.size, 1) + offsets.back().size, drawDynamic(p)});
  }
  Value whole = source(larger);
  auto mixedOffsets = mixed(p, offsets);
  return p.emitTensor<tensor::ExtractSliceOp>(sizesOf(dims), whole,
                                              mixedOffsets, mixed(p, dims),
                                              mixed(p, Dims(dims.size())));
}

static Value asConcatenation(Program &p, const Dims &dims,
                             function_ref<Value(const Dims &)> source) {
  unsigned d = p.draw.below(dims.size());
  SmallVector<Dims> parts = {dims};
  if (dims[d].size > 1) {
    parts.push_back(dims);
    parts[0][d].size = p.draw.range(1, dims[d].size - 1);
    parts[1][d].size -= parts[0][d].size;
  }
  SmallVector<Value> pieces = llvm::map_to_vector(parts, source);
  return p.emitTensor<tensor::ConcatOp>(
      sizesOf(dims), tensorType(dims, elementOf(pieces[0])), d, pieces);
}

Value throughLayoutOp(Program &p, const Dims &dims,
                      function_ref<Value(const Dims &)> source) {
  size_t rank = dims.size();
  unsigned form = rank == 0 ? 0 : p.draw.below(7);
  if (form == 1)
    return asSlice(p, dims, source);
  if (form == 2) {
    Shape order = p.draw.permutation(rank);
    return transposed(p, source(select(dims, invertPermutationVector(order))),
                      order);
  }
  if (form == 3) {
    Shape added = {p.draw.below(rank)};
    return broadcasted(p, source(select(dims, complement(rank, added))), dims,
                       added);
  }
  if (form == 4 && rank >= 2) {
    int64_t d = p.draw.below(rank - 1);
    Dims joined = dims;
    joined[d] = product({dims[d], dims[d + 1]});
    joined.erase(joined.begin() + d + 1);
    return expanded(p, source(joined), groupsMerging(rank, d), dims);
  }
  if (form == 5 && rank < maxRank) {
    int64_t d = p.draw.below(rank);
    int64_t inner = dims[d].size % 2 == 0 ? 2 : 1;
    Dims split = dims;
    split[d].size /= inner;
    split.insert(split.begin() + d + 1, Dim{inner});
    return collapsed(p, source(split), groupsMerging(rank + 1, d));
  }
  // An empty operand of `tensor.concat` fails to bufferize, and that failure
  // would keep the rest of the pipeline from being tested.
  if (form == 6 && numElements(sizesOf(dims)) > 0)
    return asConcatenation(p, dims, source);
  return castTo(p, source(varyDynamic(p, dims)), dims);
}

/// Whether a named linalg op should be asked to cast `from` to `to`. Linalg
/// cannot cast to or from `index`, or between floats of equal width, and a cast
/// from float to integer is poison on most inputs.
static bool isUsefulCast(ElementType from, ElementType to) {
  return !from.isIndex() && !to.isIndex() &&
         !(from.isFloat() && from.width == to.width) &&
         !(from.isFloat() && !to.isFloat());
}

Type drawCastTarget(Program &p, Type source) {
  if (!p.draw.chance(40))
    return source;
  ElementType from = *elementTypeOf(source);
  // Favour integer extensions. Only they and integer-to-float casts differ
  // between `cast_signed` and `cast_unsigned`.
  bool extends = !from.isFloat() && from.width < 64 && p.draw.chance(40);
  ElementType to = extends ? ElementType::integer(from.width < 32 ? 32 : 64)
                           : drawAnyElementType(p.draw);
  return isUsefulCast(from, to) ? p.typeOf(to) : source;
}

Type drawCastSource(Program &p, Type target, Type usual) {
  if (!p.draw.chance(20))
    return usual;
  ElementType from = drawAnyElementType(p.draw);
  return isUsefulCast(from, *elementTypeOf(target)) ? p.typeOf(from) : usual;
}

Shape maybeShuffled(Program &p, const Shape &entries, unsigned percent) {
  if (!p.draw.chance(percent))
    return entries;
  Shape shuffled = p.draw.permutation(entries.size());
  for (int64_t &entry : shuffled)
    entry = entries[entry];
  return shuffled;
}

SmallVector<NamedAttribute> drawCastAttribute(Program &p) {
  if (!p.draw.chance(35))
    return {};
  return {{"cast", linalg::TypeFnAttr::get(p.builder.getContext(),
                                           linalg::TypeFn::cast_unsigned)}};
}

AffineMap loopMap(Program &p, size_t loopCount, Indices loops) {
  auto results = llvm::map_to_vector(
      loops, [&](int64_t loop) { return p.builder.getAffineDimExpr(loop); });
  return AffineMap::get(loopCount, 0, results, p.builder.getContext());
}

void buildLinalgBody(Program &p, Operation *op, Body body) {
  p.within(
      op->getRegion(0), llvm::map_to_vector(op->getOperands(), elementOf),
      [&](ValueRange elements) { p.emit<linalg::YieldOp>(body(elements)); });
}

Value reducedInParallel(Program &p, StringRef combiner, Value init,
                        ArrayRef<Loop> loops,
                        function_ref<Value(ValueRange)> term) {
  auto all = [&](Value Loop::*part) {
    return llvm::map_to_vector(loops, std::mem_fn(part));
  };
  SmallVector<Value> steps = all(&Loop::step);
  auto loop = p.emit<scf::ParallelOp>(all(&Loop::lower), all(&Loop::upper),
                                      steps, init);
  p.within(loop.getRegion(), ValueRange(steps).getTypes(),
           [&](ValueRange point) {
             auto reduce = p.emit<scf::ReduceOp>(term(point));
             p.within(reduce.getRegion(0), {init.getType(), init.getType()},
                      [&](ValueRange x) {
                        p.emit<scf::ReduceReturnOp>(emitNamed(p, combiner, x));
                      });
           });
  return loop.getResult(0);
}

SmallVector<Value> generic(Program &p, ArrayRef<Access> inputs,
                           ArrayRef<Access> outputs, Body body) {
  SmallVector<Value> ins, outs;
  SmallVector<AffineMap> maps;
  for (const Access &input : inputs) {
    ins.push_back(input.value);
    maps.push_back(input.map);
  }
  for (const Access &output : outputs) {
    outs.push_back(output.value);
    maps.push_back(output.map);
  }
  SmallVector<utils::IteratorType> iterators;
  for (unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);

  auto op = p.emit<linalg::GenericOp>(ValueRange(outs).getTypes(), ins, outs,
                                      maps, iterators);
  buildLinalgBody(p, op, body);
  for (auto [result, init] : llvm::zip_equal(op.getResults(), outs))
    p.withSizes(result, p.sizes(init));
  return op.getResults();
}

} // namespace misfold
