//===- Toolkit.h - The tools that the gpu target uses ---------------------===//

#ifndef MISFOLD_BACKENDS_GPU_TOOLKIT_H
#define MISFOLD_BACKENDS_GPU_TOOLKIT_H

#include <string>

namespace misfold {

/// Each is a path, or empty if it was not found.
struct Toolkit {
  std::string root, libdevice, ptxas;
  /// For the shared objects in a bundle.
  std::string linker;
};

/// The CUDA toolkit that CUDA_ROOT, CUDA_HOME or CUDA_PATH names; without
/// these, an installed one, or else that of `scripts/toolchain cuda`. The first
/// call points MLIR at the same, through the environment.
const Toolkit &toolkit();

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_TOOLKIT_H
