//===- Device.cpp - The interface to a GPU or the PTX emulator ------------===//

#include "backends/devices/Device.h"
#include "backends/devices/cuda/Cuda.h"
#include "backends/devices/ptx/Emulator.h"

namespace misfold {

#ifdef MISFOLD_HAS_CUDA_HEADERS
static constexpr bool hasCuda = true;
#else
static constexpr bool hasCuda = false;
#endif

bool hasCudaSupport() { return hasCuda; }

std::unique_ptr<Device> openDevice(DeviceKind kind, bool isTimed) {
  if (kind == DeviceKind::Emulated)
    return std::make_unique<ptx::Emulator>();
  if constexpr (hasCuda)
    return openCuda(isTimed);
  throw Fault(Fault::DeviceFailure,
              "misfold was built without the CUDA toolkit's headers");
}

} // namespace misfold
