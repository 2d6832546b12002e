//===- PatternLog.cpp - Which canonicalization patterns have fired --------===//

#include "core/PatternLog.h"

using namespace mlir;

namespace misfold {

/// Keeps the template arguments, which tell the instances of a pattern apart.
static std::string shortPatternName(StringRef debugName) {
  std::string name = debugName.str();
  for (std::string_view prefix : {"(anonymous namespace)::", "mlir::"})
    for (size_t at = 0; (at = name.find(prefix, at)) != std::string::npos;)
      name.erase(at, prefix.size());
  return name;
}

StringRef patternClassName(StringRef debugName) {
  StringRef qualified = debugName.split('<').first.trim();
  return qualified.substr(qualified.rfind(':') + 1);
}

std::set<std::string> canonicalizationPatterns(MLIRContext &context) {
  RewritePatternSet patterns(&context);
  for (StringRef dialect : {"tensor", "linalg", "arith"}) {
    context.getOrLoadDialect(dialect)->getCanonicalizationPatterns(patterns);
    for (auto op : context.getRegisteredOperationsByDialect(dialect))
      op.getCanonicalizationPatterns(patterns, &context);
  }
  std::set<std::string> names;
  for (const auto &pattern : patterns.getNativePatterns())
    if (!pattern->getDebugName().empty())
      names.insert(shortPatternName(pattern->getDebugName()));
  return names;
}

void PatternLog::notifyPatternEnd(const Pattern &pattern,
                                  LogicalResult status) {
  if (succeeded(status) && !pattern.getDebugName().empty())
    fired.insert(shortPatternName(pattern.getDebugName()));
}

} // namespace misfold
