//===- Index.cpp - The index dialect --------------------------------------===//

#include "oracles/evaluator/dialects/Arith.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

namespace misfold {

static void constant(Machine &m, Operation *op) {
  setConstant(m, op->getResult(0), op->getAttr("value"));
}

static void sizeOf(Machine &m, mlir::index::SizeOfOp op) {
  m.set(op.getResult(), Element::index(ElementType::index().width));
}

static Element compare(const Scalars &x) {
  StringRef name =
      mlir::index::stringifyEnum(cast<mlir::index::CmpOp>(x.op).getPred());
  return Element::boolean(
      compareIntegers(x, *arith::symbolizeCmpIPredicate(name)));
}

void addIndexOps(OpTable &table) {
  table.add("index.constant", constant);
  table.add("index.bool.constant", constant);
  table.add(sizeOf);
  table.elementwise("index.cmp", compare);
  table.alias("index.casts", "arith.index_cast");
  table.alias("index.castu", "arith.index_castui");
  for (std::string name :
       {"add",       "sub",  "mul",  "divs", "divu", "ceildivs", "ceildivu",
        "floordivs", "rems", "remu", "maxs", "maxu", "mins",     "minu",
        "shl",       "shrs", "shru", "and",  "or",   "xor"})
    table.alias("index." + name, "arith." + name + "i");
}

} // namespace misfold
