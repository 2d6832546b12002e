//===- Masks.cpp - The masks of an attention ------------------------------===//

#include "generators/workloads/attention/Masks.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"
#include "generators/engine/Operands.h"
#include "generators/workloads/ModelSizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace misfold {

NamedTensor masked(Program &p, Axes &axes, const NamedTensor &scores) {
  Type wide = elementOf(scores.value);
  using enum arith::CmpIPredicate;
  enum : uint8_t { None, Causal, Window, Padding, Boolean, Additive };
  unsigned kind = p.draw.weighted({3, 3, 2, 2, 2, 2});
  if (kind == None)
    return scores;
  NamedTensor result = axes.empty(scores.axes, wide);
  auto keepIf = [&](Value isVisible, Value score) -> Value {
    return p.emit<arith::SelectOp>(isVisible, score,
                                   constant(p, wide, -INFINITY));
  };
  if (kind == Causal || kind == Window)
    return axes.compute(scores, result, [&](ValueRange x) {
      int64_t past = std::max<int64_t>(axes['k'].size - axes['q'].size, 0);
      Value query = axes.position('q');
      Value last = p.emit<arith::AddIOp>(query, indexValue(p, past));
      Value key = axes.position('k');
      Value isVisible = p.emit<arith::CmpIOp>(ule, key, last);
      if (kind == Window) {
        // With more queries than keys, the last queries must still see a key.
        int64_t width =
            std::max<int64_t>(axes['q'].size - axes['k'].size, 0) +
            drawAroundTiles(p.draw, std::max<int64_t>(axes['k'].size, 2));
        Value distance = p.emit<arith::SubIOp>(last, key);
        isVisible = p.emit<arith::AndIOp>(
            isVisible,
            p.emit<arith::CmpIOp>(slt, distance, indexValue(p, width)));
      }
      return keepIf(isVisible, x[0]);
    });
  if (kind == Padding) {
    Value lengths =
        p.argument(tensorType(axes.dims("b"), p.builder.getI32Type()),
                   sizesOf(axes.dims("b")), integersIn(1, axes['k'].size));
    return axes.compute(
        {scores, {lengths, axes.present("b")}}, result, [&](ValueRange x) {
          Value length = convert(p, x[1], p.builder.getIndexType());
          return keepIf(p.emit<arith::CmpIOp>(slt, axes.position('k'), length),
                        x[0]);
        });
  }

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

} // namespace misfold
