//===- Testbed.h - Running compiled code many times -----------------------===//

#ifndef MISFOLD_BACKENDS_TESTBED_H
#define MISFOLD_BACKENDS_TESTBED_H

#include "backends/devices/Device.h"
#include "compiler/Compiler.h"
#include "ir/case/Case.h"

namespace misfold {

/// The code that one compiler has made of a kernel.
class TimedCode {
public:
  virtual ~TimedCode() = default;

  /// Runs it in memory that holds no earlier result.
  virtual Outcome check() = 0;
  /// Runs it again on the same arguments, and says what that took.
  virtual Usage time() = 0;

  /// The same for the same machine code.
  uint64_t hash = 0;
  /// Of the instructions; or of the PTX, as text.
  int64_t bytes = 0;
  /// What check() took, on a device that counts.
  Usage checked;
};

/// A kernel's arguments in a target's memory. All the codes that it loads share
/// them, since where they lie can matter as much as the code. There is one in a
/// process.
class Testbed {
public:
  virtual ~Testbed() = default;

  /// Generates code from `lowered`, for the first input set of `source`. That
  /// must be the same on each call. The result must not outlive this.
  virtual Expected<std::unique_ptr<TimedCode>>
  load(const Case &source, ModuleOp lowered, const Compiler &compiler) = 0;
};

std::unique_ptr<Testbed> cpuTestbed();
std::unique_ptr<Testbed> gpuTestbed(DeviceKind kind);

/// The seconds for which this thread has run. Time that it spends waiting for a
/// core is no kernel's.
double threadSeconds();

} // namespace misfold

#endif // MISFOLD_BACKENDS_TESTBED_H
