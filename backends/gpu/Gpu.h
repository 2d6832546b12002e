//===- Gpu.h - The target that compiles to PTX ----------------------------===//

#ifndef MISFOLD_BACKENDS_GPU_GPU_H
#define MISFOLD_BACKENDS_GPU_GPU_H

#include "core/Target.h"
#include "devices/Device.h"

namespace misfold {

/// For the CUDA driver, with its threads and its compiler.
inline constexpr unsigned driverMegabytes = 4096;

class GpuTarget : public Target {
public:
  using Opener = std::function<std::unique_ptr<Device>()>;

  /// Each process opens the device for itself, when it first runs a case.
  /// `open` stands in for openDevice().
  explicit GpuTarget(DeviceKind kind, Opener open = nullptr);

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
                               const Compiler &) const override;

private:
  Expected<std::vector<Outcome>> run(const Case &source, ModuleOp lowered,
                                     ArrayRef<Tensors> inputSets) const;
  Device &openedDevice() const;

  DeviceKind kind;
  Opener open;
  mutable std::unique_ptr<Device> opened;
};

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_GPU_H
