//===- Rewrites.h - What a recipe has done to a program -------------------===//
//
// This is the fuzzer's feedback. It stands in for edge coverage, which a
// release build of MLIR does not have.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_REWRITES_H
#define MISFOLD_COMPILER_REWRITES_H

#include "ir/MLIR.h"

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace misfold {

struct Rewrites {
  /// The name of each pattern that has changed the IR, and "fold of OP" for
  /// each op that `canonicalize` has folded.
  std::set<std::string> patterns;
  /// Those of `patterns` that have fired in a pass that stock MLIR lacks, or on
  /// an op that it lacks.
  std::set<std::string> usersPatterns;
  /// For each step that has changed the IR, its position in the recipe and its
  /// name.
  std::map<uint32_t, std::string> activeSteps;
  /// The names of the other steps that have run.
  std::vector<std::string> idleSteps;
  /// For libFuzzer. Each feature is a hash of a rewrite together with one fact:
  /// a trait of its root op, or the pattern that created that op. An
  /// instrumented tool adds a feature for each edge that it has taken.
  std::set<uint32_t> features;
  /// For the hash of each rewrite, the index of the first step that made it.
  std::map<uint32_t, uint32_t> firstSteps;

  /// Adds the features of `rewrite`, which the current step has made on an op
  /// with `traits`.
  void note(StringRef rewrite, ArrayRef<uint64_t> traits);
  /// Records that the current step, `name`, has finished.
  void endStep(const std::string &name, bool hasChangedIR);
};

/// The hash of an op's name, and numbers for what is unusual about its first
/// operand and result.
using Traits = SmallVector<uint64_t, 12>;
Traits traitsOf(Operation *op);
uint64_t combinedHash(ArrayRef<uint64_t> traits);

/// The names of patterns, as in Rewrites::patterns, by their dialect.
using PatternsByDialect = std::map<std::string, std::set<std::string>>;

} // namespace misfold

#endif // MISFOLD_COMPILER_REWRITES_H
