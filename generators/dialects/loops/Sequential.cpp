//===- Sequential.cpp - Loops and branches on values ----------------------===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/loops/Rules.h"

using namespace mlir;

namespace misfold {

/// Offers the last of `results`, and leaves some of the others unused.
static void offerSome(Program &p, ValueRange results) {
  for (Value result : results)
    if (result == results.back() || !p.draw.chance(25))
      p.offer(result);
}

static void carry(Program &p, LoopKind kind, unsigned tensorPercent) {
  bool hasIntegers = kind != LoopKind::AffineFor && p.draw.chance(25);
  size_t depth = mayNest(p, {}) ? p.draw.weighted({14, 5, 1}) + 1 : 1;
  SmallVector<Range> ranges(depth);
  for (Range &range : ranges)
    range = hasIntegers ? drawIntegerRange(p) : drawRange(p);
  // Siblings have the same bounds.
  for (int count = p.draw.chance(15) ? 2 : 1; count > 0; --count)
    offerSome(p, loopNest(p, kind, {}, ranges, drawCarried(p, tensorPercent),
                          [&](Counters counters, ValueRange carried) {
                            p.share(counters.back().value);
                            return advance(p, counters, carried);
                          }));
}

void rules::scfFor(Program &p) { carry(p, LoopKind::For, 45); }
void rules::scfWhile(Program &p) { carry(p, LoopKind::While, 25); }
// An `affine.for` of tensors cannot be bufferized.
void rules::affineFor(Program &p) { carry(p, LoopKind::AffineFor, 4); }

void rules::resizingFor(Program &p) {
  Type element = drawElementType(p);
  Dim sizes[] = {{p.draw.range(1, 4), true}, {p.draw.range(1, 4), true}};
  Values inits = {tensorOperand(p, {sizes[0]}, element),
                  tensorOperand(p, {sizes[1]}, element), constantIndex(p, 0)};
  Range range = drawRange(p, p.draw.range(0, 3));
  // Where each tensor comes from: one of the two, or from outside the loop.
  unsigned from[] = {p.draw.below(4), p.draw.below(4)};

  auto body = [&](Counters, ValueRange carried) {
    Value size = p.emit<tensor::DimOp>(carried[p.draw.below(2)], 0);
    Values next;
    for (unsigned i : from)
      next.push_back(i < 2 ? carried[i] : inits[i - 2]);
    next.push_back(p.emit<arith::AddIOp>(carried[2], size));
    return next;
  };
  Values results = loopNest(p, LoopKind::For, {}, range, inits, body);

  std::array now = {sizes[0].size, sizes[1].size};
  for (int64_t trip = 0; trip < range.trips(); ++trip) {
    std::array before = {now[0], now[1], sizes[0].size, sizes[1].size};
    now = {before[from[0]], before[from[1]]};
  }
  p.offer(results[2]);
  p.offer(p.withSizes(results[0], {now[0]}));
  p.offer(p.emit<tensor::DimOp>(results[p.draw.below(2)], 0));
}

void rules::branches(Program &p) {
  Values values = drawCarried(p, 35);
  // Work that only one arm needs, which can be sunk into it.
  if (p.draw.chance(25))
    values = advance(p, {}, values);
  for (int count = p.draw.chance(30) ? 2 : 1; count > 0; --count) {
    values = branch(p, {}, values, [&] { return advance(p, {}, values); });
    offerSome(p, values);
  }
}

} // namespace misfold
