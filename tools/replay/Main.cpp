//===- Main.cpp - misfold-replay ------------------------------------------===//
//
// It needs no LLVM, so that it can be copied to a GPU host with a bundle.
//
//===----------------------------------------------------------------------===//

#include "tools/Exit.h"
#include "tools/replay/Report.h"

#include <CLI/CLI.hpp>
#include <chrono>
#include <csignal>
#include <iostream>

using namespace misfold;
using namespace misfold::replay;

namespace {
struct Options {
  std::string folder;
  std::string device = "auto";
  std::string workdir = "misfold-out";
  double timeLimit = 10;
  bool isAgainstEmulator = false;
  bool json = false;
};
} // namespace

static constexpr double progressInterval = 10;

static volatile std::sig_atomic_t isInterrupted = 0;

static Exit fail(Exit status, const std::string &message) {
  std::cerr << "misfold-replay: error: " << message << "\n";
  return status;
}

static Exit conclude(const Options &options, const Report &report,
                     bool isDamaged) {
  if (options.isAgainstEmulator ? report.count(Result::Disagrees) > 0
                                : report.hasFailingFinding())
    return Exit::Finding;
  if (isDamaged)
    return Exit::BadInput;
  if (isInterrupted)
    return fail(Exit::HarnessFailed, "not all cases were run");
  if (report.judgedHere() == 0)
    return fail(Exit::HarnessFailed, "no case was judged");
  if (options.isAgainstEmulator &&
      report.count(Result::Identical) + report.count(Result::Alike) == 0)
    return fail(Exit::HarnessFailed, "no case was compared");
  return Exit::Success;
}

static Exit replayBundle(const Options &options) {
  Bundle bundle;
  try {
    bundle = Bundle::read(options.folder);
  } catch (const std::exception &error) {
    return fail(Exit::BadInput, error.what());
  }
  DeviceChoice device = chooseDevice(options.device);
  if (device.kind != DeviceKind::Cuda &&
      (options.device == "cuda" || options.isAgainstEmulator))
    return fail(Exit::BadInput,
                "there is no GPU to use: " + (device.obstacle.empty()
                                                  ? "--device is emulated"
                                                  : device.obstacle));

  for (int signal : {SIGINT, SIGTERM})
    std::signal(signal, [](int) { isInterrupted = 1; });
  auto seconds = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() -
                                         start)
        .count();
  };
  Replayer replayer(bundle, device.kind, options.timeLimit,
                    options.isAgainstEmulator);
  Report report(bundle, device, options.workdir);
  bool isDamaged =
      bundle.caseCount && *bundle.caseCount != bundle.records.size();
  if (isDamaged)
    fail(Exit::BadInput, options.folder + " has the verdicts of " +
                             std::to_string(bundle.records.size()) +
                             " cases, but was made with " +
                             std::to_string(*bundle.caseCount));
  else if (!bundle.caseCount)
    std::cerr << "misfold-replay: note: the run that makes this bundle has not "
                 "finished\n";
  double lastShown = 0;
  for (size_t i = 0; i < bundle.records.size() && !isInterrupted; ++i) {
    const Record &record = bundle.records[i];
    if (!record.isSaved) {
      report.addUnsaved(record);
      continue;
    }
    Result result = replayer.run(record);
    report.add(record, result);
    if (!result.damage.empty()) {
      isDamaged = true;
      fail(Exit::BadInput, result.damage);
    }
    if (seconds() - lastShown > progressInterval) {
      lastShown = seconds();
      std::cerr << i + 1 << " of " << bundle.records.size() << " cases\n";
    }
  }

  std::cerr << (isInterrupted ? "interrupted; " : "") << "summary:\n";
  report.print(options.json ? std::cerr : std::cout, seconds());
  if (options.json)
    std::cout << report.toJSON(seconds()).dump(
                     2, ' ', false, nlohmann::json::error_handler_t::replace)
              << "\n";
  if (!std::cout.flush())
    return fail(Exit::HarnessFailed, "cannot write the output");
  return conclude(options, report, isDamaged);
}

static Exit run(int argc, char **argv) {
  Options options;
  CLI::App app("Runs the cases that `misfold fuzz --target gpu --bundle DIR` "
               "has saved. They are machine code, so trust their source.",
               "misfold-replay");
  app.add_option("bundle", options.folder, "The bundle's folder")
      ->type_name("DIR")
      ->required();
  app.add_option("--device", options.device,
                 "What runs the PTX (default: auto, a GPU if there is one)")
      ->check(CLI::IsMember({"auto", "cuda", "emulated"}));
  app.add_flag("--against-emulator", options.isAgainstEmulator,
               "Run each case on the GPU and on the emulator, and fail only "
               "where the two disagree");
  app.add_option("--timeout", options.timeLimit,
                 "CPU time for one case (default: 10s)")
      ->transform(CLI::AsNumberWithUnit(
          std::map<std::string, double>{{"s", 1}, {"m", 60}, {"h", 3600}},
          CLI::AsNumberWithUnit::DEFAULT, "UNIT"))
      ->check(CLI::Range(0.001, 1e6))
      ->option_text("TIME");
  app.add_option("--workdir", options.workdir,
                 "Where the tests of new findings go (default: misfold-out)")
      ->type_name("DIR");
  app.add_flag("--json", options.json, "Print one JSON object on stdout");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success &help) {
    app.exit(help);
    return Exit::Success;
  } catch (const CLI::ParseError &error) {
    return fail(Exit::BadInput, error.what());
  }
  return replayBundle(options);
}

int main(int argc, char **argv) {
  try {
    return int(run(argc, argv));
  } catch (const std::exception &error) {
    return int(fail(Exit::HarnessFailed, error.what()));
  }
}
