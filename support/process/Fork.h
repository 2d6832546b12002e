//===- Fork.h - Starting, limiting and ending a child process -------------===//

#ifndef MISFOLD_SUPPORT_PROCESS_FORK_H
#define MISFOLD_SUPPORT_PROCESS_FORK_H

#include <functional>
#include <sys/time.h>
#include <unistd.h>

namespace misfold {

/// The file descriptors that become a child's standard streams.
struct ChildStreams {
  int input = STDIN_FILENO, output = STDOUT_FILENO, errors = STDERR_FILENO;
};

/// Forks, and returns the child's pid. The child calls `body` and then exits
/// with status 0. It leads a new process group, so Ctrl-C in the terminal does
/// not reach it; it is killed if this process dies; and it dumps no core.
int forkChild(const ChildStreams &streams, const std::function<void()> &body);

/// Kills a child of forkChild() and the rest of its process group, and returns
/// its status from waitpid(). A child that was already exiting keeps its own
/// status.
int killAndWait(int pid);

/// Makes this process die of SIGPROF when it has used `seconds` more of CPU
/// time. 0 removes the limit. Returns the timer that this replaces.
itimerval limitCpuTime(double seconds);

/// A blocked process uses no CPU time, so each limit on CPU time comes with a
/// limit on wall-clock time that is this many times as long.
inline constexpr double clockTimeFactor = 3;

/// Like limitCpuTime(), but for wall-clock time, and with SIGALRM.
itimerval limitClockTime(double seconds);

/// Checks a system call, named `call`, that is needed to start a child. If it
/// has failed, prints errno and exits with status 3 (misfold itself failed).
void requireForChild(bool succeeded, const char *call);

} // namespace misfold

#endif // MISFOLD_SUPPORT_PROCESS_FORK_H
