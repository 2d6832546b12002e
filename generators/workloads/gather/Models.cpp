//===- Models.cpp - Embeddings and expert routing -------------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"
#include "generators/engine/Expression.h"
#include "generators/engine/Operands.h"
#include "generators/workloads/ModelSizes.h"
#include "generators/workloads/attention/Axes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// A table of small integers. It repeats after a prime number of elements, so
/// that a large table costs nothing to make, and any two nearby rows differ.
static NamedTensor tableArgument(Program &p, Axes &axes, StringRef letters,
                                 Type type) {
  Dims dims = axes.dims(letters);
  uint64_t seed = p.draw.seed() ^ p.style.dataSeed;
  return {p.argument(
              tensorType(dims, type),
              [&](Flavour flavour) {
                Tensor period = makeTensor(*elementTypeOf(type), {1009},
                                           integersIn(-4, 4), flavour, seed, 0);
                return Tensor{period.type, sizesOf(dims),
                              Elements::repeating(period.elements.edit(),
                                                  numElements(sizesOf(dims)))};
              }),
          axes.present(letters)};
}

/// Indices below `bound`, of which many are at its ends, or next to a power of
/// two where a narrow index would wrap. With `hasPadding`, some are -1.
static NamedTensor indexArgument(Program &p, Axes &axes, StringRef letters,
                                 int64_t bound, bool hasPadding = false) {
  Dims dims = axes.dims(letters);
  Type type = p.builder.getIntegerType(p.draw.pick({32, 64}));
  auto filler = [=](ElementType element, Flavour, int64_t, Random &random) {
    int64_t edges[] = {0,   bound - 1, 127,   128,   255,
                       256, 32767,     32768, 65535, 65536};
    int64_t edge = edges[random.range(0, std::ssize(edges) - 1)];
    return Element::integer(element, hasPadding && random.chance(20) ? -1
                                     : edge < bound && random.chance(40)
                                         ? edge
                                         : random.range(0, bound - 1));
  };
  return {p.argument(tensorType(dims, type), sizesOf(dims), filler),
          axes.present(letters)};
}

/// Element [`id`, d] of `table`, in the body of an op that has the loop d.
static Value lookUp(Program &p, Axes &axes, const NamedTensor &table,
                    Value id) {
  Value row = convert(p, id, p.builder.getIndexType());
  return p.emit<tensor::ExtractOp>(table.value,
                                   ValueRange{row, axes.position('d')});
}

/// v is the vocabulary, d the features, b the batch and t the tokens.
static NamedTensor drawVocabulary(Program &p, Axes &axes) {
  int64_t rows = p.draw.pick({1000, 257, 32'000, 32'769, 50'257, 65'537});
  axes['v'] = {rows, drawDynamic(p)};
  axes['d'] = {drawAroundTiles(p.draw, rows > 1000 ? 17 : 130)};
  axes['t'] = {drawAroundTiles(p.draw, 4000 / axes['d'].size), drawDynamic(p)};
  if (p.draw.chance(40))
    axes['b'] = {p.draw.range(1, 3), drawDynamic(p)};
  return tableArgument(p, axes, "vd", drawModelType(p));
}

/// Looks up each token, perhaps clamping its id, and adding a positional
/// embedding.
static Value embedding(Program &p) {
  Axes axes(p);
  NamedTensor table = drawVocabulary(p, axes);
  Type type = elementOf(table.value);
  bool clamps = p.draw.chance(30);
  NamedTensor ids =
      indexArgument(p, axes, "bt", axes['v'].size + (clamps ? 3 : 0), clamps);
  NamedTensor rows =
      axes.compute(ids, axes.empty("btd", type), [&](ValueRange x) {
        Value id = x[0];
        if (clamps) {
          id = p.emit<arith::MaxSIOp>(id, constant(p, id.getType(), 0));
          id = p.emit<arith::MinSIOp>(
              id, constant(p, id.getType(), double(axes['v'].size - 1)));
        }
        return lookUp(p, axes, table, id);
      });
  if (!p.draw.chance(40))
    return rows.value;
  return axes
      .compute({rows, tableArgument(p, axes, "td", type)},
               axes.empty("btd", type),
               [&](ValueRange x) {
                 return emitNamed(p, "arith.addf", x.drop_back());
               })
      .value;
}

/// The weighted sum or the maximum of the rows of each bag, of which an id of
/// -1 is padding.
static Value embeddingBag(Program &p) {
  Axes axes(p);
  NamedTensor table = drawVocabulary(p, axes);
  axes['b'] = {drawAroundTiles(p.draw, 9), drawDynamic(p)};
  Type type =
      p.draw.chance(50) ? p.builder.getF32Type() : elementOf(table.value);
  bool hasPadding = p.draw.chance(50), isMaximum = p.draw.chance(25);
  double neutral = isMaximum ? -100 : 0;
  SmallVector<NamedTensor> inputs = {
      indexArgument(p, axes, "bt", axes['v'].size, hasPadding)};
  if (!isMaximum && type.isF32() && p.draw.chance(50))
    inputs.push_back(tableArgument(p, axes, "bt", type));
  return axes
      .compute(
          inputs, axes.constant("bd", type, neutral),
          [&](ValueRange x) {
            Value zero = constant(p, x[0].getType(), 0);
            Value id = hasPadding ? p.emit<arith::MaxSIOp>(x[0], zero) : x[0];
            Value term = convert(p, lookUp(p, axes, table, id), type);
            if (inputs.size() > 1)
              term = p.emit<arith::MulFOp>(term, x[1]);
            if (hasPadding)
              term = p.emit<arith::SelectOp>(
                  p.emit<arith::CmpIOp>(arith::CmpIPredicate::sge, x[0], zero),
                  term, constant(p, type, neutral));
            return emitNamed(p, isMaximum ? "arith.maximumf" : "arith.addf",
                             {x.back(), term});
          })
      .value;
}

/// Adds each row of `slots` to the row of `sums` that `owners` names.
static Value scatterAdd(Program &p, Axes &axes, Value slots, Value owners,
                        Value sums) {
  auto loop = p.emit<scf::ForOp>(constantIndex(p, 0),
                                 constantIndex(p, p.sizes(slots)[0]),
                                 constantIndex(p, 1), sums);
  Dims row = {{1}, axes['d']};
  p.within(loop.getRegion(), {p.builder.getIndexType(), sums.getType()},
           [&](ValueRange x) {
             Value owner = convert(p, p.emit<tensor::ExtractOp>(owners, x[0]),
                                   p.builder.getIndexType());
             auto offsetsOf = [&](Value i) {
               return SmallVector<OpFoldResult>{i, p.builder.getIndexAttr(0)};
             };
             auto rowOf = [&](Value all, Value i) {
               return NamedTensor{p.emitTensor<tensor::ExtractSliceOp>(
                                      sizesOf(row), all, offsetsOf(i),
                                      mixed(p, row), mixed(p, Dims(2))),
                                  "td"};
             };
             NamedTensor added = rowOf(slots, x[0]);
             NamedTensor sum =
                 axes.compute(added, rowOf(x[1], owner), [&](ValueRange in) {
                   return emitNamed(p, "arith.addf", in);
                 });
             Value all = p.emit<tensor::InsertSliceOp>(
                 sum.value, x[1], offsetsOf(owner), mixed(p, row),
                 mixed(p, Dims(2)));
             p.emit<scf::YieldOp>(all);
           });
  return p.withSizes(loop.getResult(0), p.sizes(sums));
}

/// Sends t tokens to the c slots of each of e experts, applies each expert's
/// matrix, and brings the rows back: each token gathers its k slots, or each
/// slot is scattered to its token.
static Value expertRouting(Program &p) {
  Axes axes(p);
  axes['t'] = {drawAroundTiles(p.draw, 70)};
  axes['d'] = axes['f'] = {drawAroundTiles(p.draw, 20)};
  axes['e'] = {p.draw.pick({4, 2, 3})};
  axes['c'] = {drawAroundTiles(p.draw, 33)};
  axes['k'] = {p.draw.range(1, 2)};
  Type type = drawModelType(p), wide = p.builder.getF32Type();
  NamedTensor tokens = tableArgument(p, axes, "td", type);
  NamedTensor owners = indexArgument(p, axes, "ec", axes['t'].size);
  NamedTensor sent =
      axes.compute(owners, axes.empty("ecd", type),
                   [&](ValueRange x) { return lookUp(p, axes, tokens, x[0]); });
  NamedTensor results = axes.compute(
      {sent, tableArgument(p, axes, "edf", type)},
      axes.constant("ecf", wide, 0), [&](ValueRange x) {
        Value a = convert(p, x[0], wide), b = convert(p, x[1], wide);
        return p.emit<arith::AddFOp>(x[2], p.emit<arith::MulFOp>(a, b));
      });
  NamedTensor slots = {collapsed(p, results.value, groupsMerging(3, 0)), "sd"};
  NamedTensor sums = axes.constant("td", wide, 0);
  if (p.draw.chance(50))
    return scatterAdd(p, axes, slots.value,
                      collapsed(p, owners.value, groupsMerging(2, 0)),
                      sums.value);
  NamedTensor chosen = indexArgument(p, axes, "tk", p.sizes(slots.value)[0]);
  return axes
      .compute({chosen, tableArgument(p, axes, "tk", wide)}, sums,
               [&](ValueRange x) {
                 return p.emit<arith::AddFOp>(
                     x[2],
                     p.emit<arith::MulFOp>(lookUp(p, axes, slots, x[0]), x[1]));
               })
      .value;
}

void rules::modelGather(Program &p) {
  p.offerLarge(p.draw.pick({embedding, embeddingBag, expertRouting})(p));
}

} // namespace misfold
