//===- Report.cpp - The tallies of a replay -------------------------------===//

#include "backends/gpu/replay/Report.h"
#include "support/io/Files.h"

#include <filesystem>

namespace misfold::replay {

/// Writes `test` into the workdir, and returns its path.
static std::string writeTest(const Report &report, uint64_t index,
                             StringRef test) {
  std::string folder = report.options.workdir + "/findings";
  std::filesystem::create_directories(folder);
  std::string path =
      formatv("{0}/replay-{1}-{2}.mlir", folder, report.bundle.seed, index);
  if (Error error = writeFile(path, test))
    throw std::runtime_error("cannot write " +
                             llvm::toString(std::move(error)));
  return path;
}

/// The fields of a new finding whose first hit is `hit`.
static json::Object newFinding(const Report::Case &hit, StringRef pass) {
  return json::Object{{"signature", hit.signature},
                      {"verdict", nameOf(hit.verdict)},
                      {"reason", jsonText(hit.reason)},
                      {"target", "gpu"},
                      {"pass", pass.str()},
                      {"status", "new"}};
}

/// The bundle's finding for `hit`. If bundle.json lacks it, only the signature
/// names the culprit, after the verdict.
static json::Object recordedFinding(const Bundle &bundle,
                                    const Report::Case &hit) {
  auto found = bundle.findings.find(hit.signature);
  return found != bundle.findings.end()
             ? found->second
             : newFinding(hit, StringRef(hit.signature).split(' ').second);
}

/// Adds `done` to the report. If it is the first hit of a finding,
/// `describeFinding` is called for the finding's fields.
static void tally(Report &report, const Report::Case &done,
                  function_ref<json::Object()> describeFinding) {
  ++report.verdicts[size_t(done.verdict)];
  report.cases.push_back(done);
  if (isFinding(done.verdict)) {
    json::Object &finding = report.findings[done.signature];
    if (finding.empty()) {
      finding = describeFinding();
      finding["first_index"] = done.index;
      finding["hits"] = 0;
    }
    finding["hits"] = *finding.getInteger("hits") + 1;
  } else if (done.verdict != Verdict::Pass) {
    // A reason has the form "kind: detail". The detail differs from case to
    // case.
    std::string key =
        nameOf(done.verdict) + StringRef(done.reason).split(": ").first.str();
    ++report.notJudged.try_emplace(key, Report::NotJudged{done})
          .first->second.count;
  }
}

static void tallyAsRecorded(Report &report, const Report::Case &done) {
  tally(report, done, [&] { return recordedFinding(report.bundle, done); });
}

void Report::addUnsaved(const Record &record) {
  ++notRun;
  Case done{record.index, record.verdict, record.reason, record.signature,
            /*wasRun=*/false};
  // A pass on another device says nothing about this one.
  if (record.verdict == Verdict::Pass)
    done = {record.index, Verdict::Unsupported, "the case's code was not saved",
            "", /*wasRun=*/false};
  tallyAsRecorded(*this, done);
}

void Report::add(const Record &record, const Result &result) {
  const Comparison &now = result.comparison;
  launches += now.launches;
  judged += isJudged(now.verdict);
  launched += isJudged(now.verdict) && now.launches > 0;
  isBundleDamaged |= !result.damage.empty();
  ++agreements[size_t(result.agreement)];
  if (result.agreement == Agreement::Disagrees)
    disagreements.push_back({record.index, result.disagreement,
                             writeTest(*this, record.index, result.test)});

  // Count the recorded verdict and not the one seen now: blame may have traced
  // a crash on the device to a wrong result of an earlier pass.
  if (result.isRecorded)
    return tallyAsRecorded(*this,
                           {record.index, record.verdict, record.reason,
                            record.signature, /*wasRun=*/true, now.launches});
  if (now.verdict != record.verdict || isFinding(now.verdict))
    differences.push_back({record.index, record.verdict, now.verdict,
                           now.reason.empty() ? record.reason : now.reason});

  // Blame needs the compiler, so a new finding is put down to the replay
  // itself.
  std::string culprit = std::string("replay on ") + nameOf(device.kind);
  Case done{record.index, now.verdict,     now.reason,
            "",           /*wasRun=*/true, now.launches};
  if (isFinding(now.verdict))
    done.signature = nameOf(now.verdict) + (" " + culprit) +
                     (now.op.empty() ? "" : " on " + now.op);
  tally(*this, done, [&] {
    json::Object finding = newFinding(done, culprit);
    finding["op"] = now.op;
    finding["device"] = nameOf(device.kind);
    finding["launches"] = now.launches;
    finding["file"] = jsonText(writeTest(*this, record.index, result.test));
    finding["status"] = "flaky";
    return finding;
  });
  // A finding is flaky only if none of its hits has recurred.
  if (isFinding(now.verdict) && !result.isFlaky)
    findings[done.signature]["status"] = "new";
}

bool failsRun(const json::Object &finding) {
  std::optional<StringRef> status = finding.getString("status");
  return status == "new" || status == "regressed" || status == "latent";
}

bool Report::hasFailed() const {
  if (options.isAgainstEmulator)
    return !disagreements.empty();
  return llvm::any_of(llvm::make_second_range(findings), failsRun);
}

std::string Report::whyInconclusive() const {
  if (wasInterrupted)
    return "not all cases were run";
  if (judged == 0)
    return "no case was judged";
  if (options.isAgainstEmulator &&
      count(Agreement::Identical) + count(Agreement::Alike) == 0)
    return "no case was compared";
  return "";
}

} // namespace misfold::replay
