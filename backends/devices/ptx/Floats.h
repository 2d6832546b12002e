//===- Floats.h - Floats in registers -------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H
#define MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H

#include "backends/devices/ptx/Statement.h"

namespace misfold::ptx {

ElementType formatOf(Type type);

/// The value in the low lane of `bits`. If `flushes`, a subnormal is a zero of
/// its sign.
double readFloat(Type type, uint64_t bits, bool flushes);

/// One lane of the result of `instruction`: `value`, which its type can hold,
/// after `.ftz`, `.sat` and `.relu`.
uint64_t writeFloat(const Instruction &instruction, double value);

/// Takes `.rn`, `.rz`, `.rm` or `.rp`, or with `toWhole` the same with an `i`.
bool takeRounding(Statement &statement, bool toWhole = false);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H
