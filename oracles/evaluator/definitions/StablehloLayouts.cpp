//===- StablehloLayouts.cpp - StableHLO's ops that move elements ----------===//

#include "oracles/evaluator/definitions/Stablehlo.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace misfold {

Axes fieldOf(Operation *op, StringRef attribute, StringRef field) {
  SmallVector<StringRef> groups, words;
  if (llvm::Regex(
          ("[^_a-z]" + field + "[[:space:]]*=[[:space:]]*(\\[[^]]*|[0-9]+)")
              .str())
          .match(attributeText(op, attribute), &groups))
    llvm::SplitString(groups[1], words, "[, \t\r\n");
  Axes numbers;
  for (StringRef word : words)
    requireValid(llvm::to_integer(word, numbers.emplace_back()),
                 field + " is not a list of numbers");
  return numbers;
}

Exprs indicesIn(const Expr &list, int64_t count) {
  Exprs all;
  for (int64_t i : axesIn(0, count))
    all.push_back(list.at({list.definer->index(i)}).toIndex());
  return all;
}

Expr padded(const Expr &tensor, const Expr &value, const Exprs &low,
            const Exprs &high, const Exprs &interior) {
  Definer &d = *tensor.definer;
  Exprs own = tensor.sizes(), sizes;
  for (int64_t i : axesIn(0, tensor.rank()))
    sizes.push_back(low[i] + own[i] +
                    maximum(own[i] - 1, d.index(0)) * interior[i] + high[i]);
  Expr positions = d.generate(own, [&](Exprs point) {
    for (int64_t i : axesIn(0, tensor.rank()))
      point[i] = low[i] + point[i] * (interior[i] + 1);
    return positionOf(d, point, sizes);
  });
  return d.overwrite(d.splat(sizes, value), positions, tensor);
}

static Exprs pad(Definer &d) {
  auto amounts = [&](StringRef name) { return d.indices(d.integers(name)); };
  return {padded(d.operand(0), d.operand(1).at({}), amounts("edge_padding_low"),
                 amounts("edge_padding_high"), amounts("interior_padding"))};
}

static Exprs dynamicPad(Definer &d) {
  auto amounts = [&](int64_t i) {
    return indicesIn(d.operand(i), d.operand(0).rank());
  };
  return {padded(d.operand(0), d.operand(1).at({}), amounts(2), amounts(3),
                 amounts(4))};
}

/// The sizes of the result: in the last operand if the op is a `dynamic_` one.
template <bool isDynamic>
static Exprs sizesOfResult(Definer &d) {
  if (!isDynamic)
    return d.resultSizes();
  auto type = d.op->getNumResults() == 1
                  ? dyn_cast<RankedTensorType>(d.op->getResult(0).getType())
                  : nullptr;
  requireValid(bool(type), "the result must be a ranked tensor");
  return indicesIn(d.operand(int64_t(d.op->getNumOperands()) - 1),
                   type.getRank());
}

template <bool isDynamic>
static Exprs broadcastInDim(Definer &d) {
  Expr source = d.operand(0);
  Axes along = d.integers("broadcast_dimensions");
  requireValid(llvm::all_of(along, [](int64_t axis) { return axis >= 0; }),
               "a dimension is negative");
  Exprs sizes = sizesOfResult<isDynamic>(d), own = source.sizes();
  auto type = dyn_cast<RankedTensorType>(d.rawOperand(0).getType());
  if (!type || !type.hasStaticShape())
    return {d.generate(sizes, [&](const Exprs &point) {
      Exprs from = point.select(along);
      for (int64_t i : axesIn(0, from.count()))
        from[i] = choose(own[i] == 1, d.index(0), from[i]);
      return source.at(from);
    })};
  for (int64_t i : axesIn(0, source.rank()))
    along[i] = type.getDimSize(i) == 1 ? -1 : along[i];
  return {d.broadcast(sizes, {source, along})};
}

template <bool isDynamic>
static Exprs iota(Definer &d) {
  Expr zero = d.resultZero();
  return {d.generate(sizesOfResult<isDynamic>(d), [&](const Exprs &point) {
    return point[d.integer("iota_dimension")].to(zero);
  })};
}

template <bool isDynamic>
static Exprs reshapeTo(Definer &d) {
  return {d.reshape(d.operand(0), sizesOfResult<isDynamic>(d))};
}

static Exprs transposeBy(Definer &d) {
  Axes order = d.integers("permutation");
  requireValid(isPermutationVector(order),
               "the attribute is not a permutation");
  Expr source = d.operand(0);
  return {d.broadcast(source.sizes().select(order),
                      {source, invertPermutationVector(order)})};
}

static Exprs reverseAlong(Definer &d) {
  Expr source = d.operand(0);
  Exprs sizes = source.sizes();
  return {d.generate(sizes, [&](Exprs point) {
    for (int64_t axis : d.integers("dimensions"))
      point[axis] = sizes[axis] - 1 - point[axis];
    return source.at(point);
  })};
}

static Exprs staticSlice(Definer &d) {
  Expr source = d.operand(0);
  Exprs starts = d.indices(d.integers("start_indices")),
        ends = d.indices(d.integers("limit_indices")),
        strides = d.indices(d.integers("strides")), sizes;
  for (int64_t i : axesIn(0, source.rank()))
    sizes.push_back((ends[i] - starts[i] + strides[i] - 1) / strides[i]);
  return {d.generate(sizes, [&](Exprs point) {
    for (int64_t i : axesIn(0, source.rank()))
      point[i] = starts[i] + point[i] * strides[i];
    return source.at(point);
  })};
}

static Exprs concatenateAlong(Definer &d) {
  int64_t axis = d.integer("dimension");
  Exprs parts = d.operands(), sizes = parts[0].sizes(), starts = {d.index(0)};
  for (const Expr &part : parts)
    starts.push_back(starts.back() + part.sizes()[axis]);
  sizes[axis] = starts.back();
  Expr whole = d.splat(sizes, d.resultZero());
  for (int64_t i : axesIn(0, parts.count())) {
    Expr positions = d.generate(parts[i].sizes(), [&](Exprs point) {
      point[axis] = point[axis] + starts[i];
      return positionOf(d, point, sizes);
    });
    whole = d.overwrite(whole, positions, parts[i]);
  }
  return {whole};
}

static Exprs dimensionSize(Definer &d) {
  return {d.splat(
      {}, d.operand(0).sizes()[d.integer("dimension")].to(d.resultZero()))};
}

void addStablehloLayouts(DefinitionTable &table) {
  table.rules["stablehlo.broadcast_in_dim"] = broadcastInDim<false>;
  table.rules["stablehlo.dynamic_broadcast_in_dim"] = broadcastInDim<true>;
  table.rules["stablehlo.iota"] = iota<false>;
  table.rules["stablehlo.dynamic_iota"] = iota<true>;
  table.rules["stablehlo.reshape"] = reshapeTo<false>;
  table.rules["stablehlo.dynamic_reshape"] = reshapeTo<true>;
  table.rules["stablehlo.pad"] = pad;
  table.rules["stablehlo.dynamic_pad"] = dynamicPad;
  table.rules["stablehlo.transpose"] = transposeBy;
  table.rules["stablehlo.reverse"] = reverseAlong;
  table.rules["stablehlo.slice"] = staticSlice;
  table.rules["stablehlo.concatenate"] = concatenateAlong;
  table.rules["stablehlo.get_dimension_size"] = dimensionSize;
}

} // namespace misfold
