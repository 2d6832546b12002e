//===- Cuda.h - An NVIDIA GPU ---------------------------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H
#define MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H

#include "backends/devices/Device.h"

namespace misfold {

/// The first GPU that the driver shows. `libcuda` is loaded only now, so that
/// one binary runs with and without it.
std::unique_ptr<Device> openCuda(bool isTimed);

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H
