//===- Emulator.h - A device that interprets PTX --------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_EMULATOR_H
#define MISFOLD_BACKENDS_DEVICES_PTX_EMULATOR_H

#include "backends/devices/Device.h"

namespace misfold::ptx {

class Emulator : public Device {
public:
  std::string description() const override { return "misfold's PTX emulator"; }
  Arena &memory() override { return arena; }
  std::unique_ptr<DeviceModule> load(const std::string &ptx) override;

  /// The instructions that all threads have stepped through, as in takeUsage().
  uint64_t instructionCount() const { return usage.instructions; }

private:
  /// With room between buffers, so that a wrong row is out of bounds too.
  Arena arena{hostMemory(), /*wideGap=*/16 << 10};
};

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_EMULATOR_H
