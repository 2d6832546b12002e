//===- Fuzzer.cpp - misfold-fuzzer, a plain libFuzzer binary --------------===//
//
// This program takes libFuzzer's flags, and the flags of `misfold fuzz` that
// say what to test. It aborts on a finding that is not known, so that libFuzzer
// reports a crash and saves the input.
//
//===----------------------------------------------------------------------===//

#include "campaign/fuzz/feedback/FuzzTarget.h"
#include "tools/Flags.h"

#include <unistd.h>

using namespace misfold;

/// libFuzzer exits from inside its loop, so this is never destroyed.
static FuzzTarget *target = nullptr;

template <typename T>
static T orExit(Expected<T> value) {
  if (value)
    return std::move(*value);
  CommandStatus status(value.takeError());
  printError(status.error);
  // libFuzzer would report exit() from a fuzz target as a crash.
  _exit(int(status.code));
}

static void initialize(ArrayRef<char *> arguments) {
  PlanOptions options;
  KnownOptions known;
  CLI::App app(
      "misfold as a libFuzzer binary. -help=1 lists libFuzzer's flags.",
      "misfold-fuzzer");
  addPlan(app, options);
  app.remove_option(app.get_option("--seed"));
  app.get_option("--target")
      ->description("As for misfold fuzz (default: rewrite)");
  app.footer("Write these flags with =, as in --target=cpu. They take effect, "
             "though libFuzzer says that it ignores them.");
  addKnown(app, known);
  addAllowances(app, options.judge.allowances);
  // libFuzzer ignores flags with two dashes, so those are ours. CLI11 wants
  // them in reverse order.
  std::vector<std::string> ours;
  for (StringRef argument : llvm::reverse(arguments.drop_front()))
    if (argument.starts_with("--"))
      ours.push_back(argument.str());
  try {
    app.parse(ours);
  } catch (const CLI::ParseError &error) {
    std::exit(app.exit(error) == 0 ? 0 : int(Exit::BadInput));
  }
  target = orExit(FuzzTarget::create(options, known)).release();
}

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  registerBackends();
  initialize({*argv, size_t(*argc)});
  // libFuzzer's default length limit would cut off recipes. A `-max_len` from
  // the user comes later, and so overrides this one.
  static std::string limit = formatv("-max_len={0}", maxChoiceBytes);
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  arguments.insert(arguments.begin() + 1, limit.data());
  ++*argc;
  *argv = arguments.data();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (auto failed = orExit(target->run({data, size}))) {
    printError(failed->signature);
    llvm::errs() << "\n" << failed->test << "\n";
    std::abort();
  }
  return 0;
}
