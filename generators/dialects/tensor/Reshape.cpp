//===- Reshape.cpp - Rules for tensor casts and reshapes ------------------===//

#include "generators/dialects/tensor/Links.h"
#include "generators/dialects/tensor/Rules.h"

using namespace mlir;

namespace misfold {

void rules::cast(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1});
  Dims dims = p.dims(tensor);
  for (Dim &dim : dims)
    dim.isDynamic = p.draw.chance(50);
  p.offer(p.emitTensor<tensor::CastOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor));
}

/// Splits `whole` into `count` dimensions whose product is its size. At least
/// one is dynamic if `whole` is, and none otherwise.
static Dims factorize(Program &p, Dim whole, size_t count) {
  Dims factors(count);
  int64_t left = whole.size;
  Shape order = p.draw.permutation(count);
  for (int64_t d : llvm::drop_begin(order)) {
    auto divisors = llvm::filter_to_vector(
        llvm::seq<int64_t>(1, left == 0 ? 4 : left + 1),
        [&](int64_t divisor) { return left % divisor == 0; });
    factors[d] = {p.draw.pick(divisors), whole.isDynamic && p.draw.chance(10)};
    left /= factors[d].size;
  }
  factors[order.front()] = {left, whole.isDynamic};
  return factors;
}

/// A reassociation of `rank` dimensions that merges each dimension listed in
/// the sorted `units` into a neighbouring group.
static Groups groupsAbsorbing(Program &p, size_t rank, const Shape &units) {
  Groups groups;
  Shape others = complement(rank, units);
  int64_t next = 0;
  for (auto [i, d] : llvm::enumerate(others)) {
    int64_t end = i + 1 == others.size() ? int64_t(rank)
                                         : p.draw.range(d + 1, others[i + 1]);
    llvm::append_range(groups.emplace_back(), llvm::seq(next, end));
    next = end;
  }
  return groups;
}

/// Emits an `expand_shape` that adds `count` dimensions of size 1. Patterns
/// treat this case specially, as the inverse of a rank-reducing slice.
static Value withUnits(Program &p, Value tensor, size_t count) {
  Dims dims = p.dims(tensor);
  Shape units = p.draw.permutation(dims.size() + count);
  units.resize(count);
  llvm::sort(units);
  for (int64_t d : units)
    dims.insert(dims.begin() + d, Dim{1});
  return expanded(p, tensor, groupsAbsorbing(p, dims.size(), units), dims);
}

void rules::expandShape(Program &p) {
  Value tensor = mainTensor(p, {.mostRank = maxRank - 1});
  if (auto producer = tensor.getDefiningOp<tensor::CollapseShapeOp>();
      producer && p.draw.chance(30))
    return p.offer(expanded(p, tensor, producer.getReassociationIndices(),
                            p.dims(producer.getSrc())));

  // Sometimes make every size dynamic, so that patterns cannot tell from the
  // types how the dimensions correspond.
  if (drawDynamic(p) && p.draw.chance(60)) {
    Dims hidden = p.dims(tensor);
    for (Dim &dim : hidden)
      dim.isDynamic = true;
    tensor = castTo(p, tensor, hidden);
  }
  Dims source = p.dims(tensor);
  size_t added =
      std::min<size_t>(p.draw.pick({1, 1, 2, 3}), maxRank - source.size());
  if (source.empty() || p.draw.chance(20))
    return p.offer(withUnits(p, tensor, added));

  SmallVector<size_t> counts(source.size(), 1);
  for (; added > 0; --added)
    ++counts[p.draw.below(counts.size())];
  Dims dims;
  Groups groups;
  for (auto [dim, count] : llvm::zip_equal(source, counts)) {
    llvm::append_range(groups.emplace_back(),
                       llvm::seq<int64_t>(dims.size(), dims.size() + count));
    dims.append(factorize(p, dim, count));
  }
  p.offer(expanded(p, tensor, groups, dims));
}

void rules::collapseShape(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 2});
  Dims source = p.dims(tensor);
  if (auto producer = tensor.getDefiningOp<tensor::ExpandShapeOp>();
      producer && p.draw.chance(65)) {
    if (!p.draw.chance(60))
      return p.offer(collapsed(p, tensor, producer.getReassociationIndices()));
    // Collapse to the rank that the `expand_shape` started from, but if
    // possible with different groups, so that the two ops do not cancel.
    Groups groups;
    for (int tries = 4; tries > 0; --tries) {
      Shape joined = p.draw.permutation(source.size());
      joined.resize(source.size() - producer.getSrcType().getRank());
      llvm::sort(joined);
      groups = groupsAbsorbing(p, source.size(), joined);
      if (groups != producer.getReassociationIndices())
        break;
    }
    return p.offer(collapsed(p, tensor, groups));
  }

  Shape units = complement(source.size(), {});
  llvm::erase_if(units, [&](int64_t d) { return source[d] != Dim{1}; });
  if (!units.empty() && p.draw.chance(35))
    return p.offer(
        collapsed(p, tensor, groupsAbsorbing(p, source.size(), units)));
  // Dimension `joined` always merges with the one before it, so that the rank
  // goes down.
  int64_t joined = p.draw.range(1, source.size() - 1);
  Groups groups = {{0}};
  for (int64_t d : llvm::seq<int64_t>(1, source.size())) {
    if (d != joined && !p.draw.chance(30))
      groups.emplace_back();
    groups.back().push_back(d);
  }
  p.offer(collapsed(p, tensor, groups));
}

void rules::reshape(Program &p) {
  Value tensor = mainTensor(p, {.leastRank = 1, .notEmpty = true});
  Dims dims = p.dims(tensor);
  SmallVector<Value> sizes;
  if (p.draw.chance(35)) {
    Shape order = maybeShuffled(p, complement(dims.size(), {}), 60);
    dims = select(dims, order);
    for (int64_t d : order)
      sizes.push_back(p.emit<tensor::DimOp>(tensor, d));
  } else {
    dims = factorize(p, {numElements(sizesOf(dims))}, p.draw.range(1, 4));
    for (Dim dim : dims)
      sizes.push_back(indexValue(p, dim.size));
  }
  if (p.draw.chance(10))
    for (Value &size : sizes)
      size = convert(p, size, p.builder.getI32Type());
  Value shape = p.emit<tensor::FromElementsOp>(sizes);
  dims = varyDynamic(p, dims);
  p.offer(p.emitTensor<tensor::ReshapeOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor, shape));
}

/// Casts a tensor to an unranked type and back. The unranked value is not
/// offered as an operand, because the other rules need ranked tensors.
void rules::unrankedCast(Program &p) {
  Value tensor = mainTensor(p);
  Dims dims = varyDynamic(p, p.dims(tensor));
  Value unranked = p.emit<tensor::CastOp>(
      UnrankedTensorType::get(elementOf(tensor)), tensor);
  if (p.draw.chance(30))
    p.offer(p.pin(p.emit<tensor::RankOp>(p.draw.pick({unranked, tensor})),
                  int64_t(dims.size())));
  if (!dims.empty() && p.draw.chance(30)) {
    unsigned d = p.draw.below(dims.size());
    p.offer(p.pin(p.emit<tensor::DimOp>(unranked, d), dims[d].size));
  }
  p.offer(p.emitTensor<tensor::CastOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), unranked));
}

void rules::bitcast(Program &p) {
  Value tensor = mainTensor(p);
  if (elementOf(tensor).isIndex())
    tensor = convert(p, tensor, p.builder.getI64Type());
  for (int64_t count = p.draw.range(1, 2); count > 0; --count) {
    Type element =
        p.typeOf(drawSameWidth(p.draw, *elementTypeOf(tensor.getType())));
    tensor = p.emitTensor<tensor::BitcastOp>(
        p.sizes(tensor), tensorType(p.dims(tensor), element), tensor);
  }
  p.offer(tensor);
}

} // namespace misfold
