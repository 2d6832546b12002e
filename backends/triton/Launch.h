//===- Launch.h - Launching a kernel that Triton has compiled -------------===//

#ifndef MISFOLD_BACKENDS_TRITON_LAUNCH_H
#define MISFOLD_BACKENDS_TRITON_LAUNCH_H

#include "backends/devices/Device.h"
#include "ir/case/Case.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// Launches `ptx`, which Triton has compiled from `kernel`. The outputs are the
/// final contents of all the pointer arguments.
Outcome launchPtx(Device &device, const std::string &ptx,
                  mlir::FunctionOpInterface kernel, const Tensors &inputs);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_LAUNCH_H
