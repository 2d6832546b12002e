//===- Testbed.h - The interface for timing compiled code -----------------===//

#ifndef MISFOLD_BACKENDS_TESTBED_H
#define MISFOLD_BACKENDS_TESTBED_H

#include "backends/devices/Device.h"
#include "compiler/CompilerSet.h"
#include "ir/case/Case.h"

namespace misfold {

/// A kernel as one compiler has compiled it, ready to be run many times.
class TimedCode {
public:
  virtual ~TimedCode() = default;

  /// Runs the code for its outputs, in memory that holds no earlier result.
  virtual Outcome check() = 0;
  /// Runs the code again on the same arguments, and returns the cost of the
  /// run.
  virtual Usage time() = 0;

  /// A hash of the machine code, to tell when two compilers gave the same code.
  uint64_t hash = 0;
  /// The size of the machine instructions, or of the PTX text.
  int64_t bytes = 0;
  /// The cost of check(), on a device that measures it.
  Usage checked;
};

/// Holds a kernel's arguments in a target's memory. Every TimedCode that it
/// loads uses the same arguments, since their addresses can affect the time as
/// much as the code does. A process may have only one Testbed.
class Testbed {
public:
  virtual ~Testbed() = default;

  /// Generates code from `lowered`, to run on the first input set of `source`.
  /// That input set must be the same on each call. The result must not outlive
  /// the Testbed.
  virtual Expected<std::unique_ptr<TimedCode>>
  load(const Case &source, ModuleOp lowered, const CompilerSet &compilers) = 0;
};

std::unique_ptr<Testbed> cpuTestbed();
std::unique_ptr<Testbed> gpuTestbed(DeviceKind kind);

/// The CPU time of this thread. Unlike wall-clock time, it leaves out the time
/// spent waiting for a core.
double threadSeconds();

} // namespace misfold

#endif // MISFOLD_BACKENDS_TESTBED_H
