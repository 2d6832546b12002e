//===- ChildProcess.h - A fork that answers requests ----------------------===//
//
// This has no LLVM in it, since misfold-replay runs its cases in one too.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H
#define MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H

#include <functional>
#include <optional>
#include <string>
#include <sys/time.h>

namespace misfold {

/// A fork of this process that answers lines of text, one at a time. What it
/// prints is captured, Ctrl-C does not reach it, and it does not outlive its
/// parent.
class ChildProcess {
public:
  using Handler = std::function<std::string(const std::string &)>;

  /// The child calls `setUp` once, and then `handler` for each request.
  ChildProcess(const std::function<void()> &setUp, const Handler &handler);
  ChildProcess(const ChildProcess &) = delete;
  ~ChildProcess();

  void send(const std::string &request) const;
  /// Waits for the reply. Nothing if the child has died.
  std::optional<std::string> receive() const;
  /// Becomes readable when receive() has something to return.
  int descriptor() const { return socket; }

  struct End {
    /// It used up the time of limitCpuTime() or limitClockTime().
    bool timedOut = false;
    /// "died of signal 11", and the last thing that it wrote.
    std::string description;
  };
  /// Ends the child, if it has not ended. `timeLimit` is for the description.
  End reap(double timeLimit);

private:
  [[noreturn]] void serve(const std::function<void()> &setUp,
                          const Handler &handler, int parent) const;

  int pid = 0;
  int socket = -1;
  int log = -1;
};

/// Makes this process die when it has used `seconds` more of CPU time, or never
/// if that is 0. Returns the timer that this replaces.
itimerval limitCpuTime(double seconds);

/// A process that waits uses no CPU time, so it gets this many times its limit
/// on the clock.
inline constexpr double clockTimeFactor = 3;

/// limitCpuTime(), but by the clock.
itimerval limitClockTime(double seconds);

/// Exits with the status of a failed harness unless `call` has `succeeded`.
void requireForChild(bool succeeded, const char *call);

} // namespace misfold

#endif // MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H
