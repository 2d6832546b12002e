//===- Mutator.h - Small changes to the choices of a case -----------------===//
//
// libFuzzer's own mutations would break the framing of the records, and spend
// most of their changes on bytes that no rule reads.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_MUTATOR_H
#define MISFOLD_GENERATORS_MUTATOR_H

#include "generators/Records.h"

#include "llvm/ADT/DenseMap.h"

namespace misfold {

class Mutator {
public:
  /// Notes how many bytes the generator has read of each record of `choices`.
  void learn(ArrayRef<uint8_t> choices, ArrayRef<int64_t> bytesRead);

  /// Changes, adds, drops or moves one op or step.
  Bytes mutate(ArrayRef<uint8_t> choices, Random &random) const;

  /// Mixes the ops and the steps of two cases.
  static Bytes cross(ArrayRef<uint8_t> first, ArrayRef<uint8_t> second,
                     Random &random);

private:
  /// By the hash of a record.
  llvm::DenseMap<uint64_t, uint16_t> lengths;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATOR_H
