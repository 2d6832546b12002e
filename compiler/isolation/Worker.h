//===- Worker.h - A child process in which crashes are safe ---------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_WORKER_H
#define MISFOLD_COMPILER_ISOLATION_WORKER_H

#include "ir/verdict/CrashContext.h"
#include "support/process/ChildProcess.h"

#include <functional>
#include <variant>

namespace misfold {

/// Describes a worker that died before it replied.
struct Death {
  Phase phase = Phase::Harness;
  Culprit culprit;
  bool timedOut = false;
  /// Such as "died of SIGSEGV", followed by the worker's last output.
  std::string description;

  bool isCompilersFault() const {
    // A timeout is always the compiler's: only Compile and Execute have a time
    // limit.
    return timedOut || phase == Phase::Compile || phase == Phase::Execute;
  }
  /// The Crash or Timeout verdict for this death, if isCompilersFault().
  Judgement judgement() const;
};

using Reply = std::variant<json::Value, Death>;

/// A ChildProcess with JSON requests and replies, a memory limit, and a
/// CrashContext that the parent can read.
class Worker {
public:
  using Handler = std::function<json::Value(const json::Value &)>;

  /// Forks a child that answers requests with `handler`. The child may allocate
  /// `megabytes` more than this process uses now, within this process's own
  /// limit.
  explicit Worker(const Handler &handler, unsigned megabytes = 4096);
  Worker(const Worker &) = delete;
  ~Worker();

  void send(const json::Value &request) const;
  /// Waits for the reply. After a Death the worker cannot be used again.
  Reply receive();

  /// Becomes readable when receive() has something to return.
  int descriptor() const { return child->descriptor(); }
  CrashContext &crashContext() const { return *sharedContext; }

private:
  std::optional<ChildProcess> child;
  CrashContext *sharedContext = nullptr;
};

/// Raises the memory limit of this process by `megabytes`, if it has a limit.
void raiseMemoryLimit(unsigned megabytes);

/// Runs `job` in a new worker, with `timeLimit` as its CrashContext::timeLimit.
Reply runIsolated(double timeLimit, function_ref<json::Value()> job);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_WORKER_H
