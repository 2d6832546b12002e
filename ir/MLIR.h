//===- MLIR.h - MLIR names used throughout --------------------------------===//

#ifndef MISFOLD_IR_MLIR_H
#define MISFOLD_IR_MLIR_H

#include "support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Support/LLVM.h"

namespace misfold {

using mlir::ModuleOp;
using mlir::Operation;
using mlir::OwningOpRef;
using mlir::Type;
using mlir::Value;
using mlir::ValueRange;

} // namespace misfold

#endif // MISFOLD_IR_MLIR_H
