//===- Bundle.cpp - Saves a run's gpu cases for misfold-replay ------------===//

#include "campaign/fuzz/Bundle.h"
#include "backends/gpu/HostCode.h"
#include "backends/gpu/SavedCase.h"
#include "backends/gpu/Toolkit.h"

#include "oracles/lit/LitTest.h"
#include "support/io/Files.h"

#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace misfold {

static Error writeManifest(const Plan &plan, json::Array findings,
                           std::optional<int64_t> cases) {
  json::Value manifest = json::Object{
      {"format", bundleFormat}, {"architecture", hostArchitecture()},
      {"seed", plan.seed},      {"device", plan.gpu()->device()},
      {"cases", cases},         {"findings", std::move(findings)}};
  return writeFile(plan.bundle + "/" + bundleManifest,
                   formatv("{0:2}\n", manifest).str());
}

Error createBundle(const Plan &plan) {
  if (!plan.gpu())
    return makeError("--bundle saves the cases of --target gpu, which this run "
                     "does not use");
  if (toolkit().linker.empty())
    return makeError("--bundle needs ld.lld or ld; see misfold doctor");
  std::error_code code;
  if (fs::directory_iterator(plan.bundle, code) != fs::directory_iterator())
    return makeError("--bundle: " + plan.bundle + " is not empty");
  code = fs::create_directories(plan.bundle + "/" + bundleCases);
  if (code)
    return makeError("cannot create the bundle " + plan.bundle + ": " +
                     code.message());
  if (Error error = writeFile(plan.bundle + "/" + bundleVerdicts, ""))
    return error;
  return writeManifest(plan, {}, std::nullopt);
}

Error updateBundle(const Plan &plan, const FindingTracker &tracker,
                   std::optional<int64_t> cases) {
  json::Array findings;
  for (const RunFinding *met : tracker.entries())
    findings.push_back(describe(*met));
  return writeManifest(plan, std::move(findings), cases);
}

Error saveToBundle(CompilerSet &compilers, const Plan &plan, uint64_t index,
                   const Case &source, ModuleOp lowered,
                   const Expectation &expectation) {
  // Skip a case that cannot be compiled. The gpu target will report the reason.
  auto signature = llvm::expectedToOptional(signatureOf(source, lowered));
  if (!signature || llvm::errorToBool(prepareForLLVM(lowered)))
    return Error::success();
  std::optional<SharedObject> code;
  if (Error error =
          linkHostCode(lowered, source.entry, toolkit().linker).moveInto(code);
      error || !code)
    return error;

  SavedCase saved{code->bytes, code->entry, *signature,
                  expectation.inputSets().vec(), expectation.outputs().vec()};
  Case runs = source.clone();
  runs.inputSets = saved.inputSets;
  for (size_t run = 0; run < runs.inputSets.size(); ++run) {
    LitTest test =
        LitTest::checking(compilers, runs.withMain(run), *plan.gpu());
    test.summary = plan.commandFor(index);
    saved.tests.push_back(test.str());
  }
  return writeFile(savedCasePath(plan.bundle, index), saved.encode());
}

Error recordInBundle(const Plan &plan, uint64_t index,
                     const Judgement &judgement,
                     const FindingTracker &tracker) {
  // Update the manifest at once, so that it has each finding's status even if
  // the run is killed.
  if (isFinding(judgement.verdict))
    if (Error error = updateBundle(plan, tracker))
      return error;

  // A case with no symptom never ran, as when ptxas rejected it, so there is
  // nothing to replay on a device.
  std::string saved = savedCasePath(plan.bundle, index);
  if (judgement.symptom.empty())
    ::remove(saved.c_str());
  json::Value record = json::Object{{"index", index},
                                    {"saved", fs::exists(saved)},
                                    {"verdict", nameOf(judgement.verdict)},
                                    {"reason", jsonText(judgement.reason)},
                                    {"signature", judgement.signature().str()},
                                    {"symptom", judgement.symptom}};

  std::string path = plan.bundle + "/" + bundleVerdicts;
  std::error_code code;
  llvm::raw_fd_ostream os(path, code, fs::OF_Append);
  if (!code) {
    os << formatv("{0}\n", record).str();
    os.close();
    code = os.error();
  }
  os.clear_error();
  return code ? makeError(path + ": " + code.message()) : Error::success();
}

} // namespace misfold
