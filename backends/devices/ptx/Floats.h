//===- Floats.h - Convert between register bits and float values ----------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H
#define MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H

#include "backends/devices/ptx/Statement.h"

namespace misfold::ptx {

ElementType formatOf(Type type);

/// Decodes the float in the low bits of `bits`. With `flushes` (`.ftz`), a
/// subnormal becomes a zero of the same sign.
double readFloat(Type type, uint64_t bits, bool flushes);

/// Applies the `.ftz`, `.sat` and `.relu` modifiers of `instruction` to
/// `value`, and encodes it as one lane of the result. `value` must already be
/// rounded to the result type.
uint64_t writeFloat(const Instruction &instruction, double value);

/// Consumes the rounding modifier `.rn`, `.rz`, `.rm` or `.rp` and stores it in
/// the instruction. With `toWhole`, looks for the round-to-integer forms, such
/// as `.rni`, instead. Returns whether there was one.
bool takeRounding(Statement &statement, bool toWhole = false);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_FLOATS_H
