//===- Rule.h - A way to add ops to a program -----------------------------===//
//
// A rule draws its operands, emits its ops and offers its results. Each folder
// of rules has one table of them.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_GENERATORS_ENGINE_RULE_H
#define MISFOLD_GENERATORS_ENGINE_RULE_H

#include "compiler/Project.h"

namespace misfold {

class Program;

struct Rule {
  /// Stored choices know a rule by its name.
  llvm::StringLiteral name;
  /// Among those of its table.
  unsigned weight;
  void (*emit)(Program &);
  /// Whether it only rearranges elements; or in a project's table, whether a
  /// family may be built around it.
  enum Kind : uint8_t { Other, Layout, Gather, Attention } kind = Other;
};

/// tensor, linalg, arith and math, with gather and attention.
ArrayRef<Rule> tensorRules();
/// scf and affine.
ArrayRef<Rule> loopRules();
ArrayRef<Rule> memrefRules();
ArrayRef<Rule> vectorRules();
ArrayRef<Rule> tosaRules();

/// Those of other projects' dialects, which only their targets get.
ArrayRef<Rule> ireeRules();
ArrayRef<Rule> torchRules();
ArrayRef<Rule> tritonRules();

} // namespace misfold

#endif // MISFOLD_GENERATORS_ENGINE_RULE_H
