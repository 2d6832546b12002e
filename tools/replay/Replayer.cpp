//===- Replayer.cpp - Running the cases of a bundle -----------------------===//

#include "tools/replay/Replayer.h"
#include "backends/gpu/Run.h"
#include "backends/gpu/SavedCase.h"
#include "ir/values/Compare.h"

#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

using nlohmann::json;

namespace misfold {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Comparison, verdict, reason, op, launches)
} // namespace misfold

namespace misfold::replay {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, comparison, test, damage, agreement,
                                   disagreement)

namespace {
/// A shared object that has been loaded from memory.
class Library {
public:
  explicit Library(const std::string &bytes)
      : file(memfd_create("case", MFD_CLOEXEC)) {
    if (file < 0 ||
        write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
      throw Fault(Fault::DeviceFailure,
                  std::string("cannot load a case: ") + std::strerror(errno));
    handle =
        dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_NOW);
  }
  Library(const Library &) = delete;
  ~Library() {
    if (handle)
      dlclose(handle);
    close(file);
  }

  /// If it is null, dlerror() says why.
  PackedFunction find(const std::string &name) const {
    return reinterpret_cast<PackedFunction>(handle ? dlsym(handle, name.c_str())
                                                   : nullptr);
  }

private:
  int file;
  void *handle = nullptr;
};
} // namespace

/// The emulator's outputs as what is expected, wherever the evaluator expects
/// something.
static Tensors asExpected(Tensors emulated, const Tensors &expected) {
  for (size_t i = 0; i < std::min(emulated.size(), expected.size()); ++i)
    if (emulated[i].shape == expected[i].shape)
      for (size_t j = 0; j < emulated[i].elements.size(); ++j)
        if (!expected[i].elements[j].isKnown())
          emulated[i].elements[j] = Element::unknown();
  return emulated;
}

static void compareWithEmulator(Result &result, const SavedCase &saved,
                                std::span<const Outcome> outcomes,
                                std::span<const Outcome> emulated) {
  const Comparison &real = result.comparison;
  Comparison other = compareOutcomes(saved.expected, emulated);
  auto disagree = [&](const std::string &how) {
    result.agreement = Result::Disagrees;
    result.disagreement = how;
    result.test = saved.tests[isFinding(real.verdict) ? real.run : other.run];
  };
  if (real.verdict == Verdict::Unsupported ||
      other.verdict == Verdict::Unsupported)
    return;
  if (topics::isOnlyEmulated(other.op)) {
    result.agreement = Result::Unobservable;
    return;
  }
  if (real.verdict != other.verdict)
    return disagree(std::string("the emulator gives ") + nameOf(other.verdict) +
                    ", and the GPU " + nameOf(real.verdict) + ": " +
                    (real.reason.empty() ? other.reason : real.reason));

  result.agreement = Result::Identical;
  bool isApproximate = saved.sharedObject.find(".approx.") != std::string::npos;
  for (size_t run = 0; run < outcomes.size(); ++run) {
    if (outcomes[run].failure || emulated[run].failure)
      continue;
    std::optional<Mismatch> mismatch =
        findMismatch(asExpected(emulated[run].outputs, saved.expected[run]),
                     outcomes[run].outputs);
    if (!mismatch)
      continue;
    if (!isApproximate) {
      other.run = run;
      return disagree("against the emulator's, the GPU's " +
                      mismatch->description);
    }
    result.agreement = Result::Alike;
  }
}

Replayer::Replayer(const Bundle &bundle, DeviceKind kind, double timeLimit,
                   bool isAgainstEmulator)
    : bundle(bundle), kind(kind), timeLimit(timeLimit),
      isAgainstEmulator(isAgainstEmulator),
      isInCase(static_cast<bool *>(mmap(nullptr, sizeof(bool),
                                        PROT_READ | PROT_WRITE,
                                        MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
  requireForChild(isInCase != MAP_FAILED, "mmap");
}

Replayer::~Replayer() { munmap(isInCase, sizeof(bool)); }

Result Replayer::runHere(uint64_t index) {
  std::string path = savedCasePath(bundle.folder, index);
  SavedCase saved;
  try {
    saved = SavedCase::decode(readFile(path));
  } catch (const std::exception &error) {
    std::string why = error.what();
    return {.comparison = {Verdict::Unsupported, "its file cannot be read"},
            .damage = why.starts_with(path) ? why : path + ": " + why};
  }
  Library library(saved.sharedObject);
  PackedFunction entry = library.find(saved.entry);
  if (!entry)
    return {{Verdict::Unsupported,
             std::string("its code cannot be loaded: ") + dlerror()}};
  if (!device)
    device = openDevice(kind);

  auto watch = [&](bool, const std::function<void()> &call) {
    *isInCase = false;
    call();
    *isInCase = true;
  };
  auto runOn = [&](Device &runner) {
    limitCpuTime(timeLimit);
    *isInCase = true;
    auto outcomes =
        runOnDevice(runner, watch, entry, saved.signature, saved.inputSets);
    *isInCase = false;
    limitCpuTime(0);
    return outcomes;
  };
  std::vector<Outcome> outcomes = runOn(*device);
  Result result{compareOutcomes(saved.expected, outcomes)};
  if (isFinding(result.comparison.verdict))
    result.test = saved.tests[result.comparison.run];
  if (isAgainstEmulator)
    compareWithEmulator(result, saved, outcomes,
                        runOn(*openDevice(DeviceKind::Emulated)));
  return result;
}

/// The reply is a Result, or else the text of a Fault.
std::string Replayer::serve(const std::string &request) {
  json reply;
  try {
    reply = runHere(std::stoull(request));
  } catch (const Fault &fault) {
    reply = fault.what();
  }
  return reply.dump(-1, ' ', false, json::error_handler_t::replace);
}

Result Replayer::runOnce(uint64_t index) {
  *isInCase = false;
  if (!child)
    child.emplace(
        [] {}, [this](const std::string &request) { return serve(request); });
  child->send(std::to_string(index));
  json reply = json::parse(child->receive().value_or(""), nullptr,
                           /*allow_exceptions=*/false);
  if (reply.is_string())
    throw Fault(Fault::DeviceFailure, reply);

  Result result;
  if (reply.is_object()) {
    result = reply;
  } else {
    auto [timedOut, description] = child->reap(timeLimit);
    if (!timedOut && !*isInCase)
      throw Fault(Fault::DeviceFailure, "on case " + std::to_string(index) +
                                            ", misfold-replay or the driver " +
                                            description);
    result = {{timedOut ? Verdict::Timeout : Verdict::Crash, description}};
    result.test =
        SavedCase::decode(readFile(savedCasePath(bundle.folder, index)))
            .tests.front();
  }
  if (isFinding(result.comparison.verdict))
    child.reset();
  return result;
}

Result Replayer::run(const Record &record) {
  Result result = runOnce(record.index);
  if (!isFinding(result.comparison.verdict))
    return result;
  result.isRecorded = bundle.explains(record, result.comparison, kind);
  if (result.isRecorded)
    return result;
  result.isFlaky = !isFinding(runOnce(record.index).comparison.verdict);
  // It died, or hung, before the two could be compared.
  if (isAgainstEmulator && result.agreement == Result::NotCompared) {
    result.agreement = Result::Disagrees;
    result.disagreement = std::string("it was recorded as ") +
                          nameOf(record.verdict) +
                          ", and now: " + result.comparison.reason;
  }
  return result;
}

} // namespace misfold::replay
