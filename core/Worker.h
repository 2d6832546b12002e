//===- Worker.h - A child process that may die ----------------------------===//

#ifndef MISFOLD_CORE_WORKER_H
#define MISFOLD_CORE_WORKER_H

#include "core/Stage.h"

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
    return phase == Phase::Compile || phase == Phase::Execute;
  }
  /// The crash or timeout that a death in the compiler amounts to.
  Judgement judgement() const;
};

using Reply = std::variant<json::Value, Death>;

/// A fork of this process that answers requests one at a time. Its memory is
/// limited, what it prints is captured, Ctrl-C does not reach it, and it does
/// not outlive its parent.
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
  int descriptor() const { return socket; }
  Stage &stage() const { return *sharedStage; }

private:
  [[noreturn]] void serve(const Handler &handler, int parent,
                          unsigned megabytes);
  Death reap();

  int pid = 0;
  int socket = -1;
  int log = -1;
  Stage *sharedStage = nullptr;
};

/// Runs `job` in a worker of its own, with `timeLimit` as in Stage.
Reply runIsolated(double timeLimit, function_ref<json::Value()> job);

} // namespace misfold

#endif // MISFOLD_CORE_WORKER_H
