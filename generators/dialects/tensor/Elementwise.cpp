//===- Elementwise.cpp - Rules for named elementwise linalg ops -----------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"

using namespace mlir;

namespace misfold {

namespace {
struct Function {
  /// The name of the function's own linalg op, or "" if it has none, and its
  /// `kind` in `linalg.elementwise`.
  llvm::StringLiteral op, kind;
  size_t arity;
  unsigned weight;
  /// The element types that it accepts. Only `Any` includes i1.
  enum Domain : uint8_t { Any, Numbers, Integers, Floats } domain;
};
} // namespace

static constexpr Function functions[] = {
    {"add", "add", 2, 12, Function::Any},
    {"sub", "sub", 2, 6, Function::Numbers},
    {"mul", "mul", 2, 4, Function::Any},
    {"div", "div", 2, 3, Function::Numbers},
    {"div_unsigned", "div_unsigned", 2, 2, Function::Integers},
    {"max", "max_signed", 2, 2, Function::Any},
    {"min", "min_signed", 2, 2, Function::Any},
    {"", "max_unsigned", 2, 2, Function::Integers},
    {"", "min_unsigned", 2, 2, Function::Integers},
    {"powf", "powf", 2, 1, Function::Floats},
    {"select", "select", 3, 3, Function::Any},
    {"exp", "exp", 1, 4, Function::Floats},
    {"log", "log", 1, 1, Function::Floats},
    {"abs", "abs", 1, 1, Function::Floats},
    {"ceil", "ceil", 1, 1, Function::Floats},
    {"floor", "floor", 1, 1, Function::Floats},
    {"negf", "negf", 1, 1, Function::Floats},
    {"reciprocal", "reciprocal", 1, 1, Function::Floats},
    {"round", "round", 1, 1, Function::Floats},
    {"sqrt", "sqrt", 1, 1, Function::Floats},
    {"rsqrt", "rsqrt", 1, 1, Function::Floats},
    {"square", "square", 1, 1, Function::Floats},
    {"tanh", "tanh", 1, 1, Function::Floats},
    {"erf", "erf", 1, 1, Function::Floats},
};

static bool takes(const Function &function, Type element) {
  if (element.isFloat())
    return function.domain != Function::Integers;
  if (element.isInteger(1))
    return function.domain == Function::Any;
  return function.domain != Function::Floats;
}

static const Function &drawFunction(Program &p, Type element, bool needsOp) {
  auto weights = llvm::map_to_vector(functions, [&](const Function &function) {
    bool fits = takes(function, element) && !(needsOp && function.op.empty());
    return fits ? function.weight : 0;
  });
  return functions[p.draw.weighted(weights)];
}

/// The inputs for `function`: `tensor` and as many more as it needs, in a
/// random order. `used` lists the loops that index each input. It arrives with
/// the entry for `tensor`, and `drawLoops` supplies the entries for the rest.
static SmallVector<Value> drawInputs(Program &p, const Function &function,
                                     Value tensor, const Dims &loops,
                                     SmallVector<Shape> &used,
                                     function_ref<Shape()> drawLoops) {
  SmallVector<Value> inputs = {tensor};
  Type element = elementOf(tensor);
  bool isDivisor = function.kind.starts_with("div") && element.isInteger();
  while (inputs.size() < function.arity) {
    bool isCondition = inputs.size() == 2;
    size_t at = isCondition || (!isDivisor && p.draw.chance(35)) ? 0 : 1;
    used.insert(used.begin() + at, drawLoops());
    Dims dims = varyDynamic(p, select(loops, used[at]));
    inputs.insert(inputs.begin() + at,
                  isDivisor ? freshTensor(p, dims, element, integersIn(1, 9))
                            : tensorOperand(p, dims,
                                            isCondition ? p.builder.getI1Type()
                                                        : element));
  }
  return inputs;
}

void rules::namedElementwise(Program &p) {
  Value tensor = mainNumericTensor(p);
  const Function &function = drawFunction(p, elementOf(tensor), true);
  Dims dims = p.dims(tensor);
  auto all = [&] { return complement(dims.size(), {}); };
  SmallVector<Shape> used = {all()};
  SmallVector<Value> inputs = drawInputs(p, function, tensor, dims, used, all);
  Value init = destination(p, varyDynamic(p, dims), elementOf(tensor));
  offerOrImitate(p, emitStructured(p, function.op, inputs, init));
}

void rules::elementwise(Program &p) {
  Value tensor = mainNumericTensor(p);
  const Function &function = drawFunction(p, elementOf(tensor), false);
  Dims dims = p.dims(tensor), loops = dims;
  if (loops.size() < maxRank && p.draw.chance(20))
    loops.push_back(drawDim(p));
  SmallVector<Shape> used = {maybeShuffled(p, complement(dims.size(), {}), 25)};
  for (auto [loop, dim] : llvm::zip_equal(used[0], dims))
    loops[loop] = dim;
  SmallVector<Value> inputs = drawInputs(p, function, tensor, loops, used, [&] {
    return maybeShuffled(
        p, complement(loops.size(), p.draw.subset(loops.size(), 15)), 25);
  });
  used.push_back(maybeShuffled(p, complement(loops.size(), {}), 15));
  Value init = destination(p, varyDynamic(p, select(loops, used.back())),
                           elementOf(tensor));

  auto kind = linalg::ElementwiseKindAttr::get(
      tensor.getContext(), *linalg::symbolizeElementwiseKind(function.kind));
  p.offer(
      emitStructured(p, "elementwise", inputs, init,
                     {{"kind", kind}, indexingMaps(p, loops.size(), used)}));
}

} // namespace misfold
