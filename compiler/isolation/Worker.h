//===- Worker.h - A child process that may die ----------------------------===//

#ifndef MISFOLD_COMPILER_ISOLATION_WORKER_H
#define MISFOLD_COMPILER_ISOLATION_WORKER_H

#include "compiler/isolation/CrashContext.h"
#include "support/process/ChildProcess.h"

#include <functional>
#include <variant>

namespace misfold {

/// How a worker ended, when it should have replied.
struct Death {
  Phase phase = Phase::Harness;
  Culprit culprit;
  bool timedOut = false;
  /// "died of SIGSEGV", and the last thing that it wrote.
  std::string description;

  bool isCompilers() const {
    // No other phase has a time limit.
    return timedOut || phase == Phase::Compile || phase == Phase::Execute;
  }
  /// The crash or timeout that a death in the compiler amounts to.
  Judgement judgement() const;
};

using Reply = std::variant<json::Value, Death>;

/// A ChildProcess that takes and gives JSON, has a CrashContext, and whose
/// memory is limited.
class Worker {
public:
  using Handler = std::function<json::Value(const json::Value &)>;

  /// It may allocate `megabytes` more than this process has, unless this
  /// process may not.
  explicit Worker(const Handler &handler, unsigned megabytes = 4096);
  Worker(const Worker &) = delete;
  ~Worker();

  void send(const json::Value &request) const;
  /// Waits for the reply. After a Death the worker is of no more use.
  Reply receive();

  /// Becomes readable when receive() has something to return.
  int descriptor() const { return child->descriptor(); }
  CrashContext &crashContext() const { return *sharedContext; }

private:
  std::optional<ChildProcess> child;
  CrashContext *sharedContext = nullptr;
};

/// Lets this process, if it is a worker, allocate `megabytes` more.
void raiseMemoryLimit(unsigned megabytes);

/// Runs `job` in a worker of its own, with `timeLimit` as in CrashContext.
Reply runIsolated(double timeLimit, function_ref<json::Value()> job);

} // namespace misfold

#endif // MISFOLD_COMPILER_ISOLATION_WORKER_H
