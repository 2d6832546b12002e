//===- Narrowing.cpp - TOSA ops that a pass may narrow to 32 bits ---------===//

#include "oracles/evaluator/numerics/Narrowing.h"

#include "ir/case/Constants.h"
#include "oracles/evaluator/OpTable.h"

#include "llvm/Support/SaveAndRestore.h"

namespace misfold {

ElementType narrowed(const Profile &profile, ElementType type) {
  if (profile.narrowI64 && type == ElementType::integer(64))
    return ElementType::integer(32);
  if (profile.narrowF64 && type == ElementType::f64())
    return ElementType::f32();
  return type;
}

static bool hasWideType(const Profile &profile, Value value) {
  std::optional<ElementType> type = elementTypeOf(value.getType());
  return type && isa<mlir::TensorType>(value.getType()) &&
         narrowed(profile, *type) != *type;
}

bool mayBeNarrowed(const Machine &m, Operation *op) {
  const std::optional<Profile> &profile = m.profile();
  if (!profile || !(profile->narrowI64 || profile->narrowF64) ||
      op->getName().getDialectNamespace() != "tosa")
    return false;
  auto isWide = [&](Value value) { return hasWideType(*profile, value); };
  return llvm::any_of(op->getOperands(), isWide) ||
         llvm::any_of(op->getResults(), isWide);
}

static Element convert(const Element &x, ElementType from, ElementType to) {
  if (!x.isKnown())
    return x;
  if (to.isFloat())
    return std::isfinite(x.low()) && x.magnitude() > maxFinite(to)
               ? Element::unknown()
               : Element::between(roundTo(to, x.low()), roundTo(to, x.high()));
  int64_t value = x.asSigned(from);
  return to.minSigned() <= value && value <= to.maxSigned()
             ? Element::integer(to, value)
             : Element::unknown();
}

static Array convert(Machine &m, const Array &array, ElementType type) {
  Array result = m.copyOf(array);
  result.type = type;
  for (Element &x : result.buffer->elements.edit())
    x = convert(x, array.type, type);
  return result;
}

/// Runs `op` on narrowed copies of its operands, then restores the operands.
static void runNarrowed(Machine &m, Operation *op, const Semantics &semantics) {
  Data operands = m.get(op->getOperands());
  for (Value operand : op->getOperands())
    if (hasWideType(*m.profile(), operand)) {
      Array wide = m.array(operand);
      m.set(operand, convert(m, wide, narrowed(*m.profile(), wide.type)));
    }
  llvm::SaveAndRestore narrowing(m.narrowsTypes, true);
  semantics.run(m, op);
  m.set(op->getOperands(), operands);
}

void runInEitherWidth(Machine &m, Operation *op, const Semantics &semantics) {
  semantics.run(m, op);
  if (m.failed())
    return;
  Data asWritten = m.get(op->getResults());
  runNarrowed(m, op, semantics);
  for (auto [result, datum] : llvm::zip(op->getResults(), asWritten)) {
    if (m.failed())
      return;
    Array wide = m.copyOf(*std::get<1>(datum));
    // Narrow the result explicitly before widening it again: a constant op
    // takes its type from its attribute, and so is still wide in the second
    // run.
    Array narrow = convert(
        m, convert(m, m.array(result), narrowed(*m.profile(), wide.type)),
        wide.type);
    for (auto [x, y] :
         llvm::zip(wide.buffer->elements.edit(), narrow.buffer->elements))
      if (x != y)
        x = wide.type.isFloat() ? FloatArithmetic::either(x, y)
                                : Element::unknown();
    m.set(result, wide);
  }
}

} // namespace misfold
