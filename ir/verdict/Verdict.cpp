//===- Verdict.cpp - What a run gave, and whether that is right -----------===//

#include "ir/verdict/Verdict.h"
#include "ir/values/Compare.h"

#include <algorithm>

namespace misfold {

std::optional<Verdict> parseVerdict(std::string_view name) {
  const auto *found = std::ranges::find(verdictNames, name);
  if (found == verdictNames.end())
    return std::nullopt;
  return Verdict(found - verdictNames.begin());
}

Failure invalidIR(std::string message) {
  Failure failure{Verdict::InvalidIR, std::move(message)};
  if (size_t end = failure.reason.find("' op ");
      failure.reason.starts_with('\'') && end != std::string::npos)
    failure.invalidOp = failure.reason.substr(1, end - 1);
  return failure;
}

Failure invalidOp(const std::string &op, const std::string &flaw) {
  return {.verdict = Verdict::InvalidIR,
          .reason = "'" + op + "' op " + flaw,
          .invalidOp = op};
}

Failure passDeclined(const std::string &pass, const std::string &error) {
  return {.verdict = Verdict::Unsupported,
          .reason = pass + " declined" + (error.empty() ? "" : ": " + error),
          .cause = Cause::PassDeclined};
}

static Comparison compareOne(const Tensors &expected, const Outcome &outcome) {
  const std::optional<Failure> &failure = outcome.failure;
  if (failure && failure->verdict == Verdict::Undefined)
    return {Verdict::WrongResult, introducesUndefined + failure->reason,
            failure->op,
            /*onlyUndefined=*/true};
  if (failure)
    return {.verdict = failure->verdict,
            .reason = failure->reason,
            .op = failure->op,
            .cause = failure->cause};
  if (std::optional<Mismatch> mismatch =
          findMismatch(expected, outcome.outputs))
    return {Verdict::WrongResult, mismatch->description, "",
            mismatch->onlyUndefined, mismatch->elements};

  CheckStrength strength = measureCheckStrength(expected);
  if (strength.elements == 0)
    return {Verdict::Inconclusive, "all outputs are empty"};
  if (outcome.launches == 0)
    return {Verdict::Inconclusive, "no kernel was launched"};
  if (!strength.isEnough())
    return {Verdict::Inconclusive, tooLittleInformation};
  int64_t skipped = 0;
  for (const Tensor &output : expected)
    skipped += output.skipped;
  if (skipped == 0)
    return {};
  return {Verdict::Pass,
          "too large to evaluate in full, so " +
              std::to_string(strength.elements) + " of " +
              std::to_string(strength.elements + skipped) +
              " elements were compared: the rows at the edges and around tile "
              "boundaries"};
}

/// Ranks the runs of a case: the verdict of the highest one is the case's.
static int weight(const Comparison &comparison) {
  if (isFinding(comparison.verdict))
    return comparison.onlyUndefined ? 3 : 4;
  // A run that could not be compared might have shown a wrong result.
  if (comparison.verdict == Verdict::Unsupported)
    return 2;
  return comparison.verdict == Verdict::Pass ? 1 : 0;
}

Comparison compareOutcomes(std::span<const Tensors> expected,
                           std::span<const Outcome> outcomes) {
  std::vector<Comparison> all;
  int64_t launches = 0;
  for (size_t run = 0; run < expected.size(); ++run) {
    all.push_back(compareOne(expected[run], outcomes[run]));
    all.back().run = run;
    launches += outcomes[run].launches.value_or(0);
  }
  Comparison decisive = std::ranges::max(all, {}, weight);
  decisive.launches = launches;
  decisive.hasRunOnDevice = outcomes.front().launches.has_value();
  return decisive;
}

} // namespace misfold
