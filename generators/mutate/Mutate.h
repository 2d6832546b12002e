//===- Mutate.h - Programs made from given ones ---------------------------===//

#ifndef MISFOLD_GENERATORS_MUTATE_MUTATE_H
#define MISFOLD_GENERATORS_MUTATE_MUTATE_H

#include "generators/engine/Choices.h"
#include "ir/case/Case.h"

namespace misfold {

/// A program to start from, as campaign/fuzz/Seeds.h gives it.
struct Seed {
  /// "file:line: @function"
  std::string origin;
  /// A module that verifies.
  std::string text;
  std::string entry;
  /// The program is defined on each, and informative on the first.
  std::vector<Tensors> inputSets;
};

struct Mutant {
  /// It has no recipe. Like its seed, it may take memrefs or call functions
  /// with no body, and then compiled code needs standalone().
  Case testCase;
  /// For each record, the name of its mutation and whether that was kept.
  std::vector<std::pair<StringRef, bool>> uses;
};

/// A pure function of `seed` and `records`, each of which is one mutation. Any
/// bytes give a program that verifies, is defined on its inputs, and is
/// informative on the first set of them.
Mutant mutate(mlir::MLIRContext &context, const Seed &seed,
              MutableArrayRef<Choices> records);

std::vector<StringRef> mutationNames();

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_MUTATE_H
