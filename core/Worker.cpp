//===- Worker.cpp - A child process that may die --------------------------===//

#include "core/Worker.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace misfold {

/// The exit status of a process whose harness has failed.
static constexpr int harnessFailed = 3;

Judgement Death::judgement() const {
  if (!timedOut)
    return {Verdict::Crash, description, culprit};
  // Which pattern was running when time ran out is a matter of chance.
  return {Verdict::Timeout, description, {culprit.step, culprit.pass}};
}

static void require(bool succeeded, const char *call) {
  if (succeeded)
    return;
  llvm::errs() << "misfold: error: cannot start a process: " << call << ": "
               << llvm::sys::StrError() << "\n";
  _exit(harnessFailed);
}

/// A message is one line of JSON. A peer that is gone shows when reading.
static void writeMessage(int socket, const json::Value &message) {
  std::string text = formatv("{0}\n", message);
  for (StringRef left = text; !left.empty();) {
    ssize_t sent = RetryAfterSignal(-1, ::send, socket, left.data(),
                                    left.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return;
    left = left.drop_front(sent);
  }
}

static std::optional<json::Value> readMessage(int socket) {
  std::string text;
  while (!text.ends_with('\n')) {
    char chunk[16384];
    ssize_t size =
        RetryAfterSignal(-1, ::read, socket, &chunk[0], sizeof(chunk));
    if (size <= 0)
      return std::nullopt;
    text.append(chunk, size);
  }
  return llvm::expectedToOptional(json::parse(text));
}

static void limitMemory(unsigned megabytes) {
  // The sixth field counts the pages that RLIMIT_DATA does, and the stack.
  std::ifstream fields("/proc/self/statm");
  rlim_t pages = 0;
  for (int field = 0; field < 6; ++field)
    fields >> pages;
  rlimit limit{};
  if (!fields || getrlimit(RLIMIT_DATA, &limit) != 0)
    return;
  limit.rlim_cur = std::min(limit.rlim_cur,
                            pages * getpagesize() + (rlim_t(megabytes) << 20));
  setrlimit(RLIMIT_DATA, &limit);
}

Worker::Worker(const Handler &handler, unsigned megabytes) {
  void *page = mmap(nullptr, sizeof(Stage), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(page != MAP_FAILED, "mmap");
  sharedStage = new (page) Stage;
  log = memfd_create("misfold-log", MFD_CLOEXEC);
  require(log >= 0, "memfd_create");
  int ends[2];
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
          "socketpair");

  llvm::outs().flush();
  int parent = getpid();
  pid = fork();
  require(pid >= 0, "fork");
  socket = ends[pid == 0];
  close(ends[pid != 0]);
  if (pid == 0)
    serve(handler, parent, megabytes);
}

void Worker::serve(const Handler &handler, int parent, unsigned megabytes) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(0);
  setpgid(0, 0);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_DFL);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  limitMemory(megabytes);
  rlimit noCoreDumps{0, 0};
  setrlimit(RLIMIT_CORE, &noCoreDumps);
  llvm::install_out_of_memory_new_handler();
  setCurrentStage(*sharedStage);

  while (std::optional<json::Value> request = readMessage(socket)) {
    // Only what this request writes can explain a death.
    if (lseek(log, 0, SEEK_CUR) > 0 && ftruncate(log, 0) == 0)
      lseek(log, 0, SEEK_SET);
    writeMessage(socket, handler(*request));
  }
  _exit(0);
}

Worker::~Worker() {
  if (pid != 0) {
    // The group holds the programs that the worker has started.
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    RetryAfterSignal(-1, waitpid, pid, nullptr, 0);
  }
  close(socket);
  close(log);
  munmap(sharedStage, sizeof(Stage));
}

void Worker::send(const json::Value &request) const {
  writeMessage(socket, request);
}

Reply Worker::receive() {
  if (std::optional<json::Value> reply = readMessage(socket))
    return std::move(*reply);
  return reap();
}

/// The end of what was written to `log`, on one line.
static std::string lastWords(int log) {
  char tail[300];
  off_t start = std::max<off_t>(lseek(log, 0, SEEK_END) - sizeof(tail), 0);
  ssize_t size = std::max<ssize_t>(pread(log, tail, sizeof(tail), start), 0);
  SmallVector<StringRef> words;
  llvm::SplitString(StringRef(tail, size), words);
  return llvm::join(words, " ");
}

Death Worker::reap() {
  // A worker that sent rubbish is still alive; a dying one keeps its status.
  kill(pid, SIGKILL);
  int status = 0;
  RetryAfterSignal(-1, waitpid, std::exchange(pid, 0), &status, 0);

  Death death{sharedStage->phase, sharedStage->culprit()};
  death.timedOut = WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
  if (death.timedOut)
    death.description =
        formatv("still running after {0:f1} s of CPU time", stage().timeLimit);
  else if (WIFSIGNALED(status))
    death.description = formatv("died of signal {0} ({1})", WTERMSIG(status),
                                strsignal(WTERMSIG(status)));
  else
    death.description = formatv("exited with status {0}", WEXITSTATUS(status));
  if (std::string words = lastWords(log); !words.empty())
    death.description += ": " + words;
  return death;
}

Reply runIsolated(double timeLimit, function_ref<json::Value()> job) {
  Worker worker([&](const json::Value &) { return job(); });
  worker.stage().timeLimit = timeLimit;
  worker.send(nullptr);
  return worker.receive();
}

} // namespace misfold
