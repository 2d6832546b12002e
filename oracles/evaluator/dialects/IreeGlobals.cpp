//===- IreeGlobals.cpp - IREE's util.global -------------------------------===//

#include "ir/case/Constants.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Foreign.h"

using namespace mlir;

namespace misfold {

/// The `util.global` that `op` loads or stores as `value`; null after a
/// failure.
static Operation *accessedGlobal(Machine &m, Operation *op, Value value) {
  auto name = attributeOf<FlatSymbolRefAttr>(m, op, "global");
  Operation *found = nullptr;
  for (Operation &other : op->getParentOfType<ModuleOp>()) {
    if (other.getName().getStringRef() == "util.initializer")
      m.fail(Verdict::Unsupported, "not supported beside a util.initializer");
    if (name && other.getAttr("sym_name") == name.getAttr())
      found = &other;
  }
  return m.require(found &&
                       found->getAttr("type") == TypeAttr::get(value.getType()),
                   "there is no global of this name and type")
             ? found
             : nullptr;
}

static void keep(Machine &m, Operation *global, Type type, const Datum &datum) {
  if (const auto *array = std::get_if<1>(&datum)) {
    m.globals[global] = **array;
    return;
  }
  Array single = m.allocate(m.elementType(type), {});
  m.fill(single, std::get<Element>(datum));
  m.globals[global] = single;
}

static void loadGlobal(Machine &m, Operation *op) {
  Operation *global = requireArity(m, op, 0, 0)
                          ? accessedGlobal(m, op, op->getResult(0))
                          : nullptr;
  if (!global)
    return;
  Value result = op->getResult(0);
  if (!m.globals.contains(global)) {
    Attribute given = global->getAttr("initial_value");
    std::optional<Tensor> initial = given ? toTensor(given) : std::nullopt;
    if (!initial || !elementTypeOf(result.getType()) ||
        !fitsType(*initial, result.getType()))
      return m.fail(
          Verdict::Unsupported,
          "the global has no initial value that the evaluator can read");
    keep(m, global, result.getType(), toDatum(result.getType(), *initial));
  }
  if (isa<ShapedType>(result.getType()))
    m.set(result, m.globals[global]);
  else
    m.set(result, m.load(m.globals[global], {}));
}

static void storeGlobal(Machine &m, Operation *op) {
  if (!requireArity(m, op, 1, 1, 0))
    return;
  Value value = op->getOperand(0);
  if (Operation *global = accessedGlobal(m, op, value))
    keep(m, global, value.getType(), m.get(value));
}

void addIreeGlobalsOps(OpTable &table) {
  table.add("util.global.load", loadGlobal);
  table.add("util.global.store", storeGlobal);
}

} // namespace misfold
