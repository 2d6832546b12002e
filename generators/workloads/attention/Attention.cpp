//===- Attention.cpp - A rule that builds attention from linalg ops -------===//
//
// Computes softmax(mask(scale * Q * K^T)) * V, in the forms that frontends and
// hand-written kernels use. Dimensions are named by letters, as in an einsum:
//
// b is the batch, h the heads of K and V, and g the heads of Q that share one
// head of K and V. q is the queries and k the keys. d is the length of a query
// or a key, and e the length of a value. With a paged cache, the keys are n
// pages of t keys each, gathered from a pool of p pages.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Expression.h"
#include "generators/workloads/ModelSizes.h"
#include "generators/workloads/attention/Axes.h"
#include "generators/workloads/attention/Data.h"
#include "generators/workloads/attention/Masks.h"
#include "generators/workloads/attention/Projections.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

namespace {
class Attention {
public:
  /// With `isModel`, the sizes and the inputs are those of a real model.
  Attention(Program &p, bool isModel);
  Value emit();

private:
  void drawSmallSizes();
  void drawModelSizes();
  NamedTensor input(StringRef letters, const Filler &filler);
  NamedTensor cache(StringRef letters, const Filler &filler);
  NamedTensor keysOrValues(char feature, const Filler &filler);
  NamedTensor contract(const NamedTensor &left, const NamedTensor &right,
                       const NamedTensor &sum);
  NamedTensor scaled(const NamedTensor &scores);
  NamedTensor rowMaximum(const NamedTensor &scores, const NamedTensor &init);
  NamedTensor rowSum(const NamedTensor &terms, const NamedTensor &init);
  NamedTensor acrossKeys(StringRef combiner, double identity,
                         const NamedTensor &terms);
  NamedTensor exponentials(const NamedTensor &x, const NamedTensor &maximum);
  NamedTensor elementwise(StringRef op, const NamedTensor &left,
                          const NamedTensor &right);
  NamedTensor softmax(const NamedTensor &scores);
  NamedTensor online(const NamedTensor &scores, const NamedTensor &values);
  NamedTensor keyBlock(const NamedTensor &tensor, Value start, Value size);

  Program &p;
  Axes axes;
  bool isModel, isQuantized = false;
  /// The element type of Q, K and V, and the type that the arithmetic is done
  /// in.
  Type narrow, wide;
  /// If K and V are paged, the index in the pool of each of their pages.
  std::optional<NamedTensor> pageTable;
};
} // namespace

Attention::Attention(Program &p, bool isModel)
    : p(p), axes(p), isModel(isModel),
      narrow(isModel ? drawModelType(p) : drawFloatType(p)) {
  bool widens = narrow.getIntOrFloatBitWidth() == 16 && !p.draw.chance(30);
  wide = widens ? p.builder.getF32Type() : narrow;
  if (isModel)
    drawModelSizes();
  else
    drawSmallSizes();
  if (axes.has('p')) {
    axes['k'] = {axes['n'].size * axes['t'].size, axes['n'].isDynamic};
    Type index =
        p.draw.pick<Type>({p.builder.getI32Type(), p.builder.getI64Type(),
                           p.builder.getIndexType()});
    pageTable = axes.input("bn", index, integersIn(0, axes['p'].size - 1));
  }
}

void Attention::drawSmallSizes() {
  auto draw = [&](int64_t most) {
    return Dim{p.draw.range(1, most), drawDynamic(p)};
  };
  for (char axis : {'b', 'h', 'g'})
    if (p.draw.chance(axis == 'g' ? 25 : 40))
      axes[axis] = draw(2);
  axes['q'] = draw(3);
  axes['d'] = draw(4);
  axes['e'] = draw(3);
  axes['k'] = draw(7);
  if (p.style.hasEmptySizes && p.draw.chance(30))
    axes[p.draw.pick({'d', 'q', 'e'})].size = 0;
  if (p.draw.chance(30)) {
    axes['n'] = {p.draw.range(1, 3), !p.draw.chance(20)};
    axes['t'] = {p.draw.range(1, 3)};
    axes['p'] = draw(4);
  }
}

void Attention::drawModelSizes() {
  // The products in Q * K^T. The rewritten program is evaluated op by op.
  int64_t budget = p.draw.chance(10) ? 250'000 : 40'000;
  axes['d'] = axes['e'] = {p.draw.pick({16, 8, 32, 64})};
  for (char axis : {'b', 'h', 'g'})
    if (p.draw.chance(40))
      axes[axis] = {p.draw.range(axis == 'b' ? 1 : 2, 2),
                    axis == 'b' && drawDynamic(p)};
  budget /= numElements(sizesOf(axes.dims("bhgd")));
  bool isDecode = p.draw.chance(35);
  int64_t keys = isDecode && p.draw.chance(30)
                     ? 512 * p.draw.range(1, 4) + p.draw.range(-1, 1)
                     : drawAroundTiles(p.draw, isDecode ? budget : budget / 8);
  axes['k'] = {std::min(keys, 2 * budget), drawDynamic(p)};
  axes['q'] = {
      isDecode ? 1
               : drawAroundTiles(p.draw, std::max<int64_t>(budget / keys, 2)),
      !isDecode && drawDynamic(p)};
  isQuantized = p.draw.chance(20);
  if (p.draw.chance(30)) {
    axes['t'] = {p.draw.pick({16, 8, 32})};
    axes['n'] = {llvm::divideCeilSigned(axes['k'].size, axes['t'].size),
                 axes['k'].isDynamic};
    axes['p'] = {axes['n'].size + p.draw.range(0, 5)};
  }
}

NamedTensor Attention::input(StringRef letters, const Filler &filler) {
  if (!isModel)
    return axes.input(letters, narrow, filler);
  return {longArgument(p, axes.dims(letters), narrow, !wide.isF32()),
          axes.present(letters)};
}

NamedTensor Attention::cache(StringRef letters, const Filler &filler) {
  return isQuantized ? dequantized(p, axes, letters, narrow)
                     : input(letters, filler);
}

/// K if `feature` is 'd', or V if it is 'e'. With a page table, the tensor is
/// gathered from a pool of pages.
NamedTensor Attention::keysOrValues(char feature, const Filler &filler) {
  std::string last(1, feature);
  if (!pageTable)
    return cache("bhk" + last, filler);

  NamedTensor pool = cache("pth" + last, filler);
  NamedTensor pages = axes.compute(
      *pageTable, axes.empty("bhnt" + last, narrow), [&](ValueRange x) {
        SmallVector<Value> at = {convert(p, x[0], p.builder.getIndexType())};
        for (char axis : llvm::drop_begin(pool.axes))
          at.push_back(axes.position(axis));
        return p.emit<tensor::ExtractOp>(pool.value, at);
      });
  return {collapsed(p, pages.value,
                    groupsMerging(pages.axes.size(), pages.axes.find('n'))),
          axes.present("bhk" + last)};
}

/// Emits `sum` + `left` * `right`, contracting the axes that `sum` lacks. Uses
/// `linalg.matmul` or `batch_matmul` most of the time that the axes fit one,
/// and otherwise a `linalg.generic`.
NamedTensor Attention::contract(const NamedTensor &left,
                                const NamedTensor &right,
                                const NamedTensor &sum) {
  size_t rank = sum.axes.size();
  if (rank > 3 || axes.has('g') || p.draw.chance(40))
    return axes.compute({left, right}, sum, [&](ValueRange x) {
      Value a = convert(p, x[0], wide), b = convert(p, x[1], wide);
      return p.emit<arith::AddFOp>(x[2], p.emit<arith::MulFOp>(a, b));
    });

  SmallVector<Value> inputs = {left.value, right.value};
  if (right.axes.back() != sum.axes.back())
    inputs[1] =
        transposed(p, right.value, rank == 2 ? Shape{1, 0} : Shape{0, 2, 1});
  Shape sizes = p.sizes(sum.value);
  return {rank == 2
              ? p.emitTensor<linalg::MatmulOp>(sizes, inputs, sum.value)
              : p.emitTensor<linalg::BatchMatmulOp>(sizes, inputs, sum.value),
          sum.axes};
}

NamedTensor Attention::scaled(const NamedTensor &scores) {
  if (!p.draw.chance(80))
    return scores;
  double factor = p.draw.pick(
      {0.5, 0.25, 2.0, 1.0, 1 / std::sqrt(double(axes['d'].size) + 1)});
  Value scale =
      !p.draw.chance(30)
          ? constant(p, wide, factor)
          : p.argument(wide, [&](Flavour) {
              ElementType type = *elementTypeOf(wide);
              return Tensor{type, {}, {Element::number(type, factor)}};
            });
  return axes.compute(scores, axes.empty(scores.axes, wide), [&](ValueRange x) {
    return p.emit<arith::MulFOp>(x[0], scale);
  });
}

NamedTensor Attention::rowMaximum(const NamedTensor &scores,
                                  const NamedTensor &init) {
  return axes.compute(scores, init, [&](ValueRange x) {
    return emitNamed(p, p.draw.pick({"arith.maximumf", "arith.maxnumf"}), x);
  });
}

NamedTensor Attention::rowSum(const NamedTensor &terms,
                              const NamedTensor &init) {
  return axes.compute(
      terms, init, [&](ValueRange x) { return emitNamed(p, "arith.addf", x); });
}

/// Reduces `terms` over the keys with an `scf.parallel`, which the GPU lowering
/// maps to one thread for each key.
NamedTensor Attention::acrossKeys(StringRef combiner, double identity,
                                  const NamedTensor &terms) {
  Loop keys{constantIndex(p, 0), indexValue(p, axes['k'].size),
            constantIndex(p, 1)};
  return axes.compute({}, axes.empty("bhgq", wide), [&](ValueRange) {
    SmallVector<Value> at;
    for (char axis : axes.present("bhgq"))
      at.push_back(axes.position(axis));
    return reducedInParallel(
        p, combiner, constant(p, wide, identity), keys, [&](ValueRange key) {
          at.push_back(key[0]);
          return p.emit<tensor::ExtractOp>(terms.value, at);
        });
  });
}

NamedTensor Attention::exponentials(const NamedTensor &x,
                                    const NamedTensor &maximum) {
  return axes.compute(
      {x, maximum}, axes.empty(x.axes, wide), [&](ValueRange v) {
        return p.emit<math::ExpOp>(p.emit<arith::SubFOp>(v[0], v[1]));
      });
}

NamedTensor Attention::elementwise(StringRef op, const NamedTensor &left,
                                   const NamedTensor &right) {
  return axes.compute(
      {left, right}, axes.empty(left.axes, wide),
      [&](ValueRange x) { return emitNamed(p, op, x.drop_back()); });
}

NamedTensor Attention::softmax(const NamedTensor &scores) {
  if (!p.draw.chance(50)) {
    Value init = axes.empty(scores.axes, wide).value;
    return {p.emitTensor<linalg::SoftmaxOp>(p.sizes(init), init.getType(),
                                            scores.value, init,
                                            scores.axes.size() - 1),
            scores.axes};
  }
  // Use the cross-thread reduction only where a GPU can: the rows must fit the
  // three dimensions of a grid, and a warp shuffle moves 32 bits.
  if (!isModel && scores.axes.size() <= 4 && wide.isF32() &&
      p.draw.chance(40)) {
    NamedTensor powers =
        exponentials(scores, acrossKeys("arith.maximumf", -INFINITY, scores));
    return elementwise("arith.divf", powers,
                       acrossKeys("arith.addf", 0, powers));
  }
  NamedTensor maximum =
      rowMaximum(scores, axes.constant("bhgq", wide, -INFINITY));
  NamedTensor powers = exponentials(scores, maximum);
  return elementwise("arith.divf", powers,
                     rowSum(powers, axes.constant("bhgq", wide, 0)));
}

/// The slice of `tensor` that has `size` keys, beginning with key `start`.
NamedTensor Attention::keyBlock(const NamedTensor &tensor, Value start,
                                Value size) {
  Dims dims = p.dims(tensor.value);
  size_t k = tensor.axes.find('k');
  auto offsets = mixed(p, Dims(dims.size(), Dim{0})), sizes = mixed(p, dims);
  offsets[k] = start;
  sizes[k] = size;
  return {p.emitTensor<tensor::ExtractSliceOp>(sizesOf(dims), tensor.value,
                                               offsets, sizes,
                                               mixed(p, Dims(dims.size()))),
          tensor.axes};
}

/// Online softmax, as in FlashAttention: one loop over blocks of keys carries
/// the running maximum, the running sum and the weighted sum of `values`.
NamedTensor Attention::online(const NamedTensor &scores,
                              const NamedTensor &values) {
  // A sliding window may hide all of a block, and -inf minus -inf is a NaN.
  SmallVector<NamedTensor> state = {axes.constant("bhgq", wide, -16384),
                                    axes.constant("bhgq", wide, 0),
                                    axes.constant("bhgqe", wide, 0)};
  auto rebind = [&](ValueRange range) {
    for (auto [tensor, value] : llvm::zip_equal(state, range))
      tensor.value = p.withSizes(value, sizesOf(axes.dims(tensor.axes)));
  };
  auto carried = [&] {
    return llvm::map_to_vector(state,
                               [](const NamedTensor &x) { return x.value; });
  };

  int64_t block = isModel ? p.draw.pick({16, 32, 64, 8}) : p.draw.range(1, 4);
  Value zero = constantIndex(p, 0), step = constantIndex(p, block);
  Value keys = indexValue(p, axes['k'].size);
  auto loop = p.emit<scf::ForOp>(zero, keys, step, carried());
  auto types = llvm::to_vector(loop.getBody()->getArgumentTypes());
  p.within(loop.getRegion(), types, [&](ValueRange arguments) {
    rebind(arguments.drop_front());
    AffineExpr left =
        p.builder.getAffineSymbolExpr(0) - p.builder.getAffineDimExpr(0);
    Value size = p.emit<affine::AffineMinOp>(
        AffineMap::get(1, 1, {left, p.builder.getAffineConstantExpr(block)},
                       left.getContext()),
        ValueRange{arguments[0], keys});
    NamedTensor blockScores = keyBlock(scores, arguments[0], size);
    NamedTensor blockValues = keyBlock(values, arguments[0], size);

    NamedTensor maximum = rowMaximum(blockScores, state[0]);
    NamedTensor rescale = exponentials(state[0], maximum);
    // Write the result over `blockScores`. The last block may be smaller, so
    // there is no single size for a new `tensor.empty`.
    NamedTensor powers = axes.compute(maximum, blockScores, [&](ValueRange x) {
      return p.emit<math::ExpOp>(p.emit<arith::SubFOp>(x[1], x[0]));
    });
    NamedTensor sum =
        rowSum(powers, elementwise("arith.mulf", state[1], rescale));
    state = {maximum, sum,
             contract(powers, blockValues,
                      elementwise("arith.mulf", state[2], rescale))};
    p.emit<scf::YieldOp>(carried());
  });
  rebind(loop.getResults());
  return elementwise("arith.divf", state[2], state[1]);
}

Value Attention::emit() {
  NamedTensor queries = input("bhgqd", queryData);
  NamedTensor keys = keysOrValues('d', integersIn(-2, 2));
  NamedTensor values = keysOrValues('e', valueData);
  if (isModel && p.draw.chance(25)) {
    queries = rotated(p, axes, queries, 'q');
    keys = p.draw.chance(50) ? keys : rotated(p, axes, keys, 'k');
  }
  NamedTensor scores =
      masked(p, axes,
             scaled(contract(queries, keys, axes.constant("bhgqk", wide, 0))));

  NamedTensor output;
  // The online form slices its operands, and MLIR allows no slice of an empty
  // tensor.
  if (numElements(sizesOf(axes.dims("qe"))) > 0 && p.draw.chance(30)) {
    output = online(scores, values);
  } else {
    NamedTensor weights = softmax(scores);
    output = contract(weights, values, axes.constant("bhgqe", wide, 0));
  }
  if (wide != narrow && p.draw.chance(50))
    output =
        axes.compute(output, axes.empty(output.axes, narrow),
                     [&](ValueRange x) { return convert(p, x[0], narrow); });
  return output.value;
}

void rules::attention(Program &p) {
  p.offer(Attention(p, /*isModel=*/false).emit());
}

void rules::modelAttention(Program &p) {
  p.offerLarge(Attention(p, /*isModel=*/true).emit());
}

} // namespace misfold
