//===- Patterns.h - The names of rewrite patterns -------------------------===//

#ifndef MISFOLD_COMPILER_LINKED_PATTERNS_H
#define MISFOLD_COMPILER_LINKED_PATTERNS_H

#include "ir/MLIR.h"

#include <map>
#include <set>

namespace misfold {

/// A pattern's debug name without its namespaces and template arguments. Beside
/// the op that it was rooted at, that is enough to find it.
StringRef patternClassName(StringRef debugName);

/// The same with its template arguments, which tell the instances of a pattern
/// apart. One that has no name goes by its `root` op.
std::string patternName(StringRef debugName, StringRef root);

/// For each dialect that the generators aim at, the patternName() of its
/// canonicalization patterns.
using PatternsByDialect = std::map<std::string, std::set<std::string>>;
PatternsByDialect canonicalizationPatterns(mlir::MLIRContext &context);

} // namespace misfold

#endif // MISFOLD_COMPILER_LINKED_PATTERNS_H
