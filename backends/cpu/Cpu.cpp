//===- Cpu.cpp - The target that compiles for this machine ----------------===//

#include "backends/Native.h"
#include "backends/Targets.h"
#include "backends/cpu/Guards.h"
#include "backends/cpu/Lowering.h"
#include "backends/cpu/Runner.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <sys/resource.h>

using namespace mlir;

namespace misfold {

namespace {
/// Lets the stack grow for a program that has a `memref.alloca`, since the op
/// has no limit. Any other program keeps the usual stack, so that a pass which
/// moves its buffers there can be seen to overflow it.
class StackLimit {
public:
  explicit StackLimit(ModuleOp program) {
    getrlimit(RLIMIT_STACK, &usual);
    if (!program.walk([](memref::AllocaOp) { return WalkResult::interrupt(); })
             .wasInterrupted())
      return;
    rlimit raised{std::clamp(largest, usual.rlim_cur, usual.rlim_max),
                  usual.rlim_max};
    setrlimit(RLIMIT_STACK, &raised);
  }
  StackLimit(const StackLimit &) = delete;
  ~StackLimit() { setrlimit(RLIMIT_STACK, &usual); }

private:
  /// More than the evaluator allocates within its limit on steps.
  static constexpr rlim_t largest = rlim_t(512) << 20;
  rlimit usual{};
};
} // namespace

static Expected<std::vector<Outcome>> run(const Case &source, ModuleOp lowered,
                                          ArrayRef<Tensors> inputSets,
                                          const Compiler &compiler) {
  Expected<Signature> signature = signatureOf(source, lowered);
  if (!signature)
    return signature.takeError();
  if (Error error = prepareForLLVM(lowered))
    return error;
  if (!lowered.getOps<gpu::BinaryOp>().empty())
    return makeError("the program has GPU kernels; see --target gpu");
  Codegen codegen = Codegen::of(source.tuning);
  if (!compiler.toolchain().root.empty())
    return runWithRunner(compiler, codegen, lowered, source.entry, *signature,
                         inputSets);

  // The optimiser is to see just what the stock runner's would.
  if (codegen.level == 0)
    removePadding(lowered);
  std::unique_ptr<MachineCode> code;
  return compileAndRun(
      [&] {
        return MachineCode::compile(lowered, source.entry, codegen,
                                    guardedImports())
            .moveInto(code);
      },
      [&] {
        StackLimit stack(*source.module);
        std::vector<Outcome> outcomes;
        outcomes.reserve(inputSets.size());
        for (const Tensors &inputs : inputSets)
          outcomes.push_back(runGuarded(*code, *signature, inputs));
        return outcomes;
      });
}

namespace {
class Cpu : public Target {
  StringRef name() const override { return "cpu"; }
  const Target *simpler() const override { return &rewriteTarget(); }
  /// LLVM's optimiser has no more freedom than the ops' own flags give it.
  Profile profile() const override { return {.doubleRounding = true}; }

  bool hasWorkFor(ModuleOp module) const override {
    return canBeLoweredForCpu(module);
  }

  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    return drawCpuTuning(below);
  }

  Recipe lowering(ModuleOp module, const Recipe &tuning) const override {
    return cpuLowering(module, tuning);
  }

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &compiler) const override {
    Expected<std::vector<Outcome>> outcomes =
        run(source, lowered, inputSets, compiler);
    if (!outcomes.errorIsA<InvalidTranslation>())
      return orUnsupported(std::move(outcomes), inputSets.size());
    // The complaint names no value, and so can narrow the bucket.
    std::string complaint = llvm::toString(outcomes.takeError());
    Failure invalid{Verdict::InvalidIR, "the LLVM IR is invalid: " + complaint,
                    complaint};
    return {inputSets.size(), Outcome{{}, invalid}};
  }
};
} // namespace

const Target &cpuTarget() {
  static const Cpu target;
  return target;
}

} // namespace misfold
