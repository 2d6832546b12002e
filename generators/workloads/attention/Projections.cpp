//===- Projections.cpp - What models do to Q, K and V first ---------------===//

#include "generators/workloads/attention/Projections.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"
#include "generators/engine/Operands.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// An argument whose elements are drawn from `values`.
static NamedTensor tableOf(Program &p, Axes &axes, StringRef letters, Type type,
                           std::vector<double> values) {
  Dims dims = axes.dims(letters);
  return {p.argument(
              tensorType(dims, type), sizesOf(dims),
              [&](ElementType element, Flavour, int64_t, Random &random) {
                return Element::number(
                    element, values[random.range(0, std::ssize(values) - 1)]);
              }),
          axes.present(letters)};
}

/// The second half of the features, negated, and then the first half: with
/// slices and a concatenation, as exported from PyTorch.
static Value halvesSwapped(Program &p, Axes &axes, const NamedTensor &x) {
  Dims dims = p.dims(x.value);
  Dims half = dims;
  half.back() = {dims.back().size / 2};
  auto slice = [&](int64_t start) {
    Dims offsets(dims.size(), Dim{0});
    offsets.back().size = start;
    return p.emitTensor<tensor::ExtractSliceOp>(
        sizesOf(half), x.value, mixed(p, offsets), mixed(p, half),
        mixed(p, Dims(dims.size())));
  };
  Value first = slice(0), second = slice(half.back().size);
  NamedTensor negated =
      axes.compute(NamedTensor{second, x.axes},
                   {emptyTensor(p, half, elementOf(first)), x.axes},
                   [&](ValueRange in) { return p.emit<arith::NegFOp>(in[0]); });
  return p.emitTensor<tensor::ConcatOp>(sizesOf(dims), dims.size() - 1,
                                        ValueRange{negated.value, first});
}

NamedTensor rotated(Program &p, Axes &axes, const NamedTensor &x, char tokens) {
  // The tables hold no true sines and cosines, so that the result stays exact.
  Type type = elementOf(x.value);
  std::string letters = {tokens, 'd'};
  SmallVector<NamedTensor> inputs = {
      x, tableOf(p, axes, letters, type, {1, 1, -1}),
      tableOf(p, axes, letters, type, {0, 0, 1, -1})};
  bool isInterleaved = p.draw.chance(50);
  if (!isInterleaved)
    inputs.push_back({halvesSwapped(p, axes, x), x.axes});
  return axes.compute(
      inputs, axes.empty(x.axes, type), [&](ValueRange in) -> Value {
        Value partner = in[3];
        if (isInterleaved) {
          SmallVector<Value> at;
          for (char axis : x.axes)
            at.push_back(axes.position(axis));
          Value own = at.back();
          at.back() = p.emit<arith::XOrIOp>(own, constantIndex(p, 1));
          Value isEven =
              p.emit<arith::CmpIOp>(arith::CmpIPredicate::ult, own, at.back());
          partner = p.emit<tensor::ExtractOp>(x.value, at);
          partner = p.emit<arith::SelectOp>(
              isEven, p.emit<arith::NegFOp>(partner), partner);
        }
        Value straight = p.emit<arith::MulFOp>(in[0], in[1]);
        return p.emit<arith::AddFOp>(straight,
                                     p.emit<arith::MulFOp>(partner, in[2]));
      });
}

NamedTensor dequantized(Program &p, Axes &axes, StringRef letters, Type type) {
  Type stored = p.draw.pick<Type>({p.builder.getI8Type(), p.builder.getI8Type(),
                                   p.builder.getI4Type(),
                                   p.builder.getType<Float8E4M3FNType>()});
  NamedTensor cache =
      tableOf(p, axes, letters, stored, {-4, -3, -2, -1, 0, 1, 2, 3, 4});
  NamedTensor scales = tableOf(p, axes, letters.drop_back(), type, {0.5, 1, 2});
  return axes.compute(
      {cache, scales}, axes.empty(letters, type), [&](ValueRange x) {
        return p.emit<arith::MulFOp>(convert(p, x[0], type), x[1]);
      });
}

} // namespace misfold
