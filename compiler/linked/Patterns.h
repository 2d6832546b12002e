//===- Patterns.h - The names of rewrite patterns -------------------------===//

#ifndef MISFOLD_COMPILER_LINKED_PATTERNS_H
#define MISFOLD_COMPILER_LINKED_PATTERNS_H

#include "compiler/Rewrites.h"
#include "ir/MLIR.h"

#include <map>
#include <set>

namespace misfold {

/// A pattern's debug name without its namespaces and template arguments. With
/// the name of the root op, that is enough to find the pattern in MLIR's
/// source.
StringRef patternClassName(StringRef debugName);

/// A pattern's debug name with its template arguments, which tell its instances
/// apart. A pattern that has no name is named after its `root` op.
std::string patternName(StringRef debugName, StringRef root);

/// The patternName() of each canonicalization pattern of the dialects that the
/// generators aim at.
PatternsByDialect listCanonicalizationPatterns(mlir::MLIRContext &context);

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_PATTERNS_H
