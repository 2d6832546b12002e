//===- Generic.cpp - Rules for random linalg.generic ops ------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"
#include "generators/engine/Expression.h"

using namespace mlir;

namespace misfold {

namespace {
/// Builds one `linalg.generic` with random operands, indexing maps and body.
class Generic {
public:
  /// `arithmeticPercent` sets how often an indexing map has arithmetic,
  /// constants or a repeated loop, rather than being a projected permutation.
  Generic(Program &p, unsigned arithmeticPercent)
      : p(p), arithmeticPercent(arithmeticPercent) {}

  void emit();

private:
  AffineExpr addLoopFor(Dim dim, bool isArithmetic);
  Access spanLoops(Value tensor);
  Access access(ArrayRef<AffineExpr> subscripts, Value value) const {
    return {value,
            AffineMap::get(loops.size(), 0, subscripts, value.getContext())};
  }
  Access drawInput();
  Access drawOutput();
  Type drawType() {
    return p.draw.chance(20) ? drawElementType(p) : usualElement;
  }
  bool inputsGiveSize(int64_t loop) const {
    return llvm::any_of(inputs, [&](const Access &input) {
      return givesSize(input.map, loop);
    });
  }
  Shape drawLoops() {
    return maybeShuffled(
        p, complement(loops.size(), p.draw.subset(loops.size(), 20)));
  }
  SmallVector<Value> drawLeaves(ValueRange elements, Value old);
  SmallVector<Value> buildBody(ValueRange elements);

  Program &p;
  unsigned arithmeticPercent;
  Type usualElement;
  /// The size of each loop, and which of the loops are reductions.
  Dims loops;
  Shape reduced;
  SmallVector<Access> inputs;
  bool readsOutputs = false;
  /// An optional tensor that the body reads with `tensor.extract` instead of
  /// through an operand, and the loops that index it.
  Value table;
  Shape tableLoops;
};
} // namespace

/// Adds a loop, and returns a subscript that uses it and stays within `dim`.
/// The subscript is the plain loop unless `isArithmetic`.
AffineExpr Generic::addLoopFor(Dim dim, bool isArithmetic) {
  auto loop = int64_t(loops.size());
  loops.push_back(dim);
  // Read each element several times, as upsampling and grouped heads do.
  if (isArithmetic && p.draw.chance(25)) {
    int64_t times = p.draw.range(2, 3);
    loops.back().size = dim.size * times - p.draw.below(times);
    return p.builder.getAffineDimExpr(loop).floorDiv(times);
  }
  for (int tries = isArithmetic ? 2 : 0; tries > 0; --tries) {
    loops.back().size = p.draw.range(1, dim.size + 2);
    Subscript subscript = drawSubscript(p, loops, loop);
    if (subscript.extent <= dim.size)
      return subscript.expr;
  }
  loops.back() = dim;
  return p.builder.getAffineDimExpr(loop);
}

/// Creates the loops from the first operand, `tensor`, and returns its access.
/// Each dimension gets a loop, unless its subscript is a constant or reuses
/// another dimension's loop. One more loop may be added that `tensor` does not
/// use.
Access Generic::spanLoops(Value tensor) {
  Dims dims = p.dims(tensor);
  SmallVector<AffineExpr> subscripts(dims.size());
  for (int64_t d : maybeShuffled(p, complement(dims.size(), {}))) {
    bool isArithmetic = p.draw.chance(arithmeticPercent * 2 / 3);
    auto *twin = llvm::find(loops, dims[d]);
    if (dims[d].size == 1 && p.draw.chance(15))
      subscripts[d] = p.builder.getAffineConstantExpr(0);
    else if (isArithmetic && p.draw.chance(20))
      subscripts[d] =
          p.builder.getAffineConstantExpr(p.draw.range(0, dims[d].size - 1));
    else if (isArithmetic && twin != loops.end() && p.draw.chance(60))
      subscripts[d] = p.builder.getAffineDimExpr(twin - loops.begin());
    else
      subscripts[d] = addLoopFor(dims[d], isArithmetic);
  }
  if (loops.size() < maxRank && p.draw.chance(20)) {
    loops.push_back(drawDim(p));
    // Keep the loop non-empty. The verifier evaluates arithmetic subscripts at
    // the loop's last index, which for an empty loop is -1 and out of bounds.
    if (arithmeticPercent > 0)
      loops.back().size = std::max<int64_t>(loops.back().size, 1);
  }
  return access(subscripts, tensor);
}

Access Generic::drawInput() {
  if (p.draw.chance(8))
    return access({}, scalarOperand(p, drawType()));
  if (!inputs.empty() && p.draw.chance(8))
    return p.draw.pick(inputs);
  Shape used = drawLoops();
  if (!used.empty() && used.size() < 3 && p.draw.chance(arithmeticPercent / 4))
    used.push_back(p.draw.pick(used));
  Dims dims = varyDynamic(p, select(loops, used));
  SmallVector<AffineExpr> subscripts(
      loopMap(p, loops.size(), used).getResults());
  if (!used.empty() && p.draw.chance(arithmeticPercent)) {
    unsigned d = p.draw.below(used.size());
    Subscript subscript = drawSubscript(p, loops, used[d]);
    subscripts[d] = subscript.expr;
    dims[d].size = subscript.extent + p.draw.pick({0, 0, 1});
  }
  return access(subscripts, tensorOperand(p, dims, drawType()));
}

/// Linalg requires that every element of an output is written. So the only
/// arithmetic in an output's map is of kinds that reach each element exactly
/// once: reversing a loop, or linearizing two.
Access Generic::drawOutput() {
  Shape used = maybeShuffled(p, complement(loops.size(), reduced));
  Dims dims;
  SmallVector<AffineExpr> subscripts;
  bool canJoin = false;
  for (int64_t loop : used) {
    AffineExpr i = p.builder.getAffineDimExpr(loop);
    Dim dim = loops[loop];
    bool isFree = inputsGiveSize(loop) && p.draw.chance(arithmeticPercent / 2);
    if (isFree && canJoin && p.draw.chance(70)) {
      subscripts.back() = subscripts.back() * dim.size + i;
      dims.back().size *= dim.size;
      continue;
    }
    bool isReversed = isFree && p.draw.chance(50);
    subscripts.push_back(
        isReversed ? p.builder.getAffineConstantExpr(dim.size - 1) - i : i);
    dims.push_back(dim);
    canJoin = inputsGiveSize(loop);
  }
  if (dims.size() < maxRank && p.draw.chance(4 + arithmeticPercent / 6)) {
    size_t d = p.draw.below(dims.size() + 1);
    subscripts.insert(subscripts.begin() + d,
                      p.builder.getAffineConstantExpr(0));
    dims.insert(dims.begin() + d, Dim{1, drawDynamic(p)});
  }

  dims = varyDynamic(p, dims);
  Type element = drawType();
  return access(subscripts, !reduced.empty() ? accumulator(p, dims, element)
                            : readsOutputs   ? tensorOperand(p, dims, element)
                                             : destination(p, dims, element));
}

/// The values that the expression for one output is built from. `old` is that
/// output's block argument.
SmallVector<Value> Generic::drawLeaves(ValueRange elements, Value old) {
  SmallVector<Value> leaves;
  for (Value element : elements.take_front(inputs.size()))
    if (!p.draw.chance(8))
      leaves.push_back(element);
  if (!loops.empty() && p.draw.chance(20))
    leaves.push_back(p.emit<linalg::IndexOp>(p.draw.below(loops.size())));
  if (table) {
    auto point = llvm::map_to_vector(tableLoops, [&](int64_t loop) -> Value {
      return p.emit<linalg::IndexOp>(loop);
    });
    leaves.push_back(p.emit<tensor::ExtractOp>(table, point));
  }
  if (readsOutputs)
    leaves.push_back(old);
  // Sometimes use a single value, possibly one captured from outside the op, so
  // that the body may just yield it.
  if (p.draw.chance(8))
    return {leaves.empty() || p.draw.chance(40)
                ? scalarOperand(p, old.getType())
                : p.draw.pick(leaves)};
  return leaves;
}

SmallVector<Value> Generic::buildBody(ValueRange elements) {
  SmallVector<Value> terms, results;
  for (Value old : elements.drop_front(inputs.size())) {
    // An output is sometimes computed from an earlier output's value.
    Value term = !terms.empty() && p.draw.chance(35)
                     ? Expression(p, p.draw.pick(terms)).build(old.getType(), 1)
                     : Expression(p, drawLeaves(elements, old))
                           .build(old.getType(), p.draw.pick({0, 1, 3}));
    terms.push_back(term);
    results.push_back(reduced.empty() ? term : combine(p, old, term));
  }
  return results;
}

void Generic::emit() {
  Access first = spanLoops(mainTensor(p, {.notEmpty = arithmeticPercent > 0}));
  usualElement = elementOf(first.value);
  bool isInPlace = first.map.isPermutation() && p.draw.chance(10);
  if (!isInPlace)
    inputs.push_back(first);
  while (inputs.size() < 3 && p.draw.chance(50))
    inputs.push_back(drawInput());
  if (p.draw.chance(6)) {
    tableLoops = drawLoops();
    Dims dims = select(loops, tableLoops);
    for (Dim &dim : dims)
      dim.size += p.draw.pick({0, 0, 1});
    table = tensorOperand(p, dims, drawType());
  }

  // Linalg derives each loop's size from an operand. A loop that gets no size
  // from an input must index the outputs, so it cannot be a reduction.
  reduced =
      p.draw.subset(loops.size(), !isInPlace && p.draw.chance(30) ? 50 : 0);
  llvm::erase_if(reduced, [&](int64_t loop) { return !inputsGiveSize(loop); });
  readsOutputs = reduced.empty() && p.draw.chance(isInPlace ? 80 : 10);
  SmallVector<Access> outputs(p.draw.weighted({21, 3, 1}) + 1);
  for (Access &output : outputs)
    output = isInPlace && &output == outputs.begin() ? first : drawOutput();
  if (outputs.size() > 1 && p.draw.chance(20))
    outputs.back() = outputs.front();
  if (!inputs.empty() && p.draw.chance(25))
    std::swap(inputs.front(), inputs.back());

  auto body = [&](ValueRange elements) { return buildBody(elements); };
  for (Value result : generic(p, inputs, outputs, body))
    p.offer(result);
}

void rules::generic(Program &p) { Generic(p, 0).emit(); }

void rules::genericWithArithmeticMaps(Program &p) { Generic(p, 60).emit(); }

} // namespace misfold
