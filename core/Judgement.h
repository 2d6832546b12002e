//===- Judgement.h - Verdicts, and who is to blame for them ---------------===//

#ifndef MISFOLD_CORE_JUDGEMENT_H
#define MISFOLD_CORE_JUDGEMENT_H

#include "core/LLVM.h"
#include "values/Tensor.h"

#include <array>

namespace misfold {

enum class Verdict : uint8_t {
  /// The outputs were compared, and agree.
  Pass,
  WrongResult,
  InvalidIR,
  Crash,
  Timeout,
  /// The program has undefined behaviour on its inputs.
  Undefined,
  /// misfold cannot judge the case, or the compiler declined it.
  Unsupported,
  /// The outputs carry too little information to show an error.
  Inconclusive,
};

/// Indexed by Verdict.
inline constexpr std::array<llvm::StringLiteral, 8> verdictNames = {
    "pass",    "wrong-result", "invalid-ir",  "crash",
    "timeout", "undefined",    "unsupported", "inconclusive"};

inline StringRef nameOf(Verdict verdict) {
  return verdictNames[size_t(verdict)];
}
std::optional<Verdict> parseVerdict(StringRef name);
inline bool isJudged(Verdict verdict) { return verdict <= Verdict::Timeout; }
inline bool isFinding(Verdict verdict) {
  return isJudged(verdict) && verdict != Verdict::Pass;
}

/// Why compiling or running stopped short.
struct Failure {
  Verdict verdict;
  std::string reason;
  /// The op that it stopped at, if any.
  std::string op;
};

/// What one run of a program gave: its outputs, or the way it failed.
struct Outcome {
  Tensors outputs;
  std::optional<Failure> failure;
};

/// The part of the compiler that a finding is blamed on.
struct Culprit {
  /// The position of `pass` among the recipe's steps, which the target's
  /// lowering follows.
  int step = 0;
  std::string pass;
  /// A pattern, "fold" or a transform script. Empty if only the pass is known.
  std::string pattern;
  /// The op that the culprit was rooted at, if known.
  std::string op;

  /// "canonicalize / FoldFillWithPad on tensor.pad"
  std::string str() const;
};

/// All that is known of one case on one target.
struct Judgement {
  Verdict verdict = Verdict::Pass;
  std::string reason;
  Culprit culprit;
  /// The input set that shows a wrong result.
  int inputSet = 0;
  /// The result is wrong only in that undefined behaviour, poison or
  /// uninitialised elements were introduced.
  bool onlyUndefined = false;

  /// The recipe left the program as it was.
  bool isUnchanged = false;

  static Judgement of(Failure failure) {
    return {failure.verdict, std::move(failure.reason)};
  }

  /// Names the bucket of a finding: "wrong-result FoldFillWithPad on
  /// tensor.pad". One pattern fires under many passes, so the pass is named
  /// only when nothing finer is known. Empty unless this is a finding.
  std::string signature() const;
};

json::Value toJSON(const Judgement &judgement);
bool fromJSON(const json::Value &value, Judgement &judgement, json::Path path);

} // namespace misfold

#endif // MISFOLD_CORE_JUDGEMENT_H
