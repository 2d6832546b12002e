//===- Steps.cpp - Runs a nightly step in its own process -----------------===//

#include "campaign/nightly/Steps.h"

#include "compiler/isolation/Pool.h"

#include <chrono>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace misfold {

static std::atomic<int> interrupts = 0;

bool isInterrupted() { return interrupts > 0; }

static json::Value toJSON(const StepOutput &output) {
  return json::Object{{"status", output.status},
                      {"checks", output.checks},
                      {"stored", output.isFailureStored},
                      {"bench_run", output.benchRun}};
}

static bool fromJSON(const json::Value &value, StepOutput &output,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("status", output.status) &&
         fields.map("checks", output.checks) &&
         fields.map("stored", output.isFailureStored) &&
         fields.map("bench_run", output.benchRun);
}

/// The worker's side of runStep().
static json::Value serveStep(function_ref<StepOutput()> step, int jobStderr) {
  dup2(jobStderr, STDERR_FILENO);
  // Rejoin the job's process group, so that Ctrl-Z suspends the step too.
  setpgid(0, getpgid(getppid()));
  StepOutput output;
  try {
    output = step();
  } catch (const std::exception &error) {
    output.status = harnessError(error.what());
  }
  if (!output.status.error.empty())
    printError(output.status.error);
  return toJSON(output);
}

/// Returns nullopt if an interrupt has made us kill the worker.
static std::optional<Reply> runInStepWorker(function_ref<StepOutput()> step,
                                            OnInterrupt onInterrupt) {
  int jobStderr = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  // The workers that the step starts have their own time and memory limits.
  WorkerPool pool(
      1, [&](const json::Value &) { return serveStep(step, jobStderr); },
      /*timeLimit=*/0, /*megabytes=*/UINT_MAX);
  int earlierInterrupts = interrupts;
  std::optional<Reply> answer;
  auto next = [&](unsigned) -> Expected<std::optional<json::Value>> {
    if (answer)
      return std::nullopt;
    return json::Value(nullptr);
  };
  auto onReply = [&](unsigned, Reply reply) {
    answer = std::move(reply);
    return Error::success();
  };
  // Slurm signals the step as well as this process, and to `fuzz` a second
  // SIGTERM means "stop now". So our signal is passed on as a flag instead.
  auto onTick = [&] {
    if (interrupts == earlierInterrupts)
      return Error::success();
    if (interrupts == 1 && onInterrupt == OnInterrupt::Hurry)
      pool.askToStopEarly();
    else
      pool.abandon();
    return Error::success();
  };
  llvm::cantFail(pool.run(next, onReply, onTick));
  close(jobStderr);
  return answer;
}

StepResult runStep(const Twine &name, function_ref<StepOutput()> step,
                   OnInterrupt onInterrupt) {
  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { ++interrupts; });
  auto start = std::chrono::steady_clock::now();
  std::optional<Reply> reply = runInStepWorker(step, onInterrupt);

  StepResult result{{NightlyCheck::Step, NightlyCheck::Passed, name.str()}};
  NightlyCheck &check = result.check;
  check.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
          .count();
  if (!reply || std::holds_alternative<Death>(*reply)) {
    check.outcome =
        isInterrupted() ? NightlyCheck::Skipped : NightlyCheck::Broken;
    check.message = isInterrupted()
                        ? "it was interrupted"
                        : "it " + std::get<Death>(*reply).description;
    return result;
  }
  result.output = decode<StepOutput>(std::get<json::Value>(*reply));
  if (const CommandStatus &status = result.output.status;
      status.code > Exit::Finding) {
    check.outcome =
        status.isIdle ? NightlyCheck::Skipped : NightlyCheck::Broken;
    check.message = status.error;
  } else {
    check.message = formatv("{0:F0} s", check.seconds);
  }
  return result;
}

} // namespace misfold
