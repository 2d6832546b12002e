//===- ValueBounds.cpp - The ops that test MLIR's value bounds ------------===//

#include "ir/case/Scalable.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Foreign.h"

using namespace mlir;

namespace misfold {

/// `test.reify_bound` stands for any bound on an index or on the size of a
/// dimension. This gives the tightest bound, where an upper bound is exclusive.
/// `check` clamps the result to that, so that any valid bound is accepted.
static void reifyBound(Machine &m, Operation *op) {
  if (!requireArity(m, op, 1, 1))
    return;
  Value value = op->getOperand(0);
  int64_t number = 0;
  if (!op->hasAttr("dim"))
    number = m.integer(value);
  else if (uint64_t d = intAttributeOf(m, op, "dim"); m.require(
               d < m.array(value).rank(), "the dimension is out of range"))
    number = m.array(value).sizes[d];
  if (op->hasAttr("vscale_min"))
    m.require(Vscale::current() >= intAttributeOf(m, op, "vscale_min") &&
                  Vscale::current() <= intAttributeOf(m, op, "vscale_max"),
              "vscale is outside the op's range");
  auto kind = op->getAttrOfType<StringAttr>("type");
  m.set(op->getResult(0),
        Element::index(uint64_t(number) + (kind && kind.getValue() == "UB")));
}

void addValueBoundsOps(OpTable &table) {
  table.add("test.reify_bound", reifyBound);
}

} // namespace misfold
