//===- Patterns.cpp - The names of rewrite patterns -----------------------===//

#include "compiler/linked/Patterns.h"

using namespace mlir;

namespace misfold {

StringRef patternClassName(StringRef debugName) {
  StringRef qualified = debugName.split('<').first.trim();
  return qualified.substr(qualified.rfind(':') + 1);
}

std::string patternName(StringRef debugName, StringRef root) {
  std::string name = debugName.trim().str();
  for (std::string_view prefix : {"(anonymous namespace)::", "mlir::"})
    for (size_t at = 0; (at = name.find(prefix, at)) != std::string::npos;)
      name.erase(at, prefix.size());
  // MLIR wraps the `canonicalize` method of every op in a class called
  // FnPattern, so that name identifies nothing.
  if (name.empty() || name == "FnPattern")
    return "unnamed pattern on " + root.str();
  return name;
}

PatternsByDialect listCanonicalizationPatterns(MLIRContext &context) {
  PatternsByDialect all;
  for (const char *dialect : {"affine", "arith", "linalg", "memref", "scf",
                              "tensor", "tosa", "vector"}) {
    RewritePatternSet patterns(&context);
    context.getOrLoadDialect(dialect)->getCanonicalizationPatterns(patterns);
    // getRegisteredOperationsByDialect() misses the ops of some dialects.
    for (RegisteredOperationName op : context.getRegisteredOperations())
      if (op.getDialectNamespace() == dialect)
        op.getCanonicalizationPatterns(patterns, &context);
    for (const auto &pattern : patterns.getNativePatterns()) {
      std::optional<OperationName> root = pattern->getRootKind();
      all[dialect].insert(patternName(pattern->getDebugName(),
                                      root ? root->getStringRef() : "any op"));
    }
  }
  return all;
}

} // namespace misfold
