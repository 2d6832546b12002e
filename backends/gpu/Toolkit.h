//===- Toolkit.h - Find the CUDA toolkit and a linker ---------------------===//

#ifndef MISFOLD_BACKENDS_GPU_TOOLKIT_H
#define MISFOLD_BACKENDS_GPU_TOOLKIT_H

#include <string>

namespace misfold {

/// The paths that the gpu target needs. Each is empty if it was not found.
struct Toolkit {
  std::string root, libdevice, ptxas;
  /// The linker that builds the shared objects stored in bundles.
  std::string linker;
};

/// Finds the CUDA toolkit named by CUDA_ROOT, CUDA_HOME or CUDA_PATH. If none
/// is set, tries the system's installation, and then the one that
/// `scripts/toolchain cuda` installs. The first call sets CUDA_ROOT, so that
/// MLIR uses the same toolkit.
const Toolkit &toolkit();

} // namespace misfold

#endif // MISFOLD_BACKENDS_GPU_TOOLKIT_H
