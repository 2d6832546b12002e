//===- Mutator.h - Small changes to the choices of a case -----------------===//
//
// libFuzzer's own mutations would break the framing of the records, and spend
// most of their changes on bytes that no rule reads.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_MUTATOR_H
#define MISFOLD_GENERATORS_ENGINE_MUTATOR_H

#include "generators/engine/Records.h"

#include "llvm/ADT/DenseMap.h"

namespace misfold {

class Mutator {
public:
  /// Without `hasSteps` the recipe is given, and only ops are worth changing.
  explicit Mutator(bool hasSteps = true) : hasSteps(hasSteps) {}

  /// Notes how many bytes the generator has read of each record of `choices`.
  void learn(ArrayRef<uint8_t> choices, ArrayRef<int64_t> bytesRead);

  enum class Reach : uint8_t {
    /// Changes, adds, drops or moves an op or a step, or a few.
    Near,
    /// Keeps which rules and steps there are, with the first choice of each,
    /// and draws all else again.
    SameRules,
    /// Keeps the program, and takes it through other steps from some point on.
    NewEnding,
  };
  Bytes mutate(ArrayRef<uint8_t> choices, Reach reach, Random &random) const;

  /// Mixes the ops and the steps of two cases.
  Bytes cross(ArrayRef<uint8_t> first, ArrayRef<uint8_t> second,
              Random &random) const;

  static size_t countOps(ArrayRef<uint8_t> choices);
  /// The case of `choices`, with no more than `count` steps.
  static Bytes withFirstSteps(ArrayRef<uint8_t> choices, size_t count);

private:
  bool hasSteps;
  /// By the hash of a record.
  llvm::DenseMap<uint64_t, uint16_t> lengths;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_MUTATOR_H
