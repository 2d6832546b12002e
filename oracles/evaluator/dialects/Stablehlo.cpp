//===- Stablehlo.cpp - StableHLO's constants and control flow -------------===//
//
// The ops that compute are in definitions/.
//
//===----------------------------------------------------------------------===//

#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Arith.h"
#include "oracles/evaluator/dialects/ControlFlow.h"
#include "oracles/evaluator/dialects/Foreign.h"
#include "oracles/evaluator/dialects/Shaped.h"

using namespace mlir;

namespace misfold {

static void constant(Machine &m, Operation *op) {
  auto value = attributeOf<ElementsAttr>(m, op, "value");
  if (requireArity(m, op, 0, 0) &&
      m.require(value.getType() == op->getResult(0).getType(),
                "the value does not have the result's type"))
    setConstant(m, op->getResult(0), value);
}

/// MLIR does not check this in the region of an unregistered op.
static bool isUsedTooEarly(Operation *op) {
  return llvm::any_of(op->getUsers(), [&](Operation *user) {
    return !op->isBeforeInBlock(op->getBlock()->findAncestorOpInBlock(*user));
  });
}

/// Runs region `number`, which must take `arguments` and yield `results`.
static Data runRegion(Machine &m, Operation *op, size_t number,
                      ValueRange arguments, Data data, TypeRange results) {
  Region *region =
      number < op->getNumRegions() ? &op->getRegion(number) : nullptr;
  if (!m.require(
          region && region->hasOneBlock() && !region->front().empty() &&
              region->front().back().getName().getStringRef() ==
                  "stablehlo.return" &&
              llvm::none_of(llvm::make_pointer_range(region->front()),
                            isUsedTooEarly) &&
              llvm::equal(region->getArgumentTypes(), arguments.getTypes()) &&
              llvm::equal(region->front().back().getOperandTypes(), results),
          "a region is malformed, or has the wrong arguments or results"))
    return {};
  return m.run(*region, std::move(data));
}

/// The integer in a tensor of rank 0.
static int64_t onlyInteger(Machine &m, const Data &data) {
  const auto *array = data.size() == 1 ? std::get_if<1>(data.data()) : nullptr;
  return m.require(array && (*array)->rank() == 0 && !(*array)->type.isFloat(),
                   "the condition must be one integer")
             ? integerAt(m, **array, {})
             : 0;
}

static void whileLoop(Machine &m, Operation *op) {
  ValueRange state = op->getOperands();
  Type boolean =
      RankedTensorType::get({}, IntegerType::get(op->getContext(), 1));
  Data data = m.get(state);
  m.require(llvm::equal(state.getTypes(), op->getResultTypes()),
            "the results differ from the operands in type");
  for (int64_t trips = 0;
       mayRepeat(m, trips) &&
       onlyInteger(m, runRegion(m, op, 0, state, data, boolean)) != 0;
       ++trips)
    data = runRegion(m, op, 1, state, std::move(data), state.getTypes());
  m.set(op->getResults(), data);
}

/// `if`, and `case`, which takes its last branch for an index out of range.
template <bool isCase>
static void branch(Machine &m, Operation *op) {
  uint64_t chosen = onlyInteger(m, m.get(op->getOperands()));
  size_t number = isCase ? std::min<uint64_t>(chosen, op->getNumRegions() - 1)
                         : chosen == 0;
  m.set(op->getResults(),
        runRegion(m, op, number, {}, {}, op->getResultTypes()));
}

static void passThrough(Machine &m, Operation *op) {
  if (m.require(llvm::equal(op->getOperandTypes(), op->getResultTypes()),
                "the results differ from the operands in type"))
    m.set(op->getResults(), m.get(op->getOperands()));
}

/// JAX marks how a value is spread over devices with a call of `@Sharding`.
static void customCall(Machine &m, Operation *op) {
  auto target = attributeOf<StringAttr>(m, op, "call_target_name");
  if (target && target != "Sharding")
    return m.fail(Verdict::Unsupported,
                  "the evaluator does not know @" + target.getValue(),
                  Cause::UnknownToEvaluator);
  passThrough(m, op);
}

static void makeTuple(Machine &m, Operation *op) {
  if (!requireArity(m, op, 0, UINT_MAX) ||
      !m.require(op->getResult(0).getType() ==
                     TupleType::get(op->getContext(), op->getOperandTypes()),
                 "the result is not a tuple of the operands"))
    return;
  m.tuples.push_back(m.get(op->getOperands()));
  m.set(op->getResult(0), Element::index(std::ssize(m.tuples) - 1));
}

static void tupleElement(Machine &m, Operation *op) {
  uint64_t number = intAttributeOf(m, op, "index");
  if (!requireArity(m, op, 1, 1))
    return;
  auto type = dyn_cast<TupleType>(op->getOperand(0).getType());
  Element tuple = m.scalar(op->getOperand(0));
  if (m.require(type && number < type.size() &&
                    type.getType(number) == op->getResult(0).getType(),
                "the tuple has no such element") &&
      m.requireExact(tuple))
    m.set(op->getResult(0), m.tuples[tuple.asUnsigned()][number]);
}

/// A token only orders side effects, so it needs no value.
static void token(Machine &m, Operation *op) {
  if (requireArity(m, op, 0, UINT_MAX))
    m.set(op->getResult(0), Element::poison());
}

void addStablehloOps(OpTable &table) {
  table.add("stablehlo.constant", constant);
  table.add("stablehlo.while", whileLoop);
  table.add("stablehlo.if", branch<false>);
  table.add("stablehlo.case", branch<true>);
  table.add("stablehlo.composite", [](Machine &m, Operation *op) {
    callByAttribute(m, op, "decomposition");
  });
  table.add("stablehlo.optimization_barrier", passThrough);
  table.add("stablehlo.custom_call", customCall);
  table.add("stablehlo.tuple", makeTuple);
  table.add("stablehlo.get_tuple_element", tupleElement);
  table.add("stablehlo.after_all", token);
  table.yield("stablehlo.return");
}

} // namespace misfold
