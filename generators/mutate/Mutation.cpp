//===- Mutation.cpp - Helpers that the mutations share --------------------===//

#include "generators/mutate/Mutation.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace misfold {

static constexpr unsigned maxResults = 4;

Mutation::Mutation(const Case &original, std::optional<Trial> &trial,
                   Choices &draw)
    : draw(draw), builder(original.module.get().getContext()),
      original(original), trial(trial) {
  IRMapping copies;
  testCase = {cast<ModuleOp>(original.module.get()->clone(copies)),
              original.entry, original.inputSets};
  for (auto [value, copy] : copies.getValueMap())
    originals[copy] = value;
  entry = testCase.function();
}

Flavour flavourOf(size_t inputSet) {
  return Flavour(std::min(inputSet, size_t(Flavour::Wild)));
}

SmallVector<Value> valuesAt(Operation *op, Type type) {
  SmallVector<Value> values;
  if (!op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>())
    values = valuesAt(op->getParentOp(), type);
  auto add = [&](ValueRange range) {
    llvm::copy_if(range, std::back_inserter(values),
                  [&](Value value) { return value.getType() == type; });
  };
  Block *block = op->getBlock();
  add(block->getArguments());
  for (Operation &earlier : llvm::make_range(block->begin(), op->getIterator()))
    add(earlier.getResults());
  return values;
}

Type inferViewType(Operation *view, ArrayRef<int64_t> shape) {
  auto op = cast<memref::SubViewOp>(view);
  if (!computeRankReductionMask(op.getStaticSizes(), shape))
    return op.getType();
  return memref::SubViewOp::inferRankReducedResultType(
      shape, op.getSourceType(), op.getStaticOffsets(), op.getStaticSizes(),
      op.getStaticStrides());
}

Operation *Mutation::pickOp(function_ref<bool(Operation *)> accept) {
  auto ops = llvm::filter_to_vector(writtenOps(*testCase.module), accept);
  return ops.empty() ? nullptr : draw.pick(ops);
}

OpOperand *Mutation::pickOperand(function_ref<bool(OpOperand &)> accept) {
  SmallVector<OpOperand *> operands;
  // Leave the operands of dealloc and realloc alone. A mutant could then free
  // its caller's buffer, and the evaluator would not report that.
  for (Operation *op : writtenOps(*testCase.module))
    if (!isa<memref::DeallocOp, memref::ReallocOp>(op))
      for (OpOperand &operand : op->getOpOperands())
        if (accept(operand))
          operands.push_back(&operand);
  return operands.empty() ? nullptr : draw.pick(operands);
}

BlockArgument Mutation::pickArgument(function_ref<bool(Value)> accept) {
  auto arguments = llvm::filter_to_vector(entry.getArguments(), accept);
  return arguments.empty() ? nullptr : draw.pick(arguments);
}

const Datum *Mutation::find(Value value) {
  if (!trial)
    trial.emplace(original, original.inputSets.front(), maxMutantSteps);
  return trial->find(originals.lookup(value));
}

std::optional<Shape> Mutation::sizesOf(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (!type || type.hasStaticShape())
    return type ? type.getShape().vec() : Shape();
  const Datum *datum = find(value);
  return datum ? std::optional(std::get<1>(*datum)->sizes) : std::nullopt;
}

std::optional<int64_t> Mutation::numberOf(Value value) {
  if (!value.getType().isIntOrIndex())
    return std::nullopt;
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return number;
  const Datum *datum = find(value);
  if (!datum || !std::get<Element>(*datum).isExact())
    return std::nullopt;
  return std::get<Element>(*datum).asSigned(*elementTypeOf(value.getType()));
}

void Mutation::buildBefore(Operation *op) {
  Operation *parent = op->getParentOp();
  bool isParentRestricted = isa<scf::InParallelOp>(parent) ||
                            parent->getName().getStringRef() == "vector.mask";
  builder.setInsertionPoint(isParentRestricted ? parent : op);
}

Value Mutation::argument(Type type, function_ref<Tensor(Flavour)> value) {
  (void)entry.insertArgument(entry.getNumArguments(), type, {},
                             builder.getUnknownLoc());
  for (auto [set, inputs] : llvm::enumerate(testCase.inputSets))
    inputs.push_back(value(flavourOf(set)));
  return entry.getArguments().back();
}

Value Mutation::integer(Type type, int64_t number) {
  ElementType element = *elementTypeOf(type);
  Tensor value{element, {}, {Element::integer(element, number)}};
  if (draw.chance(45) && isInEntry(builder.getBlock()->getParentOp()))
    return argument(type, [&](Flavour) { return value; });
  return buildConstant(builder, type, value);
}

Value Mutation::castTo(Type type, Value value) {
  if (value.getType() == type)
    return value;
  if (isa<TensorType>(type))
    return emit<tensor::CastOp>(type, value);
  return emit<memref::CastOp>(type, value);
}

void Mutation::retype(Value value, Type type) {
  Type former = value.getType();
  if (former == type)
    return;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointAfterValue(value);
  value.setType(type);
  Value cast = castTo(former, value);
  value.replaceAllUsesExcept(cast, cast.getDefiningOp());
}

void Mutation::replace(OpOperand &operand, Value value) {
  Value former = operand.get();
  operand.set(value);
  if (former.use_empty() && canReturn(former))
    addResult(former);
}

bool Mutation::canReturn(Value value) {
  Operation *op = value.getDefiningOp();
  return op && !isUncounted(op) && op->getParentOp() == entry &&
         entry.getFunctionBody().hasOneBlock() &&
         entry.getNumResults() < maxResults && canBeConstant(value.getType()) &&
         !isa<VectorType>(value.getType());
}

void Mutation::addResult(Value value) {
  Operation &exit = entry.front().back();
  exit.insertOperands(exit.getNumOperands(), value);
  (void)entry.insertResult(entry.getNumResults(), value.getType(), {});
}

void Mutation::updateArguments() {
  entry.setType(builder.getFunctionType(entry.front().getArgumentTypes(),
                                        entry.getResultTypes()));
}

} // namespace misfold
