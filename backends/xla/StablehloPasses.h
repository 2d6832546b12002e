//===- StablehloPasses.h - StableHLO's passes, as jaxlib has them ---------===//

#ifndef MISFOLD_BACKENDS_XLA_STABLEHLOPASSES_H
#define MISFOLD_BACKENDS_XLA_STABLEHLOPASSES_H

#include "compiler/Compiler.h"
#include "ir/case/Project.h"

namespace misfold {

inline constexpr ProjectTool stablehloTool = {
    "%stablehlo", "backends/xla/stablehlo_tool.py", "jax"};

inline constexpr llvm::StringLiteral legalizeToLinalg =
    "stablehlo-legalize-to-linalg";

/// Reads and prints StableHLO, and runs its passes. jaxlib has no way to stop a
/// pass halfway, so a trace shows nothing inside one.
class StablehloPasses : public Compiler {
public:
  explicit StablehloPasses(const Project &project);

  const CompilerDescription &describe() const override { return description; }
  std::optional<Failure> run(const Step &step, ModuleOp module) override;
  TraceResult trace(const Step &step, ModuleOp module, SnapshotJudge) override {
    return {run(step, module)};
  }
  Expected<std::string> translate(StringRef text,
                                  bool isGeneric) const override;
  std::optional<std::string> reprint(StringRef text) const override;

private:
  CompilerDescription description;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_XLA_STABLEHLOPASSES_H
