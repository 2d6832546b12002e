//===- Cpu.cpp - The target that compiles for this machine ----------------===//

#include "backends/Lowering.h"
#include "backends/Native.h"
#include "backends/Targets.h"
#include "backends/cpu/Runner.h"
#include "devices/Arena.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;

namespace misfold {

/// The plainest way to the LLVM dialect.
static constexpr LoweringStep steps[] = {
    {"one-shot-bufferize",
     "bufferize-function-boundaries allow-return-allocs-from-loops "
     "function-boundary-type-conversion=identity-layout-map"},
    {.name = "convert-bufferization-to-memref", .onlyFor = "bufferization."},
    {.name = "scf-forall-to-for", .onlyFor = "scf.forall"},
    {"convert-linalg-to-loops"},
    {.name = "lower-vector-mask", .onlyFor = "vector."},
    {.name = "lower-vector-multi-reduction", .onlyFor = "vector."},
    {.name = "convert-vector-to-scf", .onlyFor = "vector."},
    {.name = "expand-realloc", .onlyFor = "memref.realloc"},
    {"expand-strided-metadata"},
    {"lower-affine"},
    {"convert-scf-to-cf"},
    // A lit test prints with vector.print.
    {"convert-vector-to-llvm"},
    {"convert-math-to-llvm"},
    {"convert-math-to-libm"},
    {"finalize-memref-to-llvm"},
    {"convert-index-to-llvm"},
    {"convert-arith-to-llvm"},
    {"convert-func-to-llvm"},
    {.name = "convert-cf-to-llvm", .precondition = assertsCanBranch},
    {"convert-ub-to-llvm"},
    {"reconcile-unrealized-casts"},
};

static Arena &arena() {
  static Arena host(hostMemory());
  return host;
}

static void *allocate(size_t size) {
  if (void *block = arena().allocate(size))
    return block;
  std::fprintf(stderr, "the kernel allocates over %zu MB\n",
               arena().capacity() >> 20);
  std::abort();
}

static void release(void *pointer) { arena().release(pointer); }

/// It has memrefCopy and the bf16 conversions, as it does for mlir-runner.
static void loadRunnerUtils() {
  std::string error;
  if (llvm::sys::DynamicLibrary::LoadLibraryPermanently(
          Toolchain().runnerUtils().c_str(), &error))
    llvm::reportFatalUsageError(Twine(error));
}

static Expected<std::unique_ptr<ExecutionEngine>> compile(ModuleOp module) {
  auto engine = ExecutionEngine::create(module, plainEngineOptions());
  if (engine)
    (*engine)->registerSymbols([](llvm::orc::MangleAndInterner intern) {
      using Symbol = llvm::orc::ExecutorSymbolDef;
      return llvm::orc::SymbolMap{{intern("malloc"), Symbol::fromPtr(allocate)},
                                  {intern("free"), Symbol::fromPtr(release)}};
    });
  return engine;
}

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
  if (!compiler.toolchain().root.empty())
    return runWithRunner(compiler, lowered, source.entry, *signature,
                         inputSets);

  auto runAll = [&](PackedFunction function) {
    std::vector<Outcome> outcomes;
    for (const Tensors &inputs : inputSets) {
      arena().releaseAll();
      outcomes.push_back({invoke(*signature, inputs, allocate, function)});
    }
    return outcomes;
  };
  return compileAndRun(source.entry, [&] { return compile(lowered); }, runAll);
}

namespace {
class Cpu : public Target {
  StringRef name() const override { return "cpu"; }
  const Target *simpler() const override { return &rewriteTarget(); }
  Profile profile() const override { return {.doubleRounding = true}; }

  Recipe lowering(ModuleOp module, const Recipe &tuning) const override {
    return lowerBy(steps, module, tuning);
  }

  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &compiler) const override {
    static std::once_flag loaded;
    std::call_once(loaded, loadRunnerUtils);
    return orUnsupported(run(source, lowered, inputSets, compiler),
                         inputSets.size());
  }
};
} // namespace

const Target &cpuTarget() {
  static const Cpu target;
  return target;
}

} // namespace misfold
