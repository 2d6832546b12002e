//===- Slices.cpp - Rules for tensor.gather and tensor.scatter ------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/engine/Builders.h"
#include "ir/case/Constants.h"

using namespace mlir;

namespace misfold {

namespace {
/// The slices that an op gathers or scatters. Each row of `indices` holds
/// coordinates for the `chosen` dimensions, and no two rows are equal.
struct Slices {
  Shape chosen;
  Value indices;
  /// The shape of all the slices stacked: the gather's result, or the scatter's
  /// source.
  Dims dims;
};
} // namespace

static Slices drawSlices(Program &p, Value tensor) {
  Dims whole = p.dims(tensor);
  Shape chosen = p.draw.subset(whole.size(), 40);
  if (chosen.empty())
    chosen = {p.draw.below(whole.size())};
  Shape bounds = sizesOf(select(whole, chosen));
  int64_t points = numElements(bounds), first = p.draw.range(0, 7);
  Dims dims = {{p.draw.range(1, std::min<int64_t>(points, 3)), drawDynamic(p)}};

  Tensor data{p.draw.pick({ElementType::index(), ElementType::integer(32)}),
              {dims[0].size, int64_t(chosen.size())}};
  for (int64_t i = dims[0].size; i > 0; --i) {
    int64_t point = (first + i) % points;
    for (int64_t bound : bounds) {
      data.elements.push_back(Element::integer(data.type, point % bound));
      point /= bound;
    }
  }
  Type type = tensorType({dims[0], Dim{data.shape[1]}}, p.typeOf(data.type));
  Value indices = p.draw.chance(50)
                      ? buildConstant(p.builder, type, data)
                      : p.argument(type, [&](Flavour) { return data; });

  bool keepsDims = !p.draw.chance(50);
  for (auto [d, dim] : llvm::enumerate(whole))
    if (!llvm::is_contained(chosen, int64_t(d)))
      dims.push_back(dim);
    else if (keepsDims)
      dims.push_back({1});
  return {chosen, indices, dims};
}

static constexpr OperandNeeds sliceable = {
    .leastRank = 1, .mostRank = maxRank - 1, .notEmpty = true};

void rules::gatherSlices(Program &p) {
  Value tensor = mainTensor(p, sliceable);
  Slices slices = drawSlices(p, tensor);
  p.offer(p.emitTensor<tensor::GatherOp>(
      sizesOf(slices.dims), tensorType(slices.dims, elementOf(tensor)), tensor,
      slices.indices, slices.chosen, /*unique=*/p.draw.chance(30)));
}

void rules::scatterSlices(Program &p) {
  Value tensor = mainTensor(p, sliceable);
  Slices slices = drawSlices(p, tensor);
  Value source = tensorOperand(p, slices.dims, elementOf(tensor));
  p.offer(p.emitTensor<tensor::ScatterOp>(p.sizes(tensor), tensor.getType(),
                                          source, tensor, slices.indices,
                                          slices.chosen, /*unique=*/true));
}

} // namespace misfold
