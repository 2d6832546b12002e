//===- Grid.h - Schedule the threads of a kernel launch -------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_GRID_H
#define MISFOLD_BACKENDS_DEVICES_PTX_GRID_H

#include "backends/devices/ptx/Program.h"

namespace misfold::ptx {

/// Runs a launch of `kernel`, one block at a time. Within a block, each thread
/// runs until it exits or has to wait, and then the next one runs. Returns the
/// instructions executed and the bytes of global memory accessed.
Usage runGrid(const Program &program, const Function &kernel,
              const Launch &launch, const Arena &buffers);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_GRID_H
