//===- Grid.h - Running the threads of a launch ---------------------------===//

#ifndef MISFOLD_BACKENDS_DEVICES_PTX_GRID_H
#define MISFOLD_BACKENDS_DEVICES_PTX_GRID_H

#include "backends/devices/ptx/Program.h"

namespace misfold::ptx {

/// Runs the blocks in turn. In a block each thread runs, in turn, until it
/// ends or has to wait. Returns the counts.
Usage runGrid(const Program &program, const Function &kernel,
              const Launch &launch, const Arena &buffers);

} // namespace misfold::ptx

#endif // MISFOLD_BACKENDS_DEVICES_PTX_GRID_H
