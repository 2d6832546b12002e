//===- Launch.h - Running what Triton has compiled ------------------------===//

#ifndef MISFOLD_BACKENDS_TRITON_LAUNCH_H
#define MISFOLD_BACKENDS_TRITON_LAUNCH_H

#include "backends/devices/Device.h"
#include "ir/case/Case.h"
#include "ir/verdict/Verdict.h"

namespace misfold {

/// Runs the driver's `ptx` for `kernel`. The outputs are all its buffers.
Outcome launchPtx(Device &device, const std::string &ptx,
                  mlir::FunctionOpInterface kernel, const Tensors &inputs);

} // namespace misfold

#endif // MISFOLD_BACKENDS_TRITON_LAUNCH_H
