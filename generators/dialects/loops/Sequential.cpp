//===- Sequential.cpp - Rules for loops and branches that have results ----===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/loops/Rules.h"

using namespace mlir;

namespace misfold {

/// Offers the last of `results` and most of the others. The rest stay unused,
/// for the patterns that remove dead results.
static void offerSome(Program &p, ValueRange results) {
  for (Value result : results)
    if (result == results.back() || !p.draw.chance(25))
      p.offer(result);
}

/// Emits a nest of one to three loops that carry scalars or tensors.
static void emitCarryingLoops(Program &p, LoopKind kind,
                              unsigned tensorPercent) {
  bool hasIntegers = kind != LoopKind::AffineFor && p.draw.chance(25);
  size_t depth = mayNest(p, {}) ? p.draw.weighted({14, 5, 1}) + 1 : 1;
  SmallVector<Range> ranges(depth);
  for (Range &range : ranges)
    range = hasIntegers ? drawIntegerRange(p) : drawRange(p);
  // Sometimes emit two nests with the same bounds, as candidates for fusion.
  for (int count = p.draw.chance(15) ? 2 : 1; count > 0; --count)
    offerSome(p, loopNest(p, kind, {}, ranges, drawCarried(p, tensorPercent),
                          [&](Counters counters, ValueRange carried) {
                            p.share(counters.back().value);
                            return advance(p, counters, carried);
                          }));
}

void rules::scfFor(Program &p) { emitCarryingLoops(p, LoopKind::For, 45); }
void rules::scfWhile(Program &p) { emitCarryingLoops(p, LoopKind::While, 25); }
// Tensors are rare here, since an `affine.for` that carries them cannot be
// bufferized.
void rules::affineFor(Program &p) {
  emitCarryingLoops(p, LoopKind::AffineFor, 4);
}

void rules::resizingFor(Program &p) {
  Type element = drawElementType(p);
  Dim sizes[] = {{p.draw.range(1, 4), true}, {p.draw.range(1, 4), true}};
  Values inits = {tensorOperand(p, {sizes[0]}, element),
                  tensorOperand(p, {sizes[1]}, element), constantIndex(p, 0)};
  Range range = drawRange(p, p.draw.range(0, 3));
  // What the loop yields for each tensor: 0 or 1 selects that iter_arg, and 2
  // or 3 selects the first or second initial value.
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

  // Simulate the loop to find the run-time sizes of its results.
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
  // Compute values before the branch that perhaps only one arm uses, so that
  // they can be sunk into that arm.
  if (p.draw.chance(25))
    values = advance(p, {}, values);
  for (int count = p.draw.chance(30) ? 2 : 1; count > 0; --count) {
    values = branch(p, {}, values, [&] { return advance(p, {}, values); });
    offerSome(p, values);
  }
}

} // namespace misfold
