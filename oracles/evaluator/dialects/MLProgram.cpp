//===- MLProgram.cpp - The globals of ml_program --------------------------===//

#include "oracles/evaluator/dialects/MLProgram.h"
#include "ir/case/Constants.h"
#include "oracles/evaluator/Boundary.h"
#include "oracles/evaluator/OpTable.h"
#include "oracles/evaluator/dialects/Shaped.h"

using namespace mlir;

namespace misfold {

Array contentsOf(Machine &m, ml_program::GlobalOp global) {
  if (m.globals.contains(global))
    return m.globals[global];
  Type type = global.getType();
  auto shaped = dyn_cast<ShapedType>(type);
  std::optional<Tensor> initial =
      global.getValue() ? toTensor(global.getValueAttr()) : std::nullopt;
  if (initial && fitsType(*initial, type)) {
    Tensor value = packComplex(m, type, *initial);
    Array array = m.allocate(value.type, value.shape);
    array.buffer->elements = value.elements;
    return m.globals[global] = array;
  }
  if (global.getValue() || (shaped && !shaped.hasStaticShape()))
    m.fail(Verdict::Unsupported, "the global is external, or the evaluator "
                                 "cannot read its initial value");
  return m.globals[global] = m.allocate(
             m.elementType(type),
             shaped && !m.failed() ? shaped.getShape().vec() : Shape());
}

template <typename Op>
static ml_program::GlobalOp globalOf(Machine &m, Op op) {
  auto global = SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(
      op, op.getGlobal());
  if (!global || !m.parallelScopes.empty())
    m.fail(Verdict::Unsupported,
           "only supported outside parallel code, on a global of this module");
  return m.failed() ? nullptr : global;
}

template <typename Op>
static void load(Machine &m, Op op) {
  ml_program::GlobalOp global = globalOf(m, op);
  if (!global)
    return;
  Array contents = contentsOf(m, global);
  if (isa<ShapedType>(op.getType()))
    m.set(op.getResult(), contents);
  else
    m.set(op.getResult(), m.load(contents, {}));
}

static void store(Machine &m, ml_program::GlobalStoreOp op) {
  ml_program::GlobalOp global = globalOf(m, op);
  Value value = op.getValue();
  if (!global)
    return;
  if (isa<ShapedType>(value.getType())) {
    m.globals[global] = m.array(value);
    return;
  }
  Array single = m.allocate(m.elementType(value.getType()), {});
  m.fill(single, m.scalar(value));
  m.globals[global] = single;
}

void addMLProgramOps(OpTable &table) {
  table.add(load<ml_program::GlobalLoadOp>);
  table.add(load<ml_program::GlobalLoadConstOp>);
  table.add(store);
}

} // namespace misfold
