//===- Sparse.cpp - A rule for kernels on sparse tensors ------------------===//

#include "generators/dialects/tensor/Rules.h"
#include "generators/dialects/tensor/Structured.h"
#include "generators/engine/Expression.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;

namespace misfold {

static Element halfZeros(ElementType type, Flavour flavour, int64_t position,
                         Random &random) {
  return random.chance(50) ? Element::integer(type, 0)
                           : anyData(type, flavour, position, random);
}

/// The subscript of each level of a sparse tensor. The dimensions are mostly in
/// their order, and may be cut into blocks of 2.
static SmallVector<std::string> drawLevels(Program &p, const Dims &dims) {
  SmallVector<std::string> levels, insideBlocks;
  bool hasBlocks = p.draw.chance(20);
  for (int64_t d : maybeShuffled(p, complement(dims.size(), {}), 20)) {
    levels.push_back(formatv("d{0}", d));
    if (hasBlocks && !dims[d].isDynamic && dims[d].size % 2 == 0) {
      insideBlocks.push_back(levels.back() + " mod 2");
      levels.back() += " floordiv 2";
    }
  }
  levels.append(insideBlocks);
  return levels;
}

static Attribute drawEncoding(Program &p, const Dims &dims) {
  SmallVector<std::string> levels = drawLevels(p, dims);
  // The levels from this one on are a list of coordinates.
  size_t list = levels.size() > 1 && p.draw.chance(15)
                    ? p.draw.below(levels.size() - 1)
                    : levels.size();
  for (auto [i, level] : llvm::enumerate(levels))
    level += i < list
                 ? p.draw.pick({" : compressed", " : compressed", " : dense",
                                " : dense", " : loose_compressed"})
             : i == list             ? " : compressed(nonunique)"
             : i + 1 < levels.size() ? " : singleton(nonunique)"
                                     : " : singleton";
  auto names = llvm::map_to_vector(
      llvm::seq(dims.size()), [](size_t d) { return "d" + std::to_string(d); });
  int width = p.draw.pick({0, 0, 8, 16, 32, 64});
  return parseAttribute(
      formatv("#sparse_tensor.encoding<{{map = ({0}) -> ({1}), posWidth = {2}, "
              "crdWidth = {2}}>",
              llvm::join(names, ", "), llvm::join(levels, ", "), width)
          .str(),
      p.builder.getContext());
}

/// Converts `tensor` to `encoding`, which is null for a dense tensor.
static Value withEncoding(Program &p, Value tensor, Attribute encoding) {
  auto type = cast<RankedTensorType>(tensor.getType());
  return p.emitTensor<sparse_tensor::ConvertOp>(
      p.sizes(tensor), type.cloneWithEncoding(encoding), tensor);
}

/// A generic whose first input is sparse, and whose body has only ops that the
/// sparsifier knows the zeros of.
void rules::sparseKernel(Program &p) {
  p.builder.getContext()->loadDialect<sparse_tensor::SparseTensorDialect>();
  Type element = p.builder.getIntegerType(p.draw.pick({32, 32, 64, 16, 8}));
  Dims loops;
  for (int64_t count = p.draw.range(1, 3); count > 0; --count)
    loops.push_back({p.draw.range(1, 6), drawDynamic(p)});
  auto someLoops = [&] {
    return complement(loops.size(), p.draw.subset(loops.size(), 30));
  };

  SmallVector<Access> inputs;
  for (int64_t count = p.draw.range(1, 3); count > 0; --count) {
    Shape used = maybeShuffled(
        p, inputs.empty() ? complement(loops.size(), {}) : someLoops(), 15);
    Dims dims = select(loops, used);
    Value input =
        p.argument(tensorType(dims, element), sizesOf(dims), halfZeros);
    if (!dims.empty() && (inputs.empty() || p.draw.chance(60)))
      input = withEncoding(p, input, drawEncoding(p, dims));
    inputs.push_back({input, loopMap(p, loops.size(), used)});
  }

  Shape kept = someLoops();
  Dims dims = select(loops, kept);
  bool accumulates = kept.size() < loops.size() || p.draw.chance(30);
  Access output{accumulates
                    ? p.argument(tensorType(dims, element), sizesOf(dims))
                    : emptyTensor(p, dims, element),
                loopMap(p, loops.size(), kept)};
  Value result = generic(p, inputs, output, [&](ValueRange elements) {
    Value term = elements.front();
    for (Value other : elements.drop_front().drop_back())
      term = emitNamed(
          p,
          p.draw.pick({"arith.muli", "arith.addi", "arith.muli", "arith.subi",
                       "arith.andi", "arith.ori", "arith.xori"}),
          {term, other});
    if (accumulates)
      term = emitNamed(
          p,
          p.draw.pick({"arith.addi", "arith.addi", "arith.ori", "arith.xori"}),
          {elements.back(), term});
    return SmallVector<Value>{term};
  })[0];

  // The sparsifier folds this conversion into the generic, which then inserts
  // into a sparse output.
  if (!dims.empty() && p.draw.chance(30))
    result =
        withEncoding(p, withEncoding(p, result, drawEncoding(p, dims)), {});
  p.offer(result);
}

} // namespace misfold
