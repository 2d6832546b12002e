//===- CrashSite.h - Where in the compiler a worker has died --------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_CRASHSITE_H
#define MISFOLD_COMPILER_ISOLATION_CRASHSITE_H

#include "support/LLVM.h"

#include <array>

namespace misfold {

/// The top of the stack at a fatal signal in a pass. It lives in memory that a
/// worker shares with its parent. A fork has its parent's libraries at the same
/// addresses, so the parent can name the frames.
class CrashSite {
public:
  /// Makes a fatal signal during Phase::Compile fill in this object, before it
  /// kills this process.
  void watch();

  /// The words to append to the description of the death, such as " [at
  /// mlir::Value::getDefiningOp+0x4 < libMLIR.so.22.1+0x611eff2 < ...]". Empty
  /// if nothing was recorded, as after a stack overflow.
  std::string str() const;
  /// The text of str() in `reason`; or "".
  static StringRef findIn(StringRef reason);

private:
  static void onFatalSignal(int signal);

  std::array<uintptr_t, 16> frames = {};
  size_t count = 0;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_CRASHSITE_H
