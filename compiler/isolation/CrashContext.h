//===- CrashContext.h - What a process is doing, in case it dies ----------===//
//
// A worker keeps its stage in memory that it shares with its parent. When the
// worker dies, the stage says whose fault that was: the compiler's or ours.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_CRASHCONTEXT_H
#define MISFOLD_COMPILER_ISOLATION_CRASHCONTEXT_H

#include "ir/verdict/Judgement.h"

#include <atomic>
#include <sys/time.h>

namespace misfold {

enum class Phase : uint8_t {
  /// misfold's own code: generating, evaluating, shrinking.
  Harness,
  /// MLIR's parser, on a user's file.
  Read,
  /// A step of the compiler, or the verifier after it.
  Compile,
  /// A target's code generator, or the code that it generated.
  Execute,
};

/// A string that can live in shared memory. What does not fit is cut off.
class SharedText {
public:
  SharedText &operator=(StringRef value) {
    size = std::string_view(value).copy(text, sizeof(text));
    return *this;
  }
  std::string str() const { return {text, size}; }

private:
  char text[255] = {};
  uint8_t size = 0;
};

struct CrashContext {
  Phase phase = Phase::Harness;
  int step = 0;
  SharedText pass, script, pattern, op;
  /// The rewrite after which the IR stopped verifying, if it has. A crash that
  /// follows is blamed on this one.
  SharedText suspectPattern, suspectOp;

  /// The CPU time that the compiler may spend in one phase; 0 for no limit.
  /// The process dies of SIGPROF when it runs out, or of SIGALRM if a pass
  /// blocks.
  double timeLimit = 0;
  /// Set by the parent, to ask that a long job be wound up.
  std::atomic<bool> hurry = false;

  /// Starts on a pass, or on a later part of a target.
  void enter(StringRef name);
  Culprit culprit() const;
};

/// This process's stage.
CrashContext &crashContext();
void setCrashContext(CrashContext &stage);

/// Enters a phase, with its time limit, until the end of the scope.
class PhaseScope {
public:
  explicit PhaseScope(Phase phase);
  PhaseScope(const PhaseScope &) = delete;
  ~PhaseScope();

private:
  Phase outerPhase;
  itimerval outerCpuTimer{}, outerClockTimer{};
};

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_CRASHCONTEXT_H
