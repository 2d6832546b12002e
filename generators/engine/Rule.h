//===- Rule.h - A way to add ops to a program -----------------------------===//
//
// A rule draws its operands from the program so far, emits its ops, and offers
// their results to later rules. Each folder of rules has one table of them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_RULE_H
#define MISFOLD_GENERATORS_ENGINE_RULE_H

#include "generators/engine/Choices.h"
#include "ir/case/Case.h"

namespace misfold {

class Program;

struct Rule {
  /// Saved corpora refer to the rule by a hash of this, so never change it.
  llvm::StringLiteral name;
  /// How often the rule is drawn, relative to the others in its table.
  unsigned weight;
  void (*emit)(Program &);
  /// A Layout rule only rearranges elements. Gather and Attention mark the
  /// rules of a project that the families of those names can be built around.
  enum Kind : uint8_t { Other, Layout, Gather, Attention } kind = Other;
};

/// tensor, linalg, arith and math, with gather and attention.
ArrayRef<Rule> tensorRules();
/// scf and affine.
ArrayRef<Rule> loopRules();
ArrayRef<Rule> memrefRules();
ArrayRef<Rule> vectorRules();
ArrayRef<Rule> tosaRules();

/// The rule that emits one of the ops of Program::learned. It is in no table.
const Rule &learnedRule();

/// The rules for another project's ops, which only its targets are given.
struct ProjectRules {
  ArrayRef<Rule> table;
  /// The project's compiler takes only its own ops, so these rules replace the
  /// ones above. Otherwise they are mixed in.
  bool areExclusive = false;
  /// The most elements in one tensor, if that is not the usual limit.
  std::optional<int64_t> maxElements;
  /// Makes a case of the finished ops, if they are not to be an ordinary
  /// function that returns its results.
  Case (*finish)(Program &&program, Random random) = nullptr;
};

/// Whether programs for `project`, which may be null, have only its own ops.
inline bool usesOnlyOwnOps(const ProjectRules *project) {
  return project && project->areExclusive;
}

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_RULE_H
