//===- Promises.cpp - Value assumptions and hints in IREE and Triton ------===//

#include "oracles/evaluator/parallel/Promises.h"

using namespace mlir;

namespace misfold {

/// Parses `#util.int.assumption<umin = 16, umax = 64, udiv = 16>`.
static Assumption readAssumption(Attribute attribute) {
  Assumption read;
  if (auto opaque = dyn_cast<OpaqueAttr>(attribute))
    for (auto [key, field] : {std::pair("umin = ", &read.least),
                              {"umax = ", &read.most},
                              {"udiv = ", &read.divisor}})
      opaque.getAttrData().split(key).second.consumeInteger(10, *field);
  return read;
}

std::vector<std::vector<Assumption>> assumptionsOf(Operation *op) {
  std::vector<std::vector<Assumption>> all(op->getNumOperands());
  if (auto lists = op->getAttrOfType<ArrayAttr>("assumptions"))
    for (auto [rows, list] : llvm::zip(all, lists))
      if (auto given = dyn_cast<ArrayAttr>(list))
        llvm::append_range(rows, llvm::map_range(given, readAssumption));
  for (std::vector<Assumption> &rows : all)
    rows.resize(std::max<size_t>(rows.size(), 1));
  return all;
}

void checkHints(Machine &m, Operation *op) {
  for (StringRef name : {"tt.divisibility", "tt.contiguity", "tt.constancy"}) {
    Attribute hint = op->getAttr(name);
    if (!hint || op->getNumResults() != 1)
      continue;
    Value result = op->getResult(0);
    auto unit = dyn_cast<DenseIntElementsAttr>(hint);
    // On a tensor, a hint's meaning depends on the contiguity that Triton's own
    // analysis infers, which we do not model.
    if (!result.getType().isSignlessInteger() || !unit || !unit.isSplat())
      return m.fail(Verdict::Unsupported,
                    "the hint " + name.str() +
                        " is only supported as a splat, on a scalar integer");
    int64_t divisor = unit.getSplatValue<APInt>().getSExtValue();
    if (name == "tt.divisibility" && divisor > 0)
      m.require(m.integer(result) % divisor == 0,
                "the result is not a multiple of its tt.divisibility");
  }
}

} // namespace misfold
