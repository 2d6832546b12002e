//===- Imitation.cpp - Generics that resemble named linalg ops ------------===//
//
// Many rewrites start by recognizing a `linalg.generic` as a matmul, a copy or
// a convolution, and miscompile if the matcher overlooks a small difference.
// This file rewrites a named op as a generic, usually with such a difference in
// its operands, its maps or its body.
//
//===----------------------------------------------------------------------===//

#include "generators/dialects/tensor/Structured.h"
#include "generators/engine/Expression.h"

using namespace mlir;

namespace misfold {

namespace {
struct Operand : Access {
  /// The corresponding block argument of the named op, or null for an operand
  /// that was added.
  Value argument;
};
/// The inputs, followed by the single output.
using Operands = SmallVector<Operand>;
} // namespace

//===-- Changes to the operands -------------------------------------------===//

static Operand &drawInput(Program &p, Operands &operands) {
  return operands[p.draw.below(operands.size() - 1)];
}

static Dims loopsOf(Program &p, const Operands &operands) {
  Dims loops(operands.back().map.getNumDims());
  for (const Operand &operand : operands)
    for (auto [d, expr] : llvm::enumerate(operand.map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        loops[loop.getPosition()] = p.dims(operand.value)[d];
  return loops;
}

static void renumberLoops(Program &p, Operands &operands) {
  size_t count = operands.back().map.getNumDims();
  AffineMap order = loopMap(p, count, p.draw.permutation(count));
  for (Operand &operand : operands)
    operand.map = operand.map.compose(order);
}

static void transposeOperand(Program &p, Operands &operands) {
  Operand &operand = operands[p.draw.below(operands.size())];
  size_t rank = operand.map.getNumResults();
  if (rank < 2)
    return;
  Shape order = complement(rank, {});
  unsigned d = p.draw.below(rank);
  std::swap(order[d], order[(d + 1 + p.draw.below(rank - 1)) % rank]);
  operand.value = tensorOperand(p, select(p.dims(operand.value), order),
                                elementOf(operand.value));
  operand.map = loopMap(p, rank, order).compose(operand.map);
}

static void swapInputs(Program &p, Operands &operands) {
  std::swap(operands.front(), drawInput(p, operands));
}

/// Drops one subscript of an input, or replaces it with arithmetic. Does
/// nothing unless another operand still gives that loop its size.
static void changeSubscript(Program &p, Operands &operands) {
  Dims loops = loopsOf(p, operands);
  Operand &input = drawInput(p, operands);
  if (input.map.getNumResults() == 0 || numElements(sizesOf(loops)) == 0)
    return;
  unsigned d = p.draw.below(input.map.getNumResults());
  auto loop = dyn_cast<AffineDimExpr>(input.map.getResult(d));
  if (!loop || llvm::count_if(operands, [&](const Operand &operand) {
                 return givesSize(operand.map, loop.getPosition());
               }) < 2)
    return;

  Dims dims = p.dims(input.value);
  input.map = input.map.dropResult(d);
  if (p.draw.chance(50)) {
    Subscript subscript = drawSubscript(p, loops, loop.getPosition());
    input.map = input.map.insertResult(subscript.expr, d);
    dims[d].size = subscript.extent;
  } else {
    dims.erase(dims.begin() + d);
  }
  input.value = tensorOperand(p, dims, elementOf(input.value));
}

static void addInput(Program &p, Operands &operands) {
  Operand copy = p.draw.pick(operands);
  copy.argument = nullptr;
  operands.insert(operands.begin() + p.draw.below(operands.size()), copy);
}

/// Removes the scalar inputs from `operands`, and maps their block arguments to
/// the scalars themselves in `copies`, so that the body captures them.
static void captureScalars(Operands &operands, IRMapping &copies) {
  auto isScalar = [](const Operand &operand) {
    return !isa<TensorType>(operand.value.getType());
  };
  for (const Operand &operand : operands)
    if (isScalar(operand) && operand.argument)
      copies.map(operand.argument, operand.value);
  llvm::erase_if(operands, isScalar);
}

//===-- Changes to the region ---------------------------------------------===//

/// A random op with the same signature as `name`, which a matcher could confuse
/// with it. May return `name` itself.
static StringRef drawSimilarOp(Program &p, StringRef name) {
  static const std::vector<StringRef> families[] = {
      {"arith.extsi", "arith.extui"},
      {"arith.sitofp", "arith.uitofp"},
      {"arith.addi", "arith.muli", "arith.subi", "arith.andi", "arith.ori",
       "arith.xori"},
      {"arith.divsi", "arith.divui"},
      {"arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui"},
      {"arith.addf", "arith.mulf", "arith.subf", "arith.divf"},
      {"arith.maximumf", "arith.maxnumf", "arith.minimumf", "arith.minnumf"},
      {"math.round", "math.roundeven"},
      {"math.exp", "math.exp2"}};
  for (const auto &family : families)
    if (llvm::is_contained(family, name))
      return p.draw.pick(family);
  return name;
}

/// A replacement for `value` of the same type: another of the block arguments
/// `elements`, or a scalar captured from outside.
static Value drawSubstitute(Program &p, Value value, ValueRange elements) {
  auto alike = llvm::filter_to_vector(elements, [&](Value element) {
    return element != value && element.getType() == value.getType();
  });
  return alike.empty() || p.draw.chance(40) ? scalarOperand(p, value.getType())
                                            : p.draw.pick(alike);
}

/// Emits a copy of `op` on `operands` with one change: a similar op, swapped
/// operands, a replaced operand, or a further op on the result.
static Value emitAlteredCopy(Program &p, Operation &op,
                             SmallVector<Value> operands, ValueRange elements) {
  StringRef name = op.getName().getStringRef();
  unsigned form = p.draw.weighted({3, 2, 2, 1});
  if (form == 0)
    name = drawSimilarOp(p, name);
  if (form == 1 && operands.size() > 1)
    std::swap(operands.back(), operands.end()[-2]);
  if (form == 2) {
    Value &operand = operands[p.draw.below(operands.size())];
    operand = drawSubstitute(p, operand, elements);
  }
  Type type = op.getResult(0).getType();
  Value result = emitNamed(p, name, operands, type);
  return form == 3 ? Expression(p, result).build(type, 1) : result;
}

/// Copies the body of `op` and returns the value to yield. With `isChanged`,
/// one op is altered. An op that updates a reduction's accumulator is only
/// replaced by another associative and commutative op, so that the result still
/// does not depend on the order of iterations.
static Value imitateRegion(Program &p, linalg::LinalgOp op, IRMapping &copies,
                           ValueRange elements, bool isChanged) {
  bool reduces = op.getNumReductionLoops() > 0;
  Value old = elements.back();
  ValueRange readable = elements.drop_back(reduces ? 1 : 0);

  Block &body = *op.getBlock();
  // Choose among the ops before the terminator. If there are none, the yielded
  // value is replaced below.
  size_t count = std::max<size_t>(body.getOperations().size() - 1, 1);
  size_t changed = isChanged ? p.draw.below(count) : count;
  for (auto [i, inner] : llvm::enumerate(body.without_terminator())) {
    auto uses = llvm::map_to_vector(
        inner.getOperands(), [&](Value use) { return copies.lookup(use); });
    if (i != changed || uses.empty())
      p.builder.clone(inner, copies);
    else if (reduces && llvm::is_contained(uses, old))
      copies.map(inner.getResult(0), combine(p, old, uses[uses[0] == old]));
    else
      copies.map(inner.getResult(0), emitAlteredCopy(p, inner, uses, readable));
  }
  Value result = copies.lookup(body.getTerminator()->getOperand(0));
  if (isChanged && !reduces &&
      (isa<BlockArgument>(result) || p.draw.chance(15)))
    return drawSubstitute(p, result, readable);
  return result;
}

void offerOrImitate(Program &p, Value result) {
  if (!p.draw.chance(35))
    return p.offer(result);
  auto op = result.getDefiningOp<linalg::LinalgOp>();
  Operands operands;
  for (auto [value, map, argument] :
       llvm::zip_equal(op->getOperands(), op.getIndexingMapsArray(),
                       op.getBlock()->getArguments()))
    operands.push_back({{value, map}, argument});
  for (int count = p.draw.pick({0, 0, 1, 1, 2}); count > 0; --count)
    p.draw.pick({renumberLoops, transposeOperand, transposeOperand, swapInputs,
                 changeSubscript, addInput})(p, operands);

  bool changesRegion = p.draw.chance(40);
  // A changed body may read the output, so usually replace the init operand,
  // which may be a `tensor.empty`, with a tensor that has data.
  Value &init = operands.back().value;
  if (changesRegion && p.draw.chance(60))
    init = tensorOperand(p, p.dims(init), elementOf(init));
  IRMapping copies;
  if (p.draw.chance(30))
    captureScalars(operands, copies);
  SmallVector<Access> inputs(operands.begin(), operands.end() - 1);
  p.offer(generic(p, inputs, operands.back(), [&](ValueRange elements) {
    for (auto [operand, element] : llvm::zip_equal(operands, elements))
      if (operand.argument)
        copies.map(operand.argument, element);
    return SmallVector<Value>{
        imitateRegion(p, op, copies, elements, changesRegion)};
  })[0]);
  op.erase();
}

} // namespace misfold
