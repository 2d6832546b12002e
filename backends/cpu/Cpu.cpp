//===- Cpu.cpp - The target that compiles for this machine ----------------===//

#include "backends/Targets.h"
#include "backends/cpu/Invocation.h"
#include "backends/cpu/Lowering.h"
#include "backends/cpu/Runtime.h"
#include "core/Stage.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"

using namespace mlir;

namespace misfold {

static void prepareProcess() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  // It has memrefCopy and the bf16 conversions, as it does for mlir-runner.
  std::string error;
  if (llvm::sys::DynamicLibrary::LoadLibraryPermanently(MISFOLD_RUNNER_UTILS,
                                                        &error))
    llvm::reportFatalUsageError(Twine(error));
}

/// An op that the lowering has left behind, if there is one. A cast is only the
/// trace of such an op.
static Operation *findUnlowered(ModuleOp module) {
  Operation *found = nullptr;
  module.walk([&](Operation *op) {
    if (op != module && op->getName().getDialectNamespace() != "llvm" &&
        (!found || isa<UnrealizedConversionCastOp>(found)))
      found = op;
  });
  return found;
}

static Expected<std::unique_ptr<ExecutionEngine>> compile(ModuleOp module) {
  // Transform scripts have done their work.
  for (ModuleOp nested : llvm::make_early_inc_range(module.getOps<ModuleOp>()))
    if (nested->hasAttr("transform.with_named_sequence"))
      nested.erase();
  if (Operation *op = findUnlowered(module))
    return makeError("the lowering leaves " + op->getName().getStringRef());

  ExecutionEngineOptions options;
  options.jitCodeGenOptLevel = llvm::CodeGenOptLevel::None;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(module, options);
  if (engine)
    (*engine)->registerSymbols([](llvm::orc::MangleAndInterner intern) {
      using Symbol = llvm::orc::ExecutorSymbolDef;
      return llvm::orc::SymbolMap{
          {intern("malloc"), Symbol::fromPtr(kernelAllocate)},
          {intern("free"), Symbol::fromPtr(kernelFree)}};
    });
  return engine;
}

static Expected<std::vector<Outcome>> run(const Case &source, ModuleOp lowered,
                                          ArrayRef<Tensors> inputSets) {
  auto type = cast<FunctionType>(source.function().getFunctionType());
  for (Type passed :
       llvm::concat<const Type>(type.getInputs(), type.getResults()))
    if (!canPass(passed))
      return makeError(formatv("cannot pass a {0} to compiled code", passed));

  Stage &stage = currentStage();
  stage.enter("llvm-codegen");
  PhaseScope phase(Phase::Execute);
  auto engine = compile(lowered);
  if (!engine)
    return engine.takeError();
  Expected<PackedFunction> function = (*engine)->lookupPacked(source.entry);
  if (!function)
    return function.takeError();

  stage.enter("compiled-code");
  std::vector<Outcome> outcomes;
  for (const Tensors &inputs : inputSets)
    outcomes.push_back({invoke(*function, type, inputs)});
  return outcomes;
}

namespace {
class Cpu : public Target {
  StringRef name() const override { return "cpu"; }

  Profile profile() const override { return {.doubleRounding = true}; }

  Recipe lowering(ModuleOp module) const override {
    return cpuLowering(module);
  }

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets) const override {
    static std::once_flag prepared;
    std::call_once(prepared, prepareProcess);
    Expected<std::vector<Outcome>> outcomes = run(source, lowered, inputSets);
    if (outcomes)
      return std::move(*outcomes);
    Failure declined{Verdict::Unsupported,
                     llvm::toString(outcomes.takeError())};
    return {inputSets.size(), Outcome{{}, declined}};
  }
};
} // namespace

const Target &cpuTarget() {
  static const Cpu target;
  return target;
}

} // namespace misfold
