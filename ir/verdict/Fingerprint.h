//===- Fingerprint.h - Telling cheaply whether IR has changed -------------===//

#ifndef MISFOLD_IR_VERDICT_FINGERPRINT_H
#define MISFOLD_IR_VERDICT_FINGERPRINT_H

#include "ir/MLIR.h"

namespace misfold {

/// Changes when `root` or an op in it does. OperationFingerPrint would serve,
/// but its SHA-1 costs many times the pattern attempts that it is taken around.
uint64_t fingerprintOf(Operation *root);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_FINGERPRINT_H
