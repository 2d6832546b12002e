//===- Main.cpp - misfold-replay ------------------------------------------===//
//
// This program is copied to a GPU host along with a bundle, so it must need no
// shared library other than glibc and libgcc.
//
//===----------------------------------------------------------------------===//

#include "backends/gpu/replay/Replay.h"
#include "campaign/Exit.h"
#include "support/io/Cbor.h"

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

using namespace misfold;
using namespace misfold::replay;

namespace {
struct Options : ReplayOptions {
  std::string folder;
  std::string device = "auto";
  bool json = false;
};
} // namespace

static volatile std::sig_atomic_t isInterrupted = 0;

static Exit fail(Exit status, const std::string &message) {
  std::cerr << "misfold-replay: error: " << message << "\n";
  return status;
}

static Exit exitStatusOf(const Report &report) {
  if (report.hasFailed())
    return Exit::Finding;
  if (report.isBundleDamaged)
    return Exit::BadInput;
  if (std::string why = report.whyInconclusive(); !why.empty())
    return fail(Exit::HarnessFailed, why);
  return Exit::Success;
}

static Exit replayAndPrint(const Options &options) {
  Bundle bundle;
  try {
    bundle = Bundle::read(options.folder);
  } catch (const FormatError &error) {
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
  if (!bundle.caseCount)
    std::cerr << "misfold-replay: note: the run that makes this bundle has not "
                 "finished\n";
  ReplayCallbacks callbacks{
      .isInterrupted = [] { return isInterrupted != 0; },
      .onDamage =
          [](const std::string &problem) { fail(Exit::BadInput, problem); },
      .onProgress =
          [&](size_t done) {
            std::cerr << done << " of " << bundle.records.size() << " cases\n";
          }};
  Report report = replayBundle(bundle, device, options, callbacks);

  std::cerr << (report.wasInterrupted ? "interrupted; " : "") << "summary:\n";
  (options.json ? std::cerr : std::cout) << toText(report);
  if (options.json)
    std::cout << formatv("{0:2}\n", toJSON(report)).str();
  if (!std::cout.flush())
    return fail(Exit::HarnessFailed, "cannot write the output");
  return exitStatusOf(report);
}

static Exit run(int argc, char **argv) {
  Options options;
  CLI::App app("Runs the cases that `misfold fuzz --target gpu --bundle DIR` "
               "has saved. They hold machine code, so replay only a bundle "
               "that you trust.",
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
  return replayAndPrint(options);
}

int main(int argc, char **argv) {
  try {
    return int(run(argc, argv));
  } catch (const std::exception &error) {
    return int(fail(Exit::HarnessFailed, error.what()));
  }
}
