//===- Steps.cpp - Running a command as a step of a job -------------------===//

#include "tools/nightly/Steps.h"

#include "support/io/Files.h"
#include "support/io/Terminal.h"
#include "support/process/ChildProcess.h"
#include "tools/Options.h"

#include <chrono>
#include <csignal>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace misfold {

static std::atomic<int> interrupts = 0, runningStep = 0;

bool isInterrupted() { return interrupts > 0; }

/// A scheduler may signal every process of a job. The step would take the same
/// signal from this one for a second, and so it is told by another.
static void passOn(int /*signal*/) {
  if (++interrupts; runningStep != 0)
    kill(runningStep, interrupts == 1 ? SIGUSR1 : SIGKILL);
}

[[noreturn]] static void become(function_ref<Exit()> command, int output,
                                int failure) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, SIG_DFL);
  dup2(output, STDOUT_FILENO);
  Exit status = command();
  llvm::outs().flush();
  llvm::raw_fd_ostream(failure, /*shouldClose=*/false)
      << int(lastFailure().isIdle) << lastFailure().message;
  _exit(int(status));
}

/// Closes it too.
static std::string contentsOf(int file) {
  std::string text(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
  text.resize(std::max<ssize_t>(pread(file, text.data(), text.size(), 0), 0));
  close(file);
  return text;
}

StepResult runStep(const Twine &name, function_ref<Exit()> command) {
  llvm::errs() << "\n"
               << paint(llvm::errs(), Colour::Bold, "== " + name) << "\n";
  auto start = std::chrono::steady_clock::now();
  int output = memfd_create("misfold-output", MFD_CLOEXEC);
  int failure = memfd_create("misfold-failure", MFD_CLOEXEC);
  requireForChild(output >= 0 && failure >= 0, "memfd_create");
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, passOn);
  llvm::outs().flush();
  int pid = fork(), status = 0;
  requireForChild(pid >= 0, "fork");
  if (pid == 0)
    become(command, output, failure);
  runningStep = pid;
  TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
  runningStep = 0;

  StepResult result{{NightlyCheck::Step, NightlyCheck::Passed, name.str()}};
  NightlyCheck &check = result.check;
  check.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  if (auto value = llvm::expectedToOptional(json::parse(contentsOf(output)));
      value && value->getAsObject())
    result.printed = std::move(*value->getAsObject());
  std::string complaint = contentsOf(failure);
  if (WIFSIGNALED(status) || complaint.empty()) {
    check.outcome =
        isInterrupted() ? NightlyCheck::Skipped : NightlyCheck::Broken;
    check.message = isInterrupted() ? std::string("it was interrupted")
                    : WIFSIGNALED(status)
                        ? std::string("it died: ") + strsignal(WTERMSIG(status))
                        : "it ended early; see the log";
  } else if (WEXITSTATUS(status) > int(Exit::Finding)) {
    check.outcome =
        complaint.front() == '1' ? NightlyCheck::Skipped : NightlyCheck::Broken;
    check.message = complaint.substr(1);
  } else {
    check.message = formatv("{0:F0} s", check.seconds);
  }
  return result;
}

} // namespace misfold
