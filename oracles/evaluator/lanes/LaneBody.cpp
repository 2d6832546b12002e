//===- LaneBody.cpp - A structured op's region, run on lanes --------------===//

#include "oracles/evaluator/lanes/LaneBody.h"
#include "ir/case/Constants.h"

using namespace mlir;

namespace misfold {

static bool isScalar(Type type) {
  return type.isIntOrIndexOrFloat() && elementTypeOf(type);
}

bool LaneBody::supports(Block &body) {
  auto isSupported = [](Operation &op) {
    const Semantics *semantics = OpTable::get().lookup(&op);
    if (!semantics || !llvm::all_of(op.getResultTypes(), isScalar))
      return false;
    if (semantics->scalar)
      return op.isRegistered() && llvm::all_of(op.getOperandTypes(), isScalar);
    return isa<arith::ConstantOp, linalg::IndexOp, tensor::ExtractOp,
               tensor::DimOp, affine::AffineApplyOp, affine::AffineMinOp,
               affine::AffineMaxOp>(op);
  };
  return llvm::all_of(body.getArgumentTypes(), isScalar) &&
         llvm::all_of(body.without_terminator(), isSupported);
}

Element *LaneBody::newColumn() { return storage.emplace_back(maxLanes).data(); }

/// A value without a column yet is defined outside the region.
const Element *LaneBody::columnOf(Value value) {
  const Element *&column = columns[value];
  if (!column)
    column = storage.emplace_back(maxLanes, outer.scalar(value)).data();
  return column;
}

const Element *LaneBody::addElementwise(OpResult result, bool isFused) {
  Operation *op = result.getOwner();
  LaneOp onLanes({machine, result, OpTable::get().lookup(op)->scalar, isFused});
  auto operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return columnOf(operand); });
  if (onLanes.isIdentity())
    return operands.front();
  Element *column = newColumn();
  actions.emplace_back(
      op, [=](size_t lanes) { onLanes.run(operands, {column, lanes}); });
  return column;
}

/// Runs `op`, which has one result, on the naive path for each lane.
void LaneBody::addLaneByLane(Operation *op) {
  SmallVector<std::pair<Value, const Element *>> scalars;
  for (Value operand : op->getOperands()) {
    if (isa<ShapedType>(operand.getType()))
      machine.set(operand, outer.get(operand));
    else
      scalars.emplace_back(operand, columnOf(operand));
  }
  Element *column = newColumn();
  columns[op->getResult(0)] = column;
  const Semantics *semantics = OpTable::get().lookup(op);
  actions.emplace_back(op, [=, this](size_t lanes) {
    for (size_t lane = 0; lane < lanes && !machine.failed(); ++lane) {
      for (auto [operand, values] : scalars)
        machine.set(operand, values[lane]);
      semantics->run(machine, op);
      if (!machine.failed())
        column[lane] = machine.scalar(op->getResult(0));
    }
  });
}

void LaneBody::add(Operation *op) {
  if (auto index = dyn_cast<linalg::IndexOp>(op)) {
    Element *&column = loopIndices[index.getDim()];
    column = column ? column : newColumn();
    columns[index] = column;
  } else if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    // Make it a value of `outer`, like a constant outside the region.
    OpTable::get().lookup(op)->run(outer, op);
  } else if (OpTable::get().lookup(op)->scalar) {
    for (OpResult result : op->getResults()) {
      const Element *column = addElementwise(result, /*isFused=*/false);
      columns[result] = column;
    }
  } else {
    addLaneByLane(op);
  }
}

LaneBody::LaneBody(Machine &outer, const LoopNest &nest, size_t maxLanes)
    : machine(outer.profile()), outer(outer), maxLanes(maxLanes),
      loopIndices(nest.sizes.size()) {
  machine.marksOverflow = outer.marksOverflow;
  for (BlockArgument argument : nest.body().getArguments())
    columns[argument] = arguments.emplace_back(newColumn());

  // A reduction needs neither its combiner nor its rounded product.
  llvm::SmallPtrSet<Operation *, 2> unneeded;
  for (const std::optional<FloatReduction> &reduction : nest.reductions) {
    if (!reduction)
      continue;
    unneeded.insert(reduction->combiner);
    if (OpResult product = reduction->fusableProduct();
        product && product.hasOneUse())
      unneeded.insert(product.getOwner());
  }
  for (Operation &op : nest.body().without_terminator())
    if (!unneeded.contains(&op))
      add(&op);

  for (auto [reduction, yielded] : llvm::zip_equal(
           nest.reductions, nest.body().getTerminator()->getOperands())) {
    OpResult product = reduction ? reduction->fusableProduct() : nullptr;
    results.push_back(product
                          ? addElementwise(product, /*isFused=*/true)
                          : columnOf(reduction ? reduction->term : yielded));
  }
}

void LaneBody::run(size_t lanes) {
  for (auto &[op, action] : actions)
    machine.runAs(op, [&] { action(lanes); });
}

} // namespace misfold
