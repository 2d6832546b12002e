//===- Edges.cpp - Mutations of operands, constants and results -----------===//

#include "generators/mutate/Mutation.h"
#include "ir/case/Constants.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace misfold {

/// A larger constant makes a lit test hard to read.
static constexpr int64_t maxConstantElements = 256;

/// The other operands of the same op that have the type of `operand` but a
/// different value.
static SmallVector<OpOperand *> partnersOf(OpOperand &operand) {
  SmallVector<OpOperand *> partners;
  for (OpOperand &other : operand.getOwner()->getOpOperands())
    if (other.get() != operand.get() &&
        other.get().getType() == operand.get().getType())
      partners.push_back(&other);
  return partners;
}

bool swapOperands(Mutation &m) {
  OpOperand *first =
      m.pickOperand([](OpOperand &use) { return !partnersOf(use).empty(); });
  if (!first)
    return false;
  OpOperand *second = m.draw.pick(partnersOf(*first));
  Value value = first->get();
  first->set(second->get());
  second->set(value);
  return true;
}

/// False for an operand of a function's return op. Replacing one would only
/// make part of the program dead.
static bool isNotReturned(OpOperand &use) {
  return !use.getOwner()->hasTrait<OpTrait::ReturnLike>() ||
         !isa<FunctionOpInterface>(use.getOwner()->getParentOp());
}

bool useOtherValue(Mutation &m) {
  OpOperand *operand = m.pickOperand(isNotReturned);
  if (!operand)
    return false;
  SmallVector<Value> values =
      valuesAt(operand->getOwner(), operand->get().getType());
  llvm::erase(values, operand->get());
  if (values.empty())
    return false;
  m.replace(*operand, m.draw.pick(llvm::to_vector(llvm::reverse(values))));
  return true;
}

/// Draws a constant. An `index` stays small, since a large one would almost
/// always be out of bounds.
static Element drawElement(Choices &draw, ElementType type) {
  return type.isIndex() ? Element::index(draw.pick({0, 1, 2, 3, -1, 4}))
                        : drawConstant(draw, type);
}

/// Chooses how to fill a tensor. Integers are often used as indices, so they
/// are often limited to a small range that is likely to be in bounds.
static Filler drawFiller(Choices &draw, ElementType type) {
  if (type.isIndex() || (!type.isFloat() && draw.chance(40)))
    return integersIn(0, draw.range(1, 3));
  return anyData;
}

/// Builds a tensor with the shape of `like`, whose elements are all `scalar`.
static Value buildSplat(Mutation &m, Value scalar, Value like) {
  auto type = cast<RankedTensorType>(like.getType());
  SmallVector<Value> sizes;
  for (int64_t d = 0; d < type.getRank(); ++d)
    if (type.isDynamicDim(d))
      sizes.push_back(m.emit<tensor::DimOp>(like, d));
  if (m.draw.chance(40))
    return m.emit<tensor::SplatOp>(scalar, type, sizes);
  Value empty = m.emit<tensor::EmptyOp>(type, sizes);
  return m.emit<linalg::FillOp>(scalar, empty).getResult(0);
}

bool useConstant(Mutation &m) {
  OpOperand *operand = m.pickOperand([](OpOperand &use) {
    return isNotReturned(use) && canBeConstant(use.get().getType());
  });
  if (!operand)
    return false;
  Value former = operand->get();
  Type type = former.getType();
  ElementType element = *elementTypeOf(type);
  Element constant = drawElement(m.draw, element);
  m.buildBefore(operand->getOwner());

  if (isa<TensorType>(type) && m.draw.chance(40)) {
    Value scalar = buildConstant(m.builder, getElementTypeOrSelf(type),
                                 {element, {}, {constant}});
    m.replace(*operand, buildSplat(m, scalar, former));
    return true;
  }
  std::optional<Shape> sizes = m.sizesOf(former);
  if (!sizes || numElements(*sizes) > maxConstantElements)
    return false;
  Tensor value{element, *sizes, std::vector(numElements(*sizes), constant)};
  if (!sizes->empty() && m.draw.chance(30)) {
    Filler filler = drawFiller(m.draw, element);
    value = makeTensor(element, *sizes, filler, Flavour::Small, m.draw.seed());
  }
  m.replace(*operand, buildConstant(m.builder, type, value));
  return true;
}

bool useNewArgument(Mutation &m) {
  OpOperand *operand = m.pickOperand([&](OpOperand &use) {
    Type type = use.get().getType();
    return isNotReturned(use) && m.isInEntry(use.getOwner()) &&
           canBeConstant(type) && !isa<VectorType>(type);
  });
  std::optional<Shape> sizes =
      operand ? m.sizesOf(operand->get()) : std::nullopt;
  if (!sizes || numElements(*sizes) > maxMutantSteps)
    return false;
  Type type = operand->get().getType();
  ElementType element = *elementTypeOf(type);
  Filler filler = drawFiller(m.draw, element);
  // An integer may be a size or a loop bound, which other values would make
  // invalid. So usually give the argument the operand's old run-time value.
  if (std::optional<int64_t> number = m.numberOf(operand->get());
      number && !m.draw.chance(30))
    filler = [&, number](auto &&...) {
      return Element::integer(element, *number);
    };
  uint64_t seed = m.draw.seed();
  m.replace(*operand, m.argument(type, [&](Flavour flavour) {
    return makeTensor(element, *sizes, filler, flavour, seed);
  }));
  return true;
}

/// Replaces an argument of the entry function with a constant that holds its
/// data from one input set.
bool freezeArgument(Mutation &m) {
  BlockArgument argument = m.pickArgument([](Value value) {
    return !value.use_empty() && canBeConstant(value.getType());
  });
  if (!argument)
    return false;
  unsigned number = argument.getArgNumber();
  std::vector<Tensors> &sets = m.testCase.inputSets;
  Tensor value = m.draw.pick(sets)[number];
  if (value.shape != sets.front()[number].shape)
    value = sets.front()[number];
  if (std::ssize(value.elements) > maxConstantElements || !value.isExact())
    return false;

  m.builder.setInsertionPointToStart(argument.getOwner());
  argument.replaceAllUsesWith(
      buildConstant(m.builder, argument.getType(), value));
  for (Tensors &inputs : sets)
    inputs.erase(inputs.begin() + number);
  return succeeded(m.testCase.function().eraseArgument(number));
}

/// The name of the attribute that holds the value of the constant `op`.
static StringRef valueName(Operation *op) {
  return op->hasAttr("values") ? "values" : "value";
}

bool nudgeConstant(Mutation &m) {
  Operation *op = m.pickOp([](Operation *op) {
    return op->hasTrait<OpTrait::ConstantLike>() &&
           canBeConstant(op->getResult(0).getType()) &&
           isa_and_present<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(
               op->getAttr(valueName(op)));
  });
  if (!op)
    return false;
  Attribute former = op->getAttr(valueName(op));
  Tensor value = *toTensor(former);
  if (value.elements.empty() || !value.isExact())
    return false;

  Element &chosen = value.elements.edit()[m.draw.below(value.elements.size())];
  Element element =
      value.type.isFloat() || m.draw.chance(40)
          ? drawElement(m.draw, value.type)
          : Element::integer(value.type,
                             chosen.asUnsigned() + m.draw.pick({1, -1, 2}));
  if (llvm::all_equal(value.elements) && !m.draw.chance(25))
    llvm::fill(value.elements.edit(), element);
  chosen = element;

  Type type = op->getResult(0).getType();
  Attribute nudged = isa<ShapedType>(type)
                         ? Attribute(toAttribute(op->getContext(), value)
                                         .reshape(cast<ShapedType>(type)))
                         : toAttribute(type, element);
  op->setAttr(valueName(op), nudged);
  return nudged != former;
}

/// Gives an op in a nested region its own copy of a constant, on the other side
/// of the region's boundary.
bool moveConstant(Mutation &m) {
  OpOperand *operand = m.pickOperand([](OpOperand &use) {
    Operation *source = use.get().getDefiningOp();
    return source && source->hasTrait<OpTrait::ConstantLike>() &&
           !isa<FunctionOpInterface>(use.getOwner()->getParentOp());
  });
  if (!operand)
    return false;
  Operation *constant = operand->get().getDefiningOp();
  Operation *user = operand->getOwner();
  m.buildBefore(constant->getBlock() == user->getBlock() ? user->getParentOp()
                                                         : user);
  operand->set(m.builder.clone(*constant)->getResult(0));
  return true;
}

bool addResult(Mutation &m) {
  Operation *exit = &m.testCase.function().front().back();
  auto isUnreturned = [&](Value value) {
    return m.canReturn(value) &&
           !llvm::is_contained(exit->getOperands(), value);
  };
  Operation *op = m.pickOp([&](Operation *op) {
    return llvm::any_of(op->getResults(), isUnreturned);
  });
  if (op)
    m.addResult(*llvm::find_if(op->getResults(), isUnreturned));
  return op;
}

} // namespace misfold
