//===- Judgement.h - Verdicts, and who is to blame for them ---------------===//

#ifndef MISFOLD_IR_VERDICT_JUDGEMENT_H
#define MISFOLD_IR_VERDICT_JUDGEMENT_H

#include "ir/MLIR.h"
#include "ir/verdict/Verdict.h"

#include <set>

namespace misfold {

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

  /// The step is the target's, and not the recipe's.
  bool isInLowering = false;

  /// "canonicalize / FoldFillWithPad on tensor.pad"
  std::string str() const;
};

/// Words for what a failing program has in it: "tensor.pad", "unsigned-cast".
using Features = std::set<std::string>;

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
  /// The kernels that were launched, over all input sets.
  int64_t launches = 0;
  /// What the device showed, as in Comparison; or how the compiled code died.
  /// Empty if the case did not come that far.
  std::string symptom;

  /// As in Mismatch.
  std::string elements;
  /// For a finding, what tells it from others with its signature.
  Features features;
  /// The IR on either side of the culprit, if that was asked for and could be
  /// had.
  std::string before, after;
  /// Each pass of the recipe has run, or one has declined in good order.
  bool hasRunRecipe = false;
  /// The compiler under test is not stock MLIR, but stock MLIR goes wrong in
  /// the same way on the IR that went into the failing step.
  bool isUpstream = false;

  static Judgement of(Failure failure) {
    return {failure.verdict, std::move(failure.reason)};
  }

  /// Names a finding: "wrong-result FoldFillWithPad on tensor.pad". One pattern
  /// fires under many passes, so the pass is named only where the rewrite has
  /// no name: "wrong-result unnamed pattern on math.ceil in math-expand-ops".
  /// Empty unless this is a finding.
  std::string signature() const;

  /// What hits are grouped by: the signature, marked if the failure is
  /// upstream's. So a bug of stock MLIR never hides one of the user's.
  std::string bucket() const;
};

/// `signature` without the pass of a rewrite that has no name. A regression
/// test may record this shorter form.
StringRef withoutPass(StringRef signature);

json::Value toJSON(const Judgement &judgement);
bool fromJSON(const json::Value &value, Judgement &judgement, json::Path path);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_JUDGEMENT_H
