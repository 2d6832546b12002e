//===- PatternLog.h - Which canonicalization patterns have fired ----------===//

#ifndef MISFOLD_CORE_PATTERNLOG_H
#define MISFOLD_CORE_PATTERNLOG_H

#include "core/LLVM.h"

#include "mlir/IR/PatternMatch.h"

#include <set>

namespace misfold {

/// A pattern's debug name without its namespaces and template arguments. Beside
/// the op that it was rooted at, that is enough to find it.
StringRef patternClassName(StringRef debugName);

/// The named canonicalization patterns of the ops that the generators aim at.
std::set<std::string> canonicalizationPatterns(mlir::MLIRContext &context);

/// Listens to a rewrite driver, and notes the named patterns that succeed.
class PatternLog : public mlir::RewriterBase::Listener {
public:
  void notifyPatternEnd(const mlir::Pattern &pattern,
                        mlir::LogicalResult status) override;

  /// The patterns that have fired since the last call.
  std::set<std::string> take() { return std::exchange(fired, {}); }

private:
  std::set<std::string> fired;
};

} // namespace misfold

#endif // MISFOLD_CORE_PATTERNLOG_H
