//===- Gpu.h - The target that compiles to PTX ----------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_GPU_H
#define MISFOLD_BACKENDS_GPU_GPU_H

#include "backends/gpu/LazyDevice.h"
#include "compiler/Target.h"

namespace misfold {

class GpuTarget : public Target {
public:
  explicit GpuTarget(DeviceKind kind, LazyDevice::Opener open = nullptr);

  StringRef name() const override { return "gpu"; }
  StringRef device() const override { return nameOf(kind); }
  const Target *simpler() const override;
  bool hasStockRunner() const override { return false; }
  Profile profile() const override;

  bool hasWorkFor(ModuleOp module) const override;
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override;
  Recipe lowering(ModuleOp module, const Recipe &tuning) const override;
  std::vector<Outcome> execute(const Case &source, ModuleOp lowered,
                               ArrayRef<Tensors> inputSets,
                               const CompilerSet &) const override;

private:
  Expected<std::vector<Outcome>> run(const Case &source, ModuleOp lowered,
                                     ArrayRef<Tensors> inputSets) const;

  DeviceKind kind;
  mutable LazyDevice opened;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_GPU_H
