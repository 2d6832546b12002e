//===- LibFuzzerSource.cpp - Choices from libFuzzer -----------------------===//
//
// libFuzzer's driver never returns, and wants to run each input itself. So it
// has a process of its own, where running an input is to send it to the
// supervisor and to wait for the feedback.
//
//===----------------------------------------------------------------------===//

#include "campaign/fuzz/Executor.h"
#include "campaign/fuzz/feedback/ChoiceSource.h"
#include "campaign/fuzz/feedback/CorpusFlags.h"
#include "campaign/fuzz/feedback/Guide.h"
#include "support/process/ChildProcess.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <unistd.h>
#include <unordered_map>

extern "C" int LLVMFuzzerRunDriver(int *argc, char ***argv,
                                   int (*callback)(const uint8_t *, size_t));

namespace misfold {

/// A libFuzzer that is killed, as for want of memory, is started again.
static constexpr unsigned mostRestarts = 5;

static std::vector<std::string> driverArguments(uint64_t seed, unsigned jobs,
                                                ArrayRef<std::string> folders) {
  std::vector<std::string> arguments = {
      "misfold", formatv("-seed={0}", (seed >> 33) + 1),
      formatv("-max_len={0}", maxChoiceBytes), "-len_control=0",
      // So that the jobs start on different parts of the corpus.
      "-prefer_small=0",
      // Each mutant is made from an input of the corpus, or nearly so.
      "-mutate_depth=2",
      // It goes by the clock, which a run of one job does without.
      jobs > 1 ? "-reload=5" : "-reload=0",
      // The supervisor watches over the compiler, and takes the signals.
      "-timeout=0", "-report_slow_units=1000000", "-rss_limit_mb=0",
      "-detect_leaks=0", "-handle_int=0", "-handle_term=0", "-handle_segv=0",
      "-handle_abrt=0", "-handle_xfsz=0", "-verbosity=0", "-print_funcs=0"};
  llvm::append_range(arguments, folders);
  return arguments;
}

namespace {
/// One libFuzzer, as the supervisor sees it.
struct Driver {
  Driver(const Plan &plan, std::vector<std::string> arguments)
      : child([&] { run(plan, arguments); }, nullptr) {}

  [[noreturn]] void run(const Plan &plan, std::vector<std::string> &arguments);

  ChildProcess child;
  Coverage coverage;
  /// The hash of the input that it is waiting to hear about.
  uint64_t running = 0;
};

class LibFuzzerSource : public ChoiceSource {
public:
  LibFuzzerSource(const Plan &plan, unsigned jobs,
                  std::vector<std::string> folders)
      : plan(plan), folders(std::move(folders)), drivers(jobs) {
    for (unsigned job = 0; job < jobs; ++job)
      start(job);
  }

  Expected<std::optional<Bytes>> next(unsigned job) override;
  void report(unsigned job, const Feedback &feedback) override;
  int64_t replayed() const override { return oldInputs; }
  int64_t megabytes() const override { return peakMegabytes; }

private:
  void start(unsigned job);

  const Plan &plan;
  std::vector<std::string> folders;
  std::vector<std::unique_ptr<Driver>> drivers;
  unsigned starts = 0;
  int64_t peakMegabytes = 0, oldInputs = 0;
  /// The feedback of the inputs that are in the corpus, by their hash. Each
  /// libFuzzer runs those of the others, and is answered from here.
  std::unordered_map<uint64_t, Feedback> kept;
};
} // namespace

void Driver::run(const Plan &plan, std::vector<std::string> &arguments) {
  static std::function<int(ArrayRef<uint8_t>)> runInput;
  Guide guide(plan);
  runInput = [&](ArrayRef<uint8_t> choices) {
    // libFuzzer starts with inputs of its own, which stand for nothing.
    if (choices.size() <= 1 || !plan.admits(choices)) {
      guide.observe(choices, {});
      return 0;
    }
    child.send(formatv(
        "{0}", json::Value(json::Object{{"choices", llvm::toHex(choices)},
                                        {"old", !guide.hasMadeAny()},
                                        {"peak", peakMemory()}})));
    std::optional<std::string> reply = child.receive();
    if (!reply)
      _exit(0);
    guide.observe(choices,
                  decode<Feedback>(llvm::cantFail(json::parse(*reply))));
    return 0;
  };
  auto words = llvm::map_to_vector(
      arguments, [](std::string &argument) { return argument.data(); });
  int count = int(words.size());
  char **first = words.data();
  _exit(
      LLVMFuzzerRunDriver(&count, &first, [](const uint8_t *data, size_t size) {
        return runInput({data, size});
      }));
}

void LibFuzzerSource::start(unsigned job) {
  drivers[job] = std::make_unique<Driver>(
      plan, driverArguments(Random(plan.seed, starts++).next(), drivers.size(),
                            folders));
}

Expected<std::optional<Bytes>> LibFuzzerSource::next(unsigned job) {
  Driver &driver = *drivers[job];
  while (std::optional<std::string> line = driver.child.receive()) {
    json::Value request = llvm::cantFail(json::parse(*line));
    const json::Object &input = *request.getAsObject();
    peakMegabytes = std::max(peakMegabytes, *input.getInteger("peak"));
    Bytes choices =
        llvm::arrayRefFromStringRef(llvm::fromHex(*input.getString("choices")))
            .vec();
    driver.running = llvm::xxh3_64bits(choices);
    auto known = kept.find(driver.running);
    if (known == kept.end()) {
      oldInputs += *input.getBoolean("old");
      return choices;
    }
    report(job, known->second);
  }
  std::string end = driver.child.reap(0).description;
  if (!end.starts_with("died of signal 9 ") ||
      starts >= drivers.size() + mostRestarts)
    return makeError("libFuzzer " + end);
  start(job);
  return next(job);
}

void LibFuzzerSource::report(unsigned job, const Feedback &feedback) {
  Driver &driver = *drivers[job];
  driver.child.send(formatv("{0}", toJSON(feedback)));
  if (driver.coverage.add(feedback.features) > 0 && drivers.size() > 1)
    kept.emplace(driver.running, feedback);
}

Expected<std::unique_ptr<ChoiceSource>> libFuzzerSource(const Plan &plan,
                                                        unsigned jobs,
                                                        StringRef folder,
                                                        StringRef shipped) {
  if (std::error_code code = llvm::sys::fs::create_directories(folder))
    return makeError("cannot create " + folder + ": " + code.message());
  if (Error error = noteCorpusFlags(plan, folder))
    return error;
  // libFuzzer would take a name that starts with a dash for a flag.
  std::vector<std::string> folders = {(folder.starts_with("-") ? "./" : "") +
                                      folder.str()};
  if (llvm::sys::fs::is_directory(shipped))
    folders.push_back(shipped.str());

  return std::make_unique<LibFuzzerSource>(plan, jobs, std::move(folders));
}

} // namespace misfold
