//===- Reshape.cpp - Casts, expansions and collapses ----------------------===//

#include "generators/Builders.h"
#include "generators/canonicalize/Rules.h"

using namespace mlir;

namespace misfold {

void rules::cast(Program &p) {
  Value tensor = subject(p, {.leastRank = 1});
  Dims dims = p.dims(tensor);
  for (Dim &dim : dims)
    dim.isDynamic = p.draw.chance(50);
  p.offer(p.emitTensor<tensor::CastOp>(
      sizesOf(dims), tensorType(dims, elementOf(tensor)), tensor));
}

/// `count` dimensions whose product is `whole`, and is as static as it is.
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

void rules::expandShape(Program &p) {
  Value tensor = subject(p, {.mostRank = maxRank - 1});
  if (auto undone = tensor.getDefiningOp<tensor::CollapseShapeOp>();
      undone && p.draw.chance(30))
    return p.offer(expanded(p, tensor, undone.getReassociationIndices(),
                            p.dims(undone.getSrc())));

  Dims source = p.dims(tensor);
  size_t added =
      std::min<size_t>(p.draw.pick({1, 1, 2, 3}), maxRank - source.size());
  if (source.empty())
    return p.offer(expanded(p, tensor, {}, Dims(added)));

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
  Value tensor = subject(p, {.leastRank = 2});
  if (auto undone = tensor.getDefiningOp<tensor::ExpandShapeOp>();
      undone && p.draw.chance(30))
    return p.offer(collapsed(p, tensor, undone.getReassociationIndices()));

  Dims source = p.dims(tensor);
  if (source == Dims(source.size()) && p.draw.chance(50))
    return p.offer(collapsed(p, tensor, {}));
  // At least this dimension joins the one before it.
  int64_t joined = p.draw.range(1, source.size() - 1);
  Groups groups = {{0}};
  for (int64_t d : llvm::seq<int64_t>(1, source.size())) {
    if (d != joined && !p.draw.chance(30))
      groups.emplace_back();
    groups.back().push_back(d);
  }
  p.offer(collapsed(p, tensor, groups));
}

} // namespace misfold
