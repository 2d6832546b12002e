//===- Gpu.cpp - The target that compiles to PTX --------------------------===//

#include "backends/gpu/Gpu.h"
#include "backends/Targets.h"
#include "backends/gpu/HostCode.h"
#include "backends/gpu/Lowering.h"
#include "backends/gpu/Ptxas.h"
#include "backends/gpu/Run.h"
#include "backends/gpu/Toolkit.h"

namespace misfold {

GpuTarget::GpuTarget(DeviceKind kind, LazyDevice::Opener open)
    : kind(kind), opened(kind, std::move(open)) {
  // Locate the CUDA toolkit now, before any pass that links libdevice can run.
  toolkit();
}

const Target *GpuTarget::simpler() const {
  return kind == DeviceKind::Cuda ? &gpuTarget(DeviceKind::Emulated)
                                  : &cpuTarget();
}

Profile GpuTarget::profile() const {
  // CUDA allows its f32 math functions an error of 4 ulps from the rounded
  // result, and MLIR links their variants with approximate square root and
  // division.
  return {.mathUlps = 6, .doubleRounding = true, .approximateSqrt = true};
}

bool GpuTarget::hasWorkFor(ModuleOp module) const {
  return lowersToKernel(module);
}

Recipe GpuTarget::drawTuning(function_ref<unsigned(unsigned)> below) const {
  return drawGpuTuning(below);
}

Recipe GpuTarget::lowering(ModuleOp module, const Recipe &tuning) const {
  return gpuLowering(module, tuning);
}

static std::optional<Failure> checkPtx(ModuleOp lowered) {
  std::vector<std::string> modules = ptxOf(lowered);
  auto callsLibdevice = [](StringRef ptx) { return ptx.contains("__nv_"); };
  if (toolkit().libdevice.empty() && llvm::any_of(modules, callsLibdevice))
    return Failure{Verdict::Unsupported,
                   "a kernel needs libdevice; see misfold doctor"};
  if (toolkit().ptxas.empty())
    return std::nullopt;
  Expected<std::optional<Failure>> failure = assemble(toolkit().ptxas, modules);
  if (!failure)
    llvm::reportFatalUsageError(failure.takeError());
  return *failure;
}

Expected<std::vector<Outcome>>
GpuTarget::run(const Case &source, ModuleOp lowered,
               ArrayRef<Tensors> inputSets) const {
  Expected<Signature> signature = signatureOf(source, lowered);
  if (!signature)
    return signature.takeError();
  if (Error error = prepareForLLVM(lowered))
    return error;
  if (std::optional<Failure> failure = checkPtx(lowered))
    return std::vector(inputSets.size(), Outcome{{}, failure});
  Device &runner = opened.get();

  std::unique_ptr<mlir::ExecutionEngine> engine;
  PackedFunction function = nullptr;
  return compileAndRun(
      [&] {
        if (Error error =
                compileHostCode(lowered, source.entry).moveInto(engine))
          return error;
        return engine->lookupPacked(source.entry).moveInto(function);
      },
      [&] {
        return runOnDevice(runner, callDeviceAsHarness, function, *signature,
                           inputSets);
      });
}

std::vector<Outcome> GpuTarget::execute(const Case &source, ModuleOp lowered,
                                        ArrayRef<Tensors> inputSets,
                                        const CompilerSet &) const {
  try {
    return orUnsupported(run(source, lowered, inputSets), inputSets.size());
  } catch (const Fault &broken) {
    llvm::reportFatalUsageError(broken.what());
  }
}

const Target &gpuTarget(DeviceKind kind) {
  static const GpuTarget emulated(DeviceKind::Emulated), cuda(DeviceKind::Cuda);
  return kind == DeviceKind::Cuda ? cuda : emulated;
}

std::vector<TargetEntry> gpuTargets(DeviceKind kind) {
  return {{.target = gpuTarget(kind),
           .share = 1,
           .lack = toolkit().libdevice.empty() ? "libdevice" : ""}};
}

} // namespace misfold
