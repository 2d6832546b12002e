//===- Indices.cpp - Rules for affine ops that compute indices ------------===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/loops/Rules.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using affine::AffineDelinearizeIndexOp;
using affine::AffineLinearizeIndexOp;

namespace misfold {

void rules::affineIndex(Program &p) {
  for (int count = p.draw.below(3); count > 0; --count)
    drawAffineIndex(p, {});
  p.offer(drawAffineIndex(p, {}));
}

/// One operand of `affine.linearize_index`: its basis element and its index.
using Digit = std::pair<Dim, Value>;

static Dim drawExtent(Program &p) {
  return {p.draw.pick({2, 3, 4, 1, 2, 4, 6, 8}), drawDynamic(p)};
}

/// An index from 0 to `extent` - 1 if `isBounded`. Otherwise a small index that
/// may be negative or too large.
static Value drawIndex(Program &p, int64_t extent, bool isBounded) {
  int64_t least = isBounded ? 0 : -extent - 2;
  int64_t most = isBounded ? extent - 1 : extent + 2;
  if (p.draw.chance(25))
    return constantIndex(p, p.draw.chance(50) ? 0 : p.draw.range(least, most));
  if (!isBounded && p.draw.chance(30))
    return drawAffineIndex(p, {});
  return smallIndex(p, least, most);
}

static SmallVector<OpFoldResult> basisOf(Program &p, ArrayRef<Dim> extents,
                                         bool hasOuterBound) {
  return llvm::map_to_vector(
      extents.drop_front(!hasOuterBound), [&](Dim extent) {
        return extent.isDynamic ? OpFoldResult(boundValue(p, extent))
                                : mixed(p, extent);
      });
}

static Values delinearized(Program &p, Value index, ArrayRef<Dim> extents,
                           bool hasOuterBound) {
  SmallVector<OpFoldResult> basis = basisOf(p, extents, hasOuterBound);
  return p.emit<AffineDelinearizeIndexOp>(index, ArrayRef(basis), hasOuterBound)
      .getResults();
}

static Value linearized(Program &p, ValueRange indices, ArrayRef<Dim> extents,
                        bool hasOuterBound, bool isDisjoint) {
  SmallVector<OpFoldResult> basis = basisOf(p, extents, hasOuterBound);
  return p.emit<AffineLinearizeIndexOp>(indices, ArrayRef(basis), isDisjoint);
}

static Dims drawExtents(Program &p) {
  Dims extents(p.draw.pick({2, 2, 3, 3, 4, 1}));
  for (Dim &extent : extents)
    extent = drawExtent(p);
  return extents;
}

/// A basis with the same product as `extents`, made by swapping, merging or
/// splitting up to two of its elements.
static Dims regrouped(Program &p, Dims extents) {
  for (int count = p.draw.below(3); count > 0; --count) {
    size_t d = p.draw.below(extents.size());
    if (d + 1 < extents.size() && p.draw.chance(60)) {
      if (p.draw.chance(25)) {
        std::swap(extents[d], extents[d + 1]);
      } else {
        extents[d].size *= extents[d + 1].size;
        extents.erase(extents.begin() + d + 1);
      }
    } else {
      int64_t inner = extents[d].size % 2 == 0 ? 2 : 1;
      extents[d].size /= inner;
      extents.insert(extents.begin() + d + 1, Dim{inner});
    }
  }
  return extents;
}

void rules::delinearizeIndex(Program &p) {
  Dims extents = drawExtents(p);
  bool isBounded = !p.draw.chance(50);
  Value index;
  if (p.draw.chance(55)) {
    // Delinearize a linearized index. Without `disjoint`, an index may exceed
    // its basis element and carry into the next, so the pair does not cancel.
    Values indices;
    bool isDisjoint = isBounded || p.draw.chance(50);
    for (Dim extent : extents)
      indices.push_back(
          drawIndex(p, extent.size, indices.empty() ? isBounded : isDisjoint));
    bool hasOuterBound = isBounded && !p.draw.chance(30);
    index = linearized(p, indices, extents, hasOuterBound,
                       isDisjoint && !p.draw.chance(20));
    extents = regrouped(p, extents);
    if (!isBounded && p.draw.chance(30))
      extents[p.draw.below(extents.size())] = drawExtent(p);
  } else {
    index = drawIndex(p, numElements(sizesOf(extents)), isBounded);
  }
  for (Value result :
       delinearized(p, index, extents, isBounded && !p.draw.chance(25)))
    p.offer(result);
}

void rules::linearizeIndex(Program &p) {
  bool isBounded = !p.draw.chance(40);
  SmallVector<Digit> digits;
  auto addDigit = [&] {
    Dim extent = drawExtent(p);
    digits.emplace_back(extent, drawIndex(p, extent.size, isBounded));
  };
  // Adds some or all results of an `affine.delinearize_index` as consecutive
  // operands, sometimes with a basis element that is off by one.
  auto addRun = [&] {
    Dims extents = drawExtents(p);
    Value index = drawIndex(p, numElements(sizesOf(extents)), isBounded);
    Values parts =
        delinearized(p, index, extents, isBounded && !p.draw.chance(25));
    for (auto [extent, part] : llvm::zip_equal(extents, parts))
      if (!p.draw.chance(15))
        digits.emplace_back(
            Dim{extent.size + p.draw.chance(8), extent.isDynamic}, part);
  };
  while (digits.empty() || (digits.size() < 4 && p.draw.chance(55)))
    p.draw.chance(45) ? addRun() : addDigit();

  Dims extents = llvm::to_vector(llvm::make_first_range(digits));
  Values indices = llvm::to_vector(llvm::make_second_range(digits));
  bool hasOuterBound = isBounded && !p.draw.chance(35);
  p.offer(linearized(p, indices, extents, hasOuterBound,
                     isBounded && p.draw.chance(60)));
}

} // namespace misfold
