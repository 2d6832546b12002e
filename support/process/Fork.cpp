//===- Fork.cpp - Starting, limiting and ending a child process -----------===//

#include "support/process/Fork.h"

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

namespace misfold {

/// The exit status that says that misfold itself failed.
static constexpr int harnessFailed = 3;

void requireForChild(bool succeeded, const char *call) {
  if (succeeded)
    return;
  std::fprintf(stderr, "misfold: error: cannot start a process: %s: %s\n", call,
               std::strerror(errno));
  _exit(harnessFailed);
}

static itimerval setTimer(int which, double seconds) {
  auto microseconds = int64_t(seconds * 1e6);
  itimerval timer{{}, {microseconds / 1000000, microseconds % 1000000}}, old{};
  setitimer(which, &timer, &old);
  return old;
}

itimerval limitCpuTime(double seconds) {
  return setTimer(ITIMER_PROF, seconds);
}

itimerval limitClockTime(double seconds) {
  return setTimer(ITIMER_REAL, seconds);
}

int forkChild(const ChildStreams &streams, const std::function<void()> &body) {
  int parent = getpid();
  int pid = fork();
  requireForChild(pid >= 0, "fork");
  // Both processes create the group, so that it exists whichever runs first.
  setpgid(pid, pid);
  if (pid != 0)
    return pid;

  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The parent may have died before prctl() took effect.
  if (getppid() != parent)
    _exit(0);
  // Drop the parent's handlers. In misfold-fuzzer they are libFuzzer's, which
  // would report the child's crash as a crash of the fuzzer.
  for (int signal :
       {SIGTERM, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGALRM})
    std::signal(signal, SIG_DFL);
  dup2(streams.input, STDIN_FILENO);
  dup2(streams.output, STDOUT_FILENO);
  dup2(streams.errors, STDERR_FILENO);
  rlimit noCoreDumps{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreDumps);
  body();
  _exit(0);
}

int killAndWait(int pid) {
  kill(-pid, SIGKILL);
  // The child may have moved to another group.
  kill(pid, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  return status;
}

} // namespace misfold
