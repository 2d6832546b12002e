//===- FindingProbe.cpp - Whether one build has the bug of a finding ------===//

#include "campaign/bisect/Probe.h"
#include "campaign/triage/Replay.h"
#include "compiler/isolation/Worker.h"

namespace misfold {

namespace {
class FindingProbe : public Probe {
public:
  FindingProbe(const Finding &finding, const Allowances &allowances)
      : finding(finding), allowances(allowances) {}
  Observation observe(const Toolchain &build) override;

private:
  Observation classify(const Judgement &replayed) const;

  const Finding &finding;
  Allowances allowances;
  /// Set by the first build, which is the newest.
  std::optional<bool> isSearchForCause;
};
} // namespace

Observation FindingProbe::classify(const Judgement &replayed) const {
  const Judgement &found = finding.judgement;
  // Patterns are renamed over time, so only the verdict and the pass must be
  // the same. Another failure may hide this one.
  if (isFinding(replayed.verdict))
    return {(replayed.verdict == found.verdict &&
             replayed.culprit.pass == found.culprit.pass) ||
                    replayed.signature().str() == finding.testSignature
                ? Observation::Present
                : Observation::Untestable,
            nameOf(replayed.verdict) + (" in " + replayed.culprit.str())};
  if (stateOf(finding, replayed) == ReplayState::Fixed)
    return {Observation::Absent, "the test passes"};
  // A build from before the test's pass or op cannot have the bug. But in a
  // later build, a pass that was renamed is no fix.
  bool isUnknownToBuild = isSearchForCause == true &&
                          replayed.verdict == Verdict::Unsupported &&
                          !replayed.hasRunRecipe;
  return {isUnknownToBuild ? Observation::Absent : Observation::Untestable,
          "the test cannot run: " + replayed.reason};
}

Observation FindingProbe::observe(const Toolchain &build) {
  Allowances patient{allowances.profile, 10 * allowances.timeLimit};
  Reply reply = runIsolated(patient.timeLimit, [&]() -> json::Value {
    auto compilers = CompilerSet::create(build);
    if (!compilers)
      return jsonText(llvm::toString(compilers.takeError()));
    Judgement judgement;
    if (Error error = replay(**compilers, finding, patient).moveInto(judgement))
      judgement = {Verdict::Unsupported, llvm::toString(std::move(error))};
    return judgement;
  });
  if (const auto *death = std::get_if<Death>(&reply))
    return {Observation::Untestable, "misfold " + death->description};
  const auto &value = std::get<json::Value>(reply);
  if (std::optional<StringRef> error = value.getAsString())
    return {Observation::Untestable, error->str()};
  Observation seen = classify(decode<Judgement>(value));
  if (!isSearchForCause)
    isSearchForCause = seen.state == Observation::Present;
  return seen;
}

std::unique_ptr<Probe> makeFindingProbe(const Finding &finding,
                                        const Allowances &allowances) {
  return std::make_unique<FindingProbe>(finding, allowances);
}

} // namespace misfold
