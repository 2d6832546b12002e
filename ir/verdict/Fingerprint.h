//===- Fingerprint.h - Telling cheaply whether IR has changed -------------===//

#ifndef MISFOLD_IR_VERDICT_FINGERPRINT_H
#define MISFOLD_IR_VERDICT_FINGERPRINT_H

#include "ir/MLIR.h"

namespace misfold {

/// A hash that changes when `root` or an op in it does. It is taken around each
/// attempt at a pattern, where the SHA-1 of MLIR's OperationFingerPrint would
/// cost many times more than the attempt.
uint64_t fingerprintOf(Operation *root);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_FINGERPRINT_H
