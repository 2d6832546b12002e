#include "acme/Acme.h"
#include <cstdlib>

using namespace mlir;
using namespace acme;

#include "AcmeDialect.cpp.inc"
#define GET_OP_CLASSES
#include "AcmeOps.cpp.inc"

bool acme::bug(int number) {
  const char *value = std::getenv("ACME_BUG");
  return value && value == std::to_string(number);
}

void AcmeDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "AcmeOps.cpp.inc"
      >();
}

static int64_t dim(Value value, int i) {
  return cast<ShapedType>(value.getType()).getDimSize(i);
}

static LogicalResult shapesFit(Operation *op, bool fit) {
  return fit ? success() : op->emitOpError("has shapes that do not fit");
}

LogicalResult GatherRowsOp::verify() {
  return shapesFit(*this, dim(getResult(), 0) == dim(getIds(), 0) &&
                              dim(getResult(), 1) == dim(getTable(), 1));
}

LogicalResult RmsNormOp::verify() {
  return shapesFit(*this, dim(getInput(), 1) == dim(getWeight(), 0));
}

LogicalResult AttentionOp::verify() {
  return shapesFit(
      *this, dim(getQuery(), 1) == dim(getKey(), 1) &&
                 dim(getKey(), 0) == dim(getValue(), 0) &&
                 dim(getResult(), 0) == dim(getQuery(), 0) &&
                 dim(getResult(), 1) == dim(getValue(), 1) &&
                 (!getCausal() || dim(getQuery(), 0) <= dim(getKey(), 0)));
}
