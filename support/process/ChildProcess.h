//===- ChildProcess.h - A fork that answers requests ----------------------===//

#ifndef MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H
#define MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H

#include "support/process/Fork.h"

#include <optional>
#include <string>

namespace misfold {

/// A fork of this process that answers requests, one at a time. A request and
/// its reply are each one line of text. The child's stdout and stderr are
/// captured, it ignores SIGINT, and it does not outlive its parent.
class ChildProcess {
public:
  using Handler = std::function<std::string(const std::string &)>;

  /// The child calls `setUp` once, and then `handler` for each request.
  ChildProcess(const std::function<void()> &setUp, const Handler &handler);
  ChildProcess(const ChildProcess &) = delete;
  ~ChildProcess();

  void send(const std::string &request) const;
  /// Waits for the reply. Returns std::nullopt if the child has died.
  std::optional<std::string> receive() const;
  /// For poll(): becomes readable when the child has replied or died.
  int descriptor() const { return socket; }

  /// How the child ended.
  struct End {
    /// It ran past the limit of limitCpuTime() or limitClockTime().
    bool timedOut = false;
    /// Such as "died of signal 11", followed by the end of the child's output.
    std::string description;
    /// The signal that it died of; 0 if it exited.
    int signal = 0;
  };
  /// Kills the child if it is still running, and says how it ended. `timeLimit`
  /// is the child's limit on CPU time, which the description quotes.
  End reap(double timeLimit);

private:
  void serve(const std::function<void()> &setUp, const Handler &handler) const;

  int pid = 0;
  int socket = -1;
  /// An in-memory file that receives the child's stdout and stderr.
  int log = -1;
};

} // namespace misfold

#endif // MISFOLD_SUPPORT_PROCESS_CHILDPROCESS_H
