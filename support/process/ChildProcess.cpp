//===- ChildProcess.cpp - A fork that answers requests --------------------===//

#include "support/process/ChildProcess.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <iomanip>
#include <span>
#include <sstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace misfold {

/// The exit status of a process whose harness has failed.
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

ChildProcess::ChildProcess(const std::function<void()> &setUp,
                           const Handler &handler)
    : log(memfd_create("misfold-log", MFD_CLOEXEC)) {
  requireForChild(log >= 0, "memfd_create");
  int ends[2];
  requireForChild(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
                  "socketpair");
  int parent = getpid();
  pid = fork();
  requireForChild(pid >= 0, "fork");
  socket = ends[pid == 0];
  close(ends[pid != 0]);
  if (pid == 0)
    serve(setUp, handler, parent);
}

void ChildProcess::serve(const std::function<void()> &setUp,
                         const Handler &handler, int parent) const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(0);
  setpgid(0, 0);
  std::signal(SIGINT, SIG_IGN);
  // In misfold-fuzzer, libFuzzer would report the child's death as its own.
  for (int signal :
       {SIGTERM, SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP, SIGALRM})
    std::signal(signal, SIG_DFL);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  rlimit noCoreDumps{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreDumps);
  setUp();

  while (std::optional<std::string> request = receive()) {
    // Only what this request writes can explain a death.
    if (lseek(log, 0, SEEK_CUR) > 0 && ftruncate(log, 0) == 0)
      lseek(log, 0, SEEK_SET);
    send(handler(*request));
  }
  _exit(0);
}

ChildProcess::~ChildProcess() {
  if (pid != 0) {
    // The group holds the programs that the child has started.
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid, nullptr, 0));
  }
  close(socket);
  close(log);
}

/// A peer that is gone shows when reading.
void ChildProcess::send(const std::string &request) const {
  std::string line = request + "\n";
  for (std::span<const char> left = line; !left.empty();) {
    ssize_t sent = TEMP_FAILURE_RETRY(
        ::send(socket, left.data(), left.size(), MSG_NOSIGNAL));
    if (sent < 0)
      return;
    left = left.subspan(sent);
  }
}

std::optional<std::string> ChildProcess::receive() const {
  std::string line;
  while (!line.ends_with('\n')) {
    char chunk[16384];
    ssize_t size = TEMP_FAILURE_RETRY(read(socket, &chunk[0], sizeof(chunk)));
    if (size <= 0)
      return std::nullopt;
    line.append(chunk, size);
  }
  line.pop_back();
  return line;
}

/// The end of what was written to `log`, with a space before each word.
static std::string lastWords(int log) {
  char tail[300];
  off_t start = std::max<off_t>(lseek(log, 0, SEEK_END) - sizeof(tail), 0);
  ssize_t size = std::max<ssize_t>(pread(log, tail, sizeof(tail), start), 0);
  std::istringstream text(std::string(tail, size));
  std::string words;
  for (std::string word; text >> word;)
    words += " " + word;
  return words;
}

ChildProcess::End ChildProcess::reap(double timeLimit) {
  // A child that sent rubbish is still alive; a dying one keeps its status.
  kill(pid, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  pid = 0;

  bool isBusy = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
  bool isBlocked = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM;
  std::ostringstream text;
  text << std::fixed << std::setprecision(1);
  if (isBusy)
    text << "still running after " << timeLimit << " s of CPU time";
  else if (isBlocked)
    text << "still waiting after " << clockTimeFactor * timeLimit
         << " s on the clock";
  else if (WIFSIGNALED(status))
    text << "died of signal " << WTERMSIG(status) << " ("
         << strsignal(WTERMSIG(status)) << ")";
  else
    text << "exited with status " << WEXITSTATUS(status);
  if (std::string words = lastWords(log); !words.empty())
    text << ":" << words;
  return {isBusy || isBlocked, text.str()};
}

} // namespace misfold
