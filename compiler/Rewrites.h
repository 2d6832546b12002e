//===- Rewrites.h - What a recipe has done to a program -------------------===//
//
// This is the fuzzer's feedback. It stands in for edge coverage, which a
// release build of MLIR does not have.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_REWRITES_H
#define MISFOLD_COMPILER_REWRITES_H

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
  /// The names of the steps that have changed the IR, and of the other steps.
  std::vector<std::string> activeSteps, idleSteps;
  /// For libFuzzer. Each feature is a hash of a rewrite together with one fact:
  /// a trait of its root op, or the pattern that created that op.
  std::set<uint32_t> features;
  /// For the hash of each rewrite, the index of the first step that made it.
  std::map<uint32_t, uint32_t> firstSteps;
};

/// The names of patterns, as in Rewrites::patterns, by their dialect.
using PatternsByDialect = std::map<std::string, std::set<std::string>>;

} // namespace misfold

#endif // MISFOLD_COMPILER_REWRITES_H
