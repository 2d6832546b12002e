//===- ChildProcess.cpp - A fork that answers requests --------------------===//

#include "support/process/ChildProcess.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <iomanip>
#include <span>
#include <sstream>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>

namespace misfold {

ChildProcess::ChildProcess(const std::function<void()> &setUp,
                           const Handler &handler)
    : log(memfd_create("misfold-log", MFD_CLOEXEC)) {
  requireForChild(log >= 0, "memfd_create");
  int ends[2];
  requireForChild(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0,
                  "socketpair");
  pid = forkChild({.output = log, .errors = log}, [&] {
    close(ends[0]);
    socket = ends[1];
    serve(setUp, handler);
  });
  socket = ends[0];
  close(ends[1]);
}

void ChildProcess::serve(const std::function<void()> &setUp,
                         const Handler &handler) const {
  std::signal(SIGINT, SIG_IGN);
  setUp();

  while (std::optional<std::string> request = receive()) {
    // Empty the log, so that reap() quotes only the output of the request
    // during which the child died.
    if (lseek(log, 0, SEEK_CUR) > 0 && ftruncate(log, 0) == 0)
      lseek(log, 0, SEEK_SET);
    send(handler(*request));
  }
}

ChildProcess::~ChildProcess() {
  if (pid != 0)
    killAndWait(pid);
  close(socket);
  close(log);
}

/// Errors are ignored: if the other process has died, receive() reports that.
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

/// The last 300 bytes of `log` on one line, with a space before each word.
static std::string tailOfLog(int log) {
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
  // The child is still alive if it is reaped because its reply was malformed.
  int status = killAndWait(std::exchange(pid, 0));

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
  if (std::string words = tailOfLog(log); !words.empty())
    text << ":" << words;
  return {isBusy || isBlocked, text.str(),
          WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

} // namespace misfold
