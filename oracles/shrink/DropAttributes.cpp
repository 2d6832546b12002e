//===- DropAttributes.cpp - Drop optional attributes ----------------------===//

#include "oracles/shrink/Reduction.h"

using namespace mlir;

namespace misfold {

SmallVector<StringAttr> optionalAttributes(Operation *op) {
  SmallVector<StringAttr> names;
  for (NamedAttribute attribute : op->getAttrDictionary()) {
    StringAttr name = attribute.getName();
    // The verifier recreates this cache, so removing it gains nothing.
    if (name == "linalg.memoized_indexing_maps")
      continue;
    if (op->getDiscardableAttr(name) || isa<UnitAttr>(attribute.getValue()) ||
        name == "arg_attrs" || name == "res_attrs")
      names.push_back(name);
  }
  return names;
}

void dropAttributes(Reduction &r) {
  r.testCase.module->walk([&](Operation *op) {
    if (isInSchedule(op))
      return;
    for (StringAttr name : optionalAttributes(op))
      if (r.take())
        op->removeAttr(name);
  });
}

} // namespace misfold
