//===- Cuda.h - Run PTX on an NVIDIA GPU through the CUDA driver ----------===//

#ifndef MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H
#define MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H

#include "backends/devices/Device.h"

namespace misfold {

/// Opens the CUDA driver's device 0. `libcuda` is loaded here with dlopen, so
/// that the same binary also runs on machines without the driver.
std::unique_ptr<Device> openCuda(bool isTimed);

} // namespace misfold

#endif // MISFOLD_BACKENDS_DEVICES_CUDA_CUDA_H
