//===- Attention.cpp - Attention ------------------------------------------===//
//
// The axes are b (batch), h (heads of K and V), g (heads of Q in a group), q
// (queries), k (keys), d (the size of a query and a key) and e (of a value).
// Paged keys are n pages of t keys, out of a pool of p pages.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Expression.h"
#include "generators/workloads/attention/Axes.h"
#include "generators/workloads/attention/Data.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace misfold {

namespace {
class Attention {
public:
  explicit Attention(Program &p);
  Value emit();

private:
  Named keysOrValues(char feature, const Filler &filler);
  Named contract(const Named &left, const Named &right, const Named &sum);
  Named scaled(const Named &scores);
  Named masked(const Named &scores);
  Named rowMaximum(const Named &scores, const Named &init);
  Named rowSum(const Named &terms, const Named &init);
  Named acrossKeys(StringRef combiner, double identity, const Named &terms);
  Named exponentials(const Named &x, const Named &maximum);
  Named elementwise(StringRef op, const Named &left, const Named &right);
  Named softmax(const Named &scores);
  Named online(const Named &scores, const Named &values);
  Named keyBlock(const Named &tensor, Value start, Value size);

  Program &p;
  Axes axes;
  Type narrow, wide;
  /// For paged keys and values.
  std::optional<Named> pageTable;
};
} // namespace

Attention::Attention(Program &p) : p(p), axes(p), narrow(drawFloatType(p)) {
  bool widens = narrow.getIntOrFloatBitWidth() == 16 && !p.draw.chance(30);
  wide = widens ? p.builder.getF32Type() : narrow;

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
    axes['k'] = {axes['n'].size * axes['t'].size, axes['n'].isDynamic};
    Type index =
        p.draw.pick<Type>({p.builder.getI32Type(), p.builder.getI64Type(),
                           p.builder.getIndexType()});
    pageTable = axes.input("bn", index, integersIn(0, axes['p'].size - 1));
  }
}

Named Attention::keysOrValues(char feature, const Filler &filler) {
  std::string last(1, feature);
  if (!pageTable)
    return axes.input("bhk" + last, narrow, filler);

  Named pool = axes.input("pth" + last, narrow, filler);
  Named pages = axes.compute(
      *pageTable, axes.empty("bhnt" + last, narrow), [&](ValueRange x) {
        SmallVector<Value> at = {convert(p, x[0], p.builder.getIndexType())};
        for (char axis : llvm::drop_begin(pool.axes))
          at.push_back(axes.position(axis));
        return p.emit<tensor::ExtractOp>(pool.value, at);
      });
  return {collapsed(p, pages.value,
                    joining(pages.axes.size(), pages.axes.find('n'))),
          axes.present("bhk" + last)};
}

/// `sum` + `left` x `right`, as a named op where one fits.
Named Attention::contract(const Named &left, const Named &right,
                          const Named &sum) {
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

Named Attention::scaled(const Named &scores) {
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

/// Every mask leaves the first key visible: a row with none is all NaN, and
/// shows nothing.
Named Attention::masked(const Named &scores) {
  using enum arith::CmpIPredicate;
  enum : uint8_t { None, Causal, Boolean, Additive };
  unsigned kind = p.draw.below(4);
  if (kind == None)
    return scores;
  Named result = axes.empty(scores.axes, wide);
  auto keepIf = [&](Value isVisible, Value score) -> Value {
    return p.emit<arith::SelectOp>(isVisible, score,
                                   constant(p, wide, -INFINITY));
  };
  if (kind == Causal)
    return axes.compute(scores, result, [&](ValueRange x) {
      int64_t past = std::max<int64_t>(axes['k'].size - axes['q'].size, 0);
      Value query = axes.position('q');
      Value last = p.emit<arith::AddIOp>(query, indexValue(p, past));
      return keepIf(p.emit<arith::CmpIOp>(ule, axes.position('k'), last), x[0]);
    });

  StringRef over = p.draw.pick({"qk", "k", "bqk", "bhgqk"});
  Type type = kind == Boolean ? p.builder.getI1Type() : wide;
  Dims dims = axes.dims(over);
  uint64_t seed = p.draw.seed();
  Value mask = p.argument(tensorType(dims, type), [&](Flavour flavour) {
    Tensor data{*elementTypeOf(type), sizesOf(dims)};
    Random random(seed, uint64_t(flavour));
    forEachIndex(data.shape, [&](Indices point) {
      bool isVisible = point.back() == 0 || random.chance(60);
      double bias = isVisible ? double(random.range(-2, 2)) / 2 : -INFINITY;
      data.elements.push_back(kind == Boolean ? Element::boolean(isVisible)
                                              : Element::real(bias));
    });
    return data;
  });
  return axes.compute({scores, {mask, axes.present(over)}}, result,
                      [&](ValueRange x) -> Value {
                        if (kind == Boolean)
                          return keepIf(x[1], x[0]);
                        return p.emit<arith::AddFOp>(x[0], x[1]);
                      });
}

Named Attention::rowMaximum(const Named &scores, const Named &init) {
  return axes.compute(scores, init, [&](ValueRange x) {
    return emitNamed(p, p.draw.pick({"arith.maximumf", "arith.maxnumf"}), x);
  });
}

Named Attention::rowSum(const Named &terms, const Named &init) {
  return axes.compute(
      terms, init, [&](ValueRange x) { return emitNamed(p, "arith.addf", x); });
}

/// Reduces each row by a parallel loop, which a GPU gives a thread for each
/// key.
Named Attention::acrossKeys(StringRef combiner, double identity,
                            const Named &terms) {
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

Named Attention::exponentials(const Named &x, const Named &maximum) {
  return axes.compute(
      {x, maximum}, axes.empty(x.axes, wide), [&](ValueRange v) {
        return p.emit<math::ExpOp>(p.emit<arith::SubFOp>(v[0], v[1]));
      });
}

Named Attention::elementwise(StringRef op, const Named &left,
                             const Named &right) {
  return axes.compute(
      {left, right}, axes.empty(left.axes, wide),
      [&](ValueRange x) { return emitNamed(p, op, x.drop_back()); });
}

Named Attention::softmax(const Named &scores) {
  if (!p.draw.chance(50)) {
    Value init = axes.empty(scores.axes, wide).value;
    return {p.emitTensor<linalg::SoftmaxOp>(p.sizes(init), init.getType(),
                                            scores.value, init,
                                            scores.axes.size() - 1),
            scores.axes};
  }
  // A grid has three dimensions, and a warp shuffles 32 bits at a time.
  if (scores.axes.size() <= 4 && wide.isF32() && p.draw.chance(40)) {
    Named powers =
        exponentials(scores, acrossKeys("arith.maximumf", -INFINITY, scores));
    return elementwise("arith.divf", powers,
                       acrossKeys("arith.addf", 0, powers));
  }
  Named maximum = rowMaximum(scores, axes.constant("bhgq", wide, -INFINITY));
  Named powers = exponentials(scores, maximum);
  return elementwise("arith.divf", powers,
                     rowSum(powers, axes.constant("bhgq", wide, 0)));
}

/// The `size` keys from `start`, out of `tensor`.
Named Attention::keyBlock(const Named &tensor, Value start, Value size) {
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

/// Softmax and the product with `values` in one loop over blocks of keys, with
/// a running maximum and sum.
Named Attention::online(const Named &scores, const Named &values) {
  SmallVector<Named> state = {axes.constant("bhgq", wide, -INFINITY),
                              axes.constant("bhgq", wide, 0),
                              axes.constant("bhgqe", wide, 0)};
  auto rebind = [&](ValueRange range) {
    for (auto [tensor, value] : llvm::zip_equal(state, range))
      tensor.value = p.withSizes(value, sizesOf(axes.dims(tensor.axes)));
  };
  auto carried = [&] {
    return llvm::map_to_vector(state, [](const Named &x) { return x.value; });
  };

  int64_t block = p.draw.range(1, 4);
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
    Named blockScores = keyBlock(scores, arguments[0], size);
    Named blockValues = keyBlock(values, arguments[0], size);

    Named maximum = rowMaximum(blockScores, state[0]);
    Named rescale = exponentials(state[0], maximum);
    // The size of the last block differs, so the scores are overwritten.
    Named powers = axes.compute(maximum, blockScores, [&](ValueRange x) {
      return p.emit<math::ExpOp>(p.emit<arith::SubFOp>(x[1], x[0]));
    });
    Named sum = rowSum(powers, elementwise("arith.mulf", state[1], rescale));
    state = {maximum, sum,
             contract(powers, blockValues,
                      elementwise("arith.mulf", state[2], rescale))};
    p.emit<scf::YieldOp>(carried());
  });
  rebind(loop.getResults());
  return elementwise("arith.divf", state[2], state[1]);
}

Value Attention::emit() {
  Named queries = axes.input("bhgqd", narrow, queryData);
  Named keys = keysOrValues('d', integersIn(-2, 2));
  Named values = keysOrValues('e', valueData);
  Named scores =
      masked(scaled(contract(queries, keys, axes.constant("bhgqk", wide, 0))));

  Named output;
  // MLIR allows no slice of an empty tensor.
  if (numElements(sizesOf(axes.dims("qe"))) > 0 && p.draw.chance(30)) {
    output = online(scores, values);
  } else {
    Named weights = softmax(scores);
    output = contract(weights, values, axes.constant("bhgqe", wide, 0));
  }
  if (wide != narrow && p.draw.chance(50))
    output =
        axes.compute(output, axes.empty(output.axes, narrow),
                     [&](ValueRange x) { return convert(p, x[0], narrow); });
  return output.value;
}

void rules::attention(Program &p) { p.offer(Attention(p).emit()); }

} // namespace misfold
