//===- TosaReduction.cpp - Reductions, products and windows ---------------===//

#include "oracles/evaluator/Reductions.h"
#include "oracles/evaluator/dialects/Tosa.h"

using namespace mlir;

namespace misfold {

using Terms = std::vector<Element>;
/// Makes one element of the result of an op from at least one term.
using Reducer = Element (*)(Machine &, Operation *, const Terms &);

static Element sum(Machine &m, ElementType type, const Terms &terms) {
  FloatArithmetic real(type, m.profile());
  if (type.isFloat() && m.profile())
    return boundSum(real, terms);
  Element total = Element::number(type, 0);
  for (const Element &term : terms) {
    if (type.isFloat() ? !term.isKnown() : !m.requireExact(term))
      return term;
    total = type.isFloat()
                ? real.add(total, term)
                : mustFit(m, type,
                          __int128(total.asSigned(type)) + term.asSigned(type));
  }
  return total;
}

static ElementType resultType(Machine &m, Operation *op) {
  return m.elementType(op->getResult(0).getType());
}

static Element sumOf(Machine &m, Operation *op, const Terms &terms) {
  return sum(m, resultType(m, op), terms);
}

static Element productOf(Machine &m, Operation *op, const Terms &terms) {
  ElementType type = resultType(m, op);
  FloatArithmetic real(type, m.profile());
  if (std::optional<Element> unknown = propagateUnknown(terms))
    return *unknown;
  if (type.isFloat() && m.profile())
    return boundProduct(real, terms);
  Element total = Element::number(type, 1);
  for (const Element &term : terms)
    total =
        type.isFloat()
            ? real.multiply(total, term)
            : Element::integer(type, total.asUnsigned() * term.asUnsigned());
  return total;
}

template <Extreme which>
static Element extremeOf(Machine &m, Operation *op, const Terms &terms) {
  Element best = terms.front();
  for (const Element &term : terms)
    best = extreme(m, op, which, best, term);
  return best;
}

static Element argmaxOf(Machine &m, Operation *op, const Terms &terms) {
  if (std::optional<Element> unknown = propagateUnknown(terms))
    return *unknown;
  ElementType type = m.elementType(op->getOperand(0).getType());
  auto isNaN = [&](const Element &x) {
    return type.isFloat() && std::isnan(x.low());
  };
  size_t best = 0;
  for (auto [i, term] : llvm::drop_begin(llvm::enumerate(terms))) {
    std::optional<bool> wins = isGreater(type, term, terms[best]);
    if (isNaN(term) != isNaN(terms[best]))
      wins = isNaN(term) != ignoresNaN(op);
    if (!wins)
      return Element::unknown();
    best = *wins ? i : best;
  }
  return Element::integer(resultType(m, op), best);
}

template <Reducer reducer, bool keepsAxis = true>
static void reduce(Machine &m, Operation *op) {
  Array input = tosaOperand(m, op->getOperand(0));
  size_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  if (!m.require(axis < input.rank(), "there is no such axis"))
    return;
  Shape sizes = input.sizes;
  sizes[axis] = 1;
  if (!keepsAxis)
    sizes.erase(sizes.begin() + axis);
  define(m, op->getResult(0), sizes, [&](Indices point) {
    Shape source(point.begin(), point.end());
    if (!keepsAxis)
      source.insert(source.begin() + axis, 0);
    Terms terms;
    for (; source[axis] < input.sizes[axis]; ++source[axis])
      terms.push_back(m.load(input, source));
    return reducer(m, op, terms);
  });
}

namespace {
/// An operand whose elements are taken relative to a zero point, in the type of
/// an accumulator.
struct Factor {
  Factor(Machine &m, Value value, size_t rank, Value zero, ElementType wide)
      : m(m), array(tosaOperand(m, value, rank)), zero(zeroPoint(m, zero)),
        wide(wide) {}

  Element at(Indices point) const {
    if (wide.isFloat())
      return m.load(array, point);
    return Element::integer(wide, integerAt(m, array, point) - zero);
  }

  Machine &m;
  Array array;
  int64_t zero;
  ElementType wide;
};

/// Where the taps of a sliding window are, along one axis.
struct Window {
  int64_t taps, stride, dilation, before, after;
  /// It slides over the result, and spreads the input's elements by `stride`.
  bool isTransposed = false;

  int64_t resultSize(Machine &m, int64_t size) const {
    if (isTransposed)
      return (size - 1) * stride + before + after + taps;
    int64_t span = size + before + after - (taps - 1) * dilation - 1;
    m.require(span >= 0 && span % stride == 0, "the last window is misplaced");
    return span / stride + 1;
  }
  /// The input's index for a tap; negative between its elements.
  int64_t source(int64_t index, int64_t tap) const {
    if (!isTransposed)
      return index * stride - before + tap * dilation;
    int64_t spread = index - before - tap;
    return spread % stride == 0 ? spread / stride : -1;
  }
};
using Windows = SmallVector<Window, 3>;
} // namespace

/// A product that may go unrounded into a sum.
static Element term(Machine &m, ElementType type, const Element &a,
                    const Element &b) {
  if (std::optional<Element> unknown = propagateUnknown({a, b}))
    return *unknown;
  if (!type.isFloat())
    return Element::integer(type, a.asUnsigned() * b.asUnsigned());
  std::optional<Profile> fused = m.profile();
  if (fused)
    fused->contraction = true;
  FloatArithmetic real(type, fused);
  return real.multiply(real.flush(a), real.flush(b));
}

static void matmul(Machine &m, tosa::MatMulOp op) {
  ElementType type = resultType(m, op);
  Factor a(m, op.getA(), 3, op.getAZp(), type);
  Factor b(m, op.getB(), 3, op.getBZp(), type);
  const Shape &left = a.array.sizes, &right = b.array.sizes;
  m.require(left[0] == right[0] && left[2] == right[1],
            "the operands differ in size");
  define(m, op.getResult(), {left[0], left[1], right[2]}, [&](Indices at) {
    Terms terms(left[2]);
    for (int64_t k = 0; k < left[2]; ++k)
      terms[k] = term(m, type, a.at(Shape{at[0], at[1], k}),
                      b.at(Shape{at[0], k, at[2]}));
    return sum(m, type, terms);
  });
}

static Windows windowsOf(Operation *op, Indices taps) {
  auto list = [&](StringRef name) {
    return op->getAttrOfType<DenseI64ArrayAttr>(name);
  };
  bool isTransposed = isa<tosa::TransposeConv2DOp>(op);
  DenseI64ArrayAttr pads = list(isTransposed ? "out_pad" : "pad");
  Windows windows;
  for (auto [d, count] : llvm::enumerate(taps))
    windows.push_back({count, list("stride")[d],
                       list("dilation") ? list("dilation")[d] : 1, pads[2 * d],
                       pads[2 * d + 1], isTransposed});
  return windows;
}

/// The windows slide along all axes but the first and the last.
static Shape slidSizes(Machine &m, Shape sizes, const Windows &windows) {
  for (auto [d, window] : llvm::enumerate(windows))
    if (m.require(window.taps > 0 && window.stride > 0, "the window is empty"))
      sizes[d + 1] = window.resultSize(m, sizes[d + 1]);
  return sizes;
}

/// Calls `visit` with each tap at `point` of the result, and the input's point.
static void forEachTap(Machine &m, const Windows &windows, Indices point,
                       function_ref<void(Indices, Shape &)> visit) {
  Shape source(point.begin(), point.end());
  m.forEachPoint(llvm::map_to_vector(windows, std::mem_fn(&Window::taps)),
                 [&](Indices tap) {
                   for (auto [d, window] : llvm::enumerate(windows))
                     source[d + 1] = window.source(point[d + 1], tap[d]);
                   visit(tap, source);
                 });
}

/// The specification adds the bias last, in the result's type. Its tests of
/// precision also let an accumulator start from it.
static Element sumWithBias(Machine &m, ElementType wide, ElementType type,
                           Terms terms, const Element &bias) {
  auto narrow = [&](const Element &x) {
    if (!type.isFloat() || !x.isKnown())
      return x;
    return FloatArithmetic(type, m.profile()).convert(x.low(), x.high());
  };
  Element last = sum(m, type, {narrow(sum(m, wide, terms)), bias});
  if (!type.isFloat() || !m.profile())
    return last;
  terms.push_back(bias);
  Element first = narrow(sum(m, wide, terms));
  if (std::optional<Element> unknown = propagateUnknown({first, last}))
    return *unknown;
  if (first == last || !std::isfinite(first.low() - last.low()))
    return first == last ? first : Element::unknown();
  return Element::between(std::min(first.low(), last.low(), totalLess),
                          std::max(first.high(), last.high(), totalLess));
}

/// Without `local_bound`, a convolution may go through a transform that mixes
/// all of its input. So the error allowed grows with the largest element, and
/// one that is not finite leaves every result open.
static bool hasNoErrorBound(Machine &m, Operation *op, const Array &input) {
  auto isLocal = op->getAttrOfType<BoolAttr>("local_bound");
  if (!m.profile() || !input.type.isFloat() || (isLocal && isLocal.getValue()))
    return false;
  bool isFinite = true;
  m.forEachPoint(input.sizes, [&](Indices point) {
    Element x = m.load(input, point);
    isFinite &=
        x.isKnown() && std::isfinite(x.low()) && std::isfinite(x.high());
  });
  return !isFinite;
}

template <size_t rank>
static void convolve(Machine &m, Operation *op) {
  ElementType wide =
      m.elementType(op->getAttrOfType<TypeAttr>("acc_type").getValue());
  Factor input(m, op->getOperand(0), rank, op->getOperand(3), wide);
  Factor weight(m, op->getOperand(1), rank, op->getOperand(4), wide);
  Array bias = tosaOperand(m, op->getOperand(2), 1);

  // The weight is [taps, C, M] if depthwise, and else [OC, taps, IC].
  bool isDepthwise = isa<tosa::DepthwiseConv2DOp>(op);
  Indices shape = weight.array.sizes;
  int64_t channels = input.array.sizes.back();
  Windows windows = windowsOf(op, shape.subspan(!isDepthwise, rank - 2));
  Shape sizes = slidSizes(m, input.array.sizes, windows);
  sizes.back() = isDepthwise ? channels * shape.back() : shape.front();
  m.require(channels == shape[rank - 1 - isDepthwise] &&
                (bias.sizes[0] == 1 || bias.sizes[0] == sizes.back()),
            "the operands differ in size");

  bool isUnbounded = hasNoErrorBound(m, op, input.array);
  define(m, op->getResult(0), sizes, [&](Indices point) {
    Terms terms;
    auto addTerm = [&](Indices source, Indices ofWeight) {
      Element factor = weight.at(ofWeight);
      if (isInside(source, input.array.sizes))
        return terms.push_back(term(m, wide, input.at(source), factor));
      // A product with the padding may be skipped, even if it is a NaN.
      Element extra = term(m, wide, Element::number(wide, 0), factor);
      bool isOpen = wide.isFloat() && m.profile() && std::isnan(extra.low());
      terms.push_back(isOpen ? Element::unknown() : extra);
    };
    int64_t out = point.back();
    forEachTap(m, windows, point, [&](Indices tap, Shape &source) {
      if (isDepthwise) {
        source.back() = out / shape.back();
        return addTerm(
            source, Shape{tap[0], tap[1], source.back(), out % shape.back()});
      }
      Shape ofWeight(rank, out);
      llvm::copy(tap, ofWeight.begin() + 1);
      for (int64_t channel = 0; channel < channels; ++channel) {
        source.back() = ofWeight.back() = channel;
        addTerm(source, ofWeight);
      }
    });
    Element total = sumWithBias(m, wide, resultType(m, op), terms,
                                m.load(bias, Shape{out % bias.sizes[0]}));
    return isUnbounded && total.isKnown() ? Element::unknown() : total;
  });
}

static Element averageOf(Machine &m, Operation *pool, const Terms &elements) {
  auto op = cast<tosa::AvgPool2dOp>(pool);
  ElementType wide = m.elementType(op.getAccType()), type = resultType(m, op);
  int64_t inputZero = zeroPoint(m, op.getInputZp());
  int64_t outputZero = zeroPoint(m, op.getOutputZp());
  int64_t count = std::ssize(elements);
  Terms terms = elements;
  if (!type.isFloat())
    for (Element &x : terms)
      if (m.requireExact(x))
        x = Element::integer(wide, x.asSigned(type) - inputZero);
  Element total = sum(m, wide, terms);
  if (!total.isKnown())
    return total;

  if (!type.isFloat()) {
    // A multiplication by the reciprocal, to 30 bits.
    unsigned bits = std::bit_width(uint64_t(count - 1));
    __int128 multiplier = (__int128((1 << 30) + 1) << bits) / count;
    return saturate(
        type, roundingShift(total.asSigned(wide) * multiplier, 30 + bits) +
                  outputZero);
  }
  Element mean = FloatArithmetic(wide, m.profile())
                     .divide(total, Element::number(wide, double(count)));
  if (!mean.isKnown())
    return mean;
  return FloatArithmetic(type, m.profile()).convert(mean.low(), mean.high());
}

template <Reducer reducer>
static void pool(Machine &m, Operation *op) {
  Array input = tosaOperand(m, op->getOperand(0), 4);
  Windows windows = windowsOf(
      op, op->getAttrOfType<DenseI64ArrayAttr>("kernel").asArrayRef());
  Shape sizes = slidSizes(m, input.sizes, windows);
  define(m, op->getResult(0), sizes, [&](Indices point) {
    Terms terms;
    forEachTap(m, windows, point, [&](Indices, Shape &source) {
      if (isInside(source, input.sizes))
        terms.push_back(m.load(input, source));
    });
    return m.require(!terms.empty(), "a window is all padding")
               ? reducer(m, op, terms)
               : Element::poison();
  });
}

void addTosaReductionOps(OpTable &table) {
  table.add("tosa.reduce_sum", reduce<sumOf>);
  table.add("tosa.reduce_product", reduce<productOf>);
  table.add("tosa.reduce_min", reduce<extremeOf<Extreme::Least>>);
  table.add("tosa.reduce_max", reduce<extremeOf<Extreme::Greatest>>);
  // As a signed i1, true is the lesser.
  table.alias("tosa.reduce_any", "tosa.reduce_min");
  table.alias("tosa.reduce_all", "tosa.reduce_max");
  table.add("tosa.argmax", reduce<argmaxOf, /*keepsAxis=*/false>);
  table.add(matmul);
  table.add("tosa.conv2d", convolve<4>);
  table.add("tosa.conv3d", convolve<5>);
  table.add("tosa.depthwise_conv2d", convolve<4>);
  table.add("tosa.transpose_conv2d", convolve<4>);
  table.add("tosa.max_pool2d", pool<extremeOf<Extreme::Greatest>>);
  table.add("tosa.avg_pool2d", pool<averageOf>);
}

} // namespace misfold
