//===- Isolate.h - Which op the code generator gets wrong -----------------===//

#ifndef MISFOLD_ORACLES_BLAME_ISOLATE_H
#define MISFOLD_ORACLES_BLAME_ISOLATE_H

#include "oracles/judge/Judge.h"

namespace misfold {

/// The arith or math ops of a program that differ only in their operands, and
/// some of the values that these had.
struct OpSamples {
  Operation *op;
  std::vector<SmallVector<Element, 3>> samples;

  /// A case that only applies the op to the samples, as tensors. It has the
  /// recipe and the tuning of `program`.
  Case alone(const Case &program) const;
};

std::vector<OpSamples> sampleOps(const Case &program);

/// For a wrong result that no stage of the IR shows: lowers and runs each sort
/// of op in `program` alone. Returns the first that is wrong, with its type,
/// as in "arith.fptosi : i1"; or else a vector op that accesses memory,
/// multiplies or casts bits; or nothing if it takes several.
std::string isolateWrongOp(const Setup &setup, const Case &program);

/// Whether `program` comes out right without x86's instructions for bf16. LLVM
/// uses them around every op on that type, so that no one op is to blame.
bool needsBf16Instructions(const Setup &setup, const Case &program);

} // namespace misfold

#endif // MISFOLD_ORACLES_BLAME_ISOLATE_H
