//===- BufferLoops.cpp - Loop nests that load and store -------------------===//
//
// These rules emit a sequence of loop nests, each of which reads buffers that
// earlier nests wrote. That gives loop fusion, store forwarding and tiling
// something to transform, and also dependences that make those illegal.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/loops/Bodies.h"
#include "generators/dialects/loops/Rules.h"
#include "generators/dialects/memref/Buffers.h"

using namespace mlir;

namespace misfold {

namespace {
/// One loop nest of the sequence.
struct Stage {
  /// The buffer that the nest writes.
  Value target;
  /// Whether `target` is uninitialized, in which case the nest must write all
  /// of it and must not read it.
  bool isBlank;
};
} // namespace

/// A loop range for each of `dims`. With `isWhole`, each loop has one iteration
/// for each element; otherwise it may have fewer.
static SmallVector<Range> drawRanges(Program &p, ArrayRef<Dim> dims,
                                     bool isWhole) {
  return llvm::map_to_vector(dims, [&](Dim dim) {
    if (!isWhole && p.draw.chance(50)) {
      Range range = drawRange(p, p.draw.range(dim.size / 2, dim.size));
      range.mayNarrow = true;
      return range;
    }
    return p.draw.chance(50) ? drawRange(p, dim.size) : Range{{0}, dim};
  });
}

/// Computes one element from `sources` and stores it in `stage.target`.
static void emitStatement(Program &p, LoopKind kind, Counters counters,
                          const Stage &stage, ValueRange sources) {
  Type type = elementOf(stage.target);
  Shape sizes = p.sizes(stage.target);
  // Parallel iterations would race on any element but their own, and in a blank
  // buffer the other elements may be uninitialized.
  bool mayAccessAnyElement = !stage.isBlank && !isParallel(kind);
  Point own = mayAccessAnyElement && p.draw.chance(15)
                  ? drawPoint(p, counters, sizes)
                  : drawOwnPoint(p, counters, sizes);
  auto read = [&](Counters all, Value source) {
    if (!mayAccessAnyElement && source == stage.target)
      return loadAt(p, source, own);
    return loadAt(p, source, drawPoint(p, all, p.sizes(source)));
  };

  Values leaves = {read(counters, sources.back())};
  if (p.draw.chance(40))
    leaves.push_back(read(counters, p.draw.pick(sources)));
  if (mayAccessAnyElement && p.draw.chance(25))
    leaves.push_back(read(counters, stage.target));
  if (p.draw.chance(25))
    leaves.push_back(mayAccessAnyElement || counters.empty()
                         ? drawTerm(p, counters, type)
                         : p.draw.pick(counters).value);
  Value value = Expression(p, leaves).build(type, 1);

  if (mayNest(p, counters) && p.draw.chance(12)) {
    // Add an inner loop that reduces into an iter_arg.
    auto add = [&](Counters all, ValueRange sum) {
      Value term = read(all, p.draw.pick(sources));
      return Values{combine(p, sum[0], Expression(p, term).build(type, 0))};
    };
    value = loopNest(p,
                     affineCounters(counters).empty() ? LoopKind::For
                                                      : LoopKind::AffineFor,
                     counters, drawRange(p), value, add)[0];
  }
  if (!stage.isBlank && (counters.size() > sizes.size() || p.draw.chance(25)))
    value = combine(p, loadAt(p, stage.target, own), value);
  storeAt(p, value, stage.target, own);
}

static void emitNest(Program &p, LoopKind kind, SmallVector<Range> ranges,
                     const Stage &stage, ValueRange sources) {
  bool mayAccessAnyElement = !stage.isBlank && !isParallel(kind);
  size_t rank = ranges.size();
  // Sometimes add a loop, innermost or outermost, that does not index the
  // target, so that each element is updated several times.
  bool repeats = mayAccessAnyElement && p.draw.chance(rank == 0 ? 85 : 20);
  bool repeatsOutside = repeats && p.draw.chance(40);
  if (repeats)
    ranges.insert(repeatsOutside ? ranges.begin() : ranges.end(), drawRange(p));

  auto body = [&](Counters nest, ValueRange) {
    SmallVector<Counter> counters(nest);
    if (repeatsOutside)
      std::ranges::rotate(counters, counters.begin() + 1);
    auto statement = [&] {
      emitStatement(p, kind, counters, stage, sources);
      return Values();
    };
    if (!stage.isBlank && p.draw.chance(15))
      branch(p, counters, {}, statement);
    else
      statement();
    if (mayAccessAnyElement && p.draw.chance(20))
      statement();
    if (mayAccessAnyElement && mayNest(p, counters) && p.draw.chance(8))
      runSomeRule(p);
    return Values();
  };
  loopNest(p, kind, {}, ranges, {}, body);
}

static void emitChain(Program &p, LoopKind kind) {
  Value source = mainBuffer(p, {.mostRank = 3, .notEmpty = true});
  Dims dims = p.dims(source);
  bool isWhole = !p.draw.chance(40);

  // Create all the buffers first, so that no allocation separates the nests.
  SmallVector<Stage> stages(p.draw.weighted({4, 5, 2}) + 1);
  Values known = {source};
  for (Stage &stage : stages) {
    unsigned form = p.draw.weighted({isWhole ? 5U : 0U, 4, 3});
    Value again = p.draw.pick(known);
    if (form == 2 && isWritable(again))
      stage = {again, false};
    else if (form == 0)
      stage = {blankBuffer(p, dims, elementOf(source)), true};
    else
      stage = {freshBuffer(p, dims, elementOf(source)), false};
    known.push_back(stage.target);
  }

  SmallVector<Range> ranges = drawRanges(p, dims, isWhole);
  for (auto [i, stage] : llvm::enumerate(stages)) {
    if (p.draw.chance(25))
      ranges = drawRanges(p, dims, stage.isBlank);
    // Usually the nest reads the previous nest's target. Sometimes it reads
    // only `source`, which makes it a candidate for sibling fusion.
    size_t count = p.draw.chance(20) ? 1 : i + 1;
    emitNest(p, kind, ranges, stage, ArrayRef(known).take_front(count));
    if (&stage == &stages.back() || p.draw.chance(45))
      offerWritten(p, stage.target);
  }
}

void rules::affineBufferLoops(Program &p) {
  emitChain(p,
            p.draw.chance(12) ? LoopKind::AffineParallel : LoopKind::AffineFor);
}

void rules::scfBufferLoops(Program &p) {
  using enum LoopKind;
  emitChain(p, p.draw.pick({For, For, For, Parallel, Parallel, Parallel, Forall,
                            While}));
}

} // namespace misfold
