//===- Worker.cpp - A child process in which crashes are safe -------------===//

#include "compiler/isolation/Worker.h"
#include "compiler/isolation/CrashSite.h"
#include "ir/case/Codegen.h"

#include "llvm/Support/ErrorHandling.h"

#include <fstream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace misfold {

namespace {
/// What a worker shares with its parent.
struct SharedPage : CrashContext {
  CrashSite site;
};
} // namespace

Judgement Death::judgement() const {
  Judgement judgement{timedOut ? Verdict::Timeout : Verdict::Crash, description,
                      culprit};
  // Use the start of LLVM's error message as the op, so that different fatal
  // errors in the code generator get different signatures.
  if (culprit.pass == Codegen::stepName && culprit.op.empty())
    judgement.culprit.op =
        StringRef(description)
            .split("LLVM ERROR: ")
            .second
            .take_until(
                [](char c) { return llvm::isDigit(c) || c == ':' || c == '!'; })
            .trim();
  if (phase != Phase::Compile)
    judgement.symptom = nameOf(judgement.verdict);
  return judgement;
}

static void limitMemory(unsigned megabytes) {
  // The sixth field of statm is the pages of data plus stack, which is close to
  // what RLIMIT_DATA counts.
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

void raiseMemoryLimit(unsigned megabytes) {
  rlimit limit{};
  if (getrlimit(RLIMIT_DATA, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return;
  limit.rlim_cur =
      std::min(limit.rlim_max, limit.rlim_cur + (rlim_t(megabytes) << 20));
  setrlimit(RLIMIT_DATA, &limit);
}

Worker::Worker(const Handler &handler, unsigned megabytes) {
  void *page = mmap(nullptr, sizeof(SharedPage), PROT_READ | PROT_WRITE,
                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  requireForChild(page != MAP_FAILED, "mmap");
  auto *shared = new (page) SharedPage;
  sharedContext = shared;

  llvm::outs().flush();
  child.emplace(
      [&] {
        limitMemory(megabytes);
        llvm::install_out_of_memory_new_handler();
        setCrashContext(*shared);
        shared->site.watch();
      },
      [&](const std::string &request) -> std::string {
        return formatv("{0}", handler(llvm::cantFail(json::parse(request))));
      });
}

Worker::~Worker() {
  child.reset();
  munmap(sharedContext, sizeof(SharedPage));
}

void Worker::send(const json::Value &request) const {
  child->send(formatv("{0}", request));
}

Reply Worker::receive() {
  if (std::optional<std::string> line = child->receive())
    if (auto reply = llvm::expectedToOptional(json::parse(*line)))
      return std::move(*reply);
  ChildProcess::End end = child->reap(crashContext().timeLimit);
  Culprit culprit = crashContext().culprit();
  // Blame only the pass or script. Which pattern was running when time ran out
  // is a matter of chance, and would make the signature unstable.
  if (end.timedOut)
    culprit = {culprit.step, culprit.pass, crashContext().script.str()};
  return Death{crashContext().phase, culprit, end.timedOut,
               end.description +
                   static_cast<SharedPage *>(sharedContext)->site.str()};
}

Reply runIsolated(double timeLimit, function_ref<json::Value()> job) {
  Worker worker([&](const json::Value &) { return job(); });
  worker.crashContext().timeLimit = timeLimit;
  worker.send(nullptr);
  return worker.receive();
}

} // namespace misfold
