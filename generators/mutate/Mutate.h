//===- Mutate.h - Make new test programs by mutating seed programs --------===//

#ifndef MISFOLD_GENERATORS_MUTATE_MUTATE_H
#define MISFOLD_GENERATORS_MUTATE_MUTATE_H

#include "generators/engine/Choices.h"
#include "ir/case/Case.h"

namespace misfold {

/// A program to mutate. loadCorpus() makes these from MLIR files.
struct Seed {
  /// Where the program came from, as "file:line: @function".
  std::string origin;
  /// The text of a module that verifies.
  std::string text;
  std::string entry;
  /// The program has no undefined behaviour on any of these. On the first set
  /// its outputs are also informative: known well enough to reveal a
  /// miscompile.
  std::vector<Tensors> inputSets;
};

struct Mutant {
  /// The mutated program, with an empty recipe. Like its seed, it may take
  /// memrefs or call functions with no body; standalone() must then wrap it
  /// before it can run as compiled code.
  Case testCase;
  /// For each record, the name of the mutation that it chose, and whether that
  /// mutation was kept.
  std::vector<std::pair<StringRef, bool>> uses;
};

/// Applies one mutation to `seed` for each of `records`, whose bytes choose the
/// mutation and its details. The same arguments always give the same mutant.
/// Any bytes give a program that verifies, has no undefined behaviour on its
/// inputs, and has informative outputs on the first input set.
Mutant mutate(mlir::MLIRContext &context, const Seed &seed,
              MutableArrayRef<Choices> records);

std::vector<StringRef> mutationNames();

} // namespace misfold

#endif // MISFOLD_GENERATORS_MUTATE_MUTATE_H
