//===- Ops.cpp - Mutations of whole ops -----------------------------------===//

#include "generators/mutate/Mutation.h"
#include "oracles/evaluator/OpTable.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace misfold {

//===-- Replacing an op with a similar one --------------------------------===//

/// Families of ops that can replace one another. They take the same operands,
/// but arityOf() cannot tell that from their traits.
// NOLINTBEGIN(bugprone-suspicious-missing-comma): a family is one string.
static constexpr StringLiteral families[] = {
    "affine.min affine.max",
    "linalg.add linalg.sub linalg.mul linalg.div linalg.div_unsigned "
    "linalg.max linalg.min linalg.powf",
    "linalg.copy linalg.abs linalg.ceil linalg.floor linalg.negf linalg.round "
    "linalg.square linalg.reciprocal linalg.sqrt linalg.rsqrt linalg.exp "
    "linalg.log linalg.tanh linalg.erf",
    "linalg.matvec linalg.vecmat",
    "linalg.batch_matvec linalg.batch_vecmat",
    "linalg.conv_1d_nwc_wcf linalg.conv_1d_ncw_fcw",
    "linalg.conv_2d_nhwc_hwcf linalg.conv_2d_nhwc_fhwc "
    "linalg.conv_2d_nchw_fchw",
    "linalg.pooling_nwc_sum linalg.pooling_nwc_max linalg.pooling_nwc_min "
    "linalg.pooling_nwc_max_unsigned linalg.pooling_nwc_min_unsigned",
    "linalg.pooling_nhwc_sum linalg.pooling_nhwc_max linalg.pooling_nhwc_min "
    "linalg.pooling_nhwc_max_unsigned linalg.pooling_nhwc_min_unsigned",
    "linalg.pooling_nchw_sum linalg.pooling_nchw_max",
    "linalg.pooling_ndhwc_sum linalg.pooling_ndhwc_max "
    "linalg.pooling_ndhwc_min",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

static StringRef familyOf(Operation *op) {
  StringRef name = op->getName().getStringRef();
  for (StringRef family : families)
    if (family.contains(name) &&
        llvm::is_contained(llvm::split(family, ' '), name))
      return family;
  return "";
}

/// The number of operands of the op `name`, if that is fixed at 1 to 3 and the
/// op has one result and no region; otherwise 0.
static int arityOf(OperationName name) {
  if (!name.hasTrait<OpTrait::OneResult>() ||
      !name.hasTrait<OpTrait::ZeroRegions>())
    return 0;
  return name.hasTrait<OpTrait::OneOperand>()           ? 1
         : name.hasTrait<OpTrait::NOperands<2>::Impl>() ? 2
         : name.hasTrait<OpTrait::NOperands<3>::Impl>() ? 3
                                                        : 0;
}

/// The ops that might replace `op`, in a fixed order: its family, or else the
/// ops of its dialect with the same arity. arith and math count as one dialect.
static SmallVector<OperationName> siblingsOf(Operation *op) {
  MLIRContext *context = op->getContext();
  SmallVector<OperationName> siblings;
  if (StringRef family = familyOf(op); !family.empty()) {
    for (StringRef name : llvm::split(family, ' '))
      siblings.emplace_back(name, context);
  } else {
    SmallVector<StringRef, 2> dialects = {op->getName().getDialectNamespace()};
    if (dialects.front() == "arith" || dialects.front() == "math")
      dialects = {"arith", "math"};
    for (StringRef dialect : dialects) {
      context->getOrLoadDialect(dialect);
      for (OperationName name :
           context->getRegisteredOperationsByDialect(dialect))
        if (arityOf(name) == arityOf(op->getName()))
          siblings.push_back(name);
    }
  }
  llvm::erase(siblings, op->getName());
  return siblings;
}

/// Builds an op called `name` with the operands, result types and regions of
/// `op`, and those attributes of `op` that the new op also defines.
static Operation *buildLike(Mutation &m, Operation *op, OperationName name) {
  OperationState state(op->getLoc(), name);
  state.addOperands(op->getOperands());
  state.addTypes(op->getResultTypes());
  for (Region &region : op->getRegions()) {
    IRMapping mapping;
    region.cloneInto(state.addRegion(), mapping);
  }
  Operation *sibling = m.builder.create(state);
  for (NamedAttribute attribute : op->getAttrDictionary())
    if (llvm::is_contained(name.getAttributeNames(), attribute.getName()))
      sibling->setAttr(attribute.getName(), attribute.getValue());
  return sibling;
}

bool useSiblingOp(Mutation &m) {
  Operation *op = m.pickOp([](Operation *op) {
    return !familyOf(op).empty() ||
           (arityOf(op->getName()) > 0 && isMemoryEffectFree(op) &&
            !isa<tensor::TensorDialect, memref::MemRefDialect>(
                op->getDialect()));
  });
  if (!op)
    return false;
  m.builder.setInsertionPoint(op);
  SmallVector<OperationName> siblings = siblingsOf(op);
  for (Random random(m.draw.seed()); !siblings.empty(); siblings.pop_back()) {
    std::swap(siblings[random.range(0, std::ssize(siblings) - 1)],
              siblings.back());
    Operation *sibling = buildLike(m, op, siblings.back());
    if (OpTable::get().lookup(sibling) && rebuildImplicitRegion(sibling) &&
        succeeded(verify(sibling))) {
      op->replaceAllUsesWith(sibling);
      op->erase();
      return true;
    }
    sibling->erase();
  }
  return false;
}

//===-- Duplicating and removing ops --------------------------------------===//

/// Whether `op` may be duplicated, removed or wrapped in control flow. That
/// excludes constants and terminators, ops that set a buffer's lifetime, and
/// ops that must stay directly in their parent.
static bool isMovable(Operation *op) {
  return !isUncounted(op) && !isa<memref::AllocaOp, memref::DeallocOp>(op) &&
         !isa<scf::InParallelOp>(op->getParentOp()) &&
         op->getParentOp()->getName().getStringRef() != "vector.mask";
}

/// The operands of `op` that have the type of `result`.
static SmallVector<OpOperand *> operandsLike(Operation *op, Value result) {
  SmallVector<OpOperand *> operands;
  for (OpOperand &operand : op->getOpOperands())
    if (operand.get().getType() == result.getType())
      operands.push_back(&operand);
  return operands;
}

bool duplicateOp(Mutation &m) {
  Operation *op = m.pickOp(isMovable);
  if (!op)
    return false;
  m.builder.setInsertionPointAfter(op);
  Operation *copy = m.builder.clone(*op);
  if (op->use_empty())
    return true;

  // Usually feed the op's result to the copy, as in f(f(x)). Otherwise give the
  // copy one of the op's uses, or return its result.
  Value result = op->getResult(0);
  if (auto operands = operandsLike(copy, result);
      !operands.empty() && !m.draw.chance(25)) {
    op->replaceAllUsesWith(copy);
    m.draw.pick(operands)->set(result);
    return true;
  }
  if (result.hasNUsesOrMore(2)) {
    result.use_begin()->set(copy->getResult(0));
    return true;
  }
  if (!m.canReturn(copy->getResult(0)))
    return false;
  m.addResult(copy->getResult(0));
  return true;
}

bool bypassOp(Mutation &m) {
  Operation *op = m.pickOp([](Operation *op) {
    return isMovable(op) && llvm::all_of(op->getResults(), [&](Value result) {
             return !operandsLike(op, result).empty();
           });
  });
  if (!op)
    return false;
  for (Value result : op->getResults())
    result.replaceAllUsesWith(m.draw.pick(operandsLike(op, result))->get());
  op->erase();
  return true;
}

//===-- Wrapping an op in control flow ------------------------------------===//

/// Moves `op` to the end of `block` and yields its results. The former users of
/// `op` use the results of the block's parent op instead.
static void enclose(Mutation &m, Operation *op, Block *block) {
  op->replaceAllUsesWith(block->getParentOp());
  op->moveBefore(block, block->end());
  m.builder.setInsertionPointToEnd(block);
  m.emit<scf::YieldOp>(op->getResults());
}

/// For each result of `op`, an existing value of the same type to use when `op`
/// does not run: in an else branch, or as a loop's init. Nothing if a result
/// has no such value.
static std::optional<SmallVector<Value>> standInsFor(Mutation &m,
                                                     Operation *op) {
  SmallVector<Value> standIns;
  for (Value result : op->getResults()) {
    SmallVector<OpOperand *> operands = operandsLike(op, result);
    SmallVector<Value> values = valuesAt(op, result.getType());
    if (values.empty())
      return std::nullopt;
    standIns.push_back(operands.empty() ? m.draw.recent(values)
                                        : m.draw.recent(operands)->get());
  }
  return standIns;
}

bool wrapInIf(Mutation &m) {
  Operation *op = m.pickOp(isMovable);
  if (!op)
    return false;
  std::optional<SmallVector<Value>> others = standInsFor(m, op);
  bool isTrue = !m.draw.chance(30);
  m.builder.setInsertionPoint(op);
  Type boolean = m.builder.getI1Type();
  SmallVector<Value> conditions = valuesAt(op, boolean);
  Value condition = !conditions.empty() && m.draw.chance(50)
                        ? m.draw.recent(conditions)
                        : m.integer(boolean, isTrue);
  auto branch =
      m.emit<scf::IfOp>(op->getResultTypes(), condition, /*addThenBlock=*/true,
                        /*addElseBlock=*/true);

  m.builder.setInsertionPointToEnd(isTrue ? branch.elseBlock()
                                          : branch.thenBlock());
  if (!others || m.draw.chance(25))
    others = SmallVector<Value>(m.builder.clone(*op)->getResults());
  m.emit<scf::YieldOp>(*others);
  enclose(m, op, isTrue ? branch.thenBlock() : branch.elseBlock());
  return true;
}

bool wrapInLoop(Mutation &m) {
  Operation *op = m.pickOp(isMovable);
  auto inits = op ? standInsFor(m, op) : std::nullopt;
  if (!inits)
    return false;
  int64_t first = m.draw.pick({0, 0, 1, -2}), step = m.draw.pick({1, 1, 3});
  // Usually one iteration, and the step need not divide the range.
  int64_t span = m.draw.chance(25) ? 2 * step : m.draw.range(1, step);
  m.builder.setInsertionPoint(op);
  SmallVector<Value> bounds;
  for (int64_t number : {first, first + span, step})
    bounds.push_back(m.integer(m.builder.getIndexType(), number));
  auto loop = m.emit<scf::ForOp>(bounds[0], bounds[1], bounds[2], *inits);
  loop.getBody()->clear();
  for (auto [init, carried] : llvm::zip(*inits, loop.getRegionIterArgs()))
    op->replaceUsesOfWith(init, carried);
  enclose(m, op, loop.getBody());
  return true;
}

} // namespace misfold
