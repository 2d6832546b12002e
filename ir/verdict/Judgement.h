//===- Judgement.h - Verdicts, and who is to blame for them ---------------===//

#ifndef MISFOLD_IR_VERDICT_JUDGEMENT_H
#define MISFOLD_IR_VERDICT_JUDGEMENT_H

#include "ir/MLIR.h"
#include "ir/verdict/BugSignature.h"

#include <set>

namespace misfold {

/// The part of the compiler that a finding is blamed on.
struct Culprit {
  /// The index of the guilty step. The recipe's steps are numbered first, and
  /// those of the target's lowering after them.
  int step = 0;
  std::string pass;
  /// A pattern, "fold" or a transform script. Empty if only the pass is known.
  std::string pattern;
  /// The op that the pattern or fold was rooted at, if known.
  std::string op;
  /// The guilty step is in the target's lowering, and not in the recipe.
  bool isInLowering = false;
  /// "compiled-code" or "gpu compiled-code", if only that code is seen to be
  /// wrong. With an `op`, the signature has this in place of `pass`: a range
  /// starts at the first pass that makes llvm ops, and unrelated ops of the
  /// program decide which pass that is.
  std::string code;

  /// "canonicalize / FoldFillWithPad on tensor.pad"
  std::string str() const;
};

/// Words for what a failing program has in it, such as "tensor.pad" and
/// "unsigned-cast". They tell apart different bugs with the same signature.
using Features = std::set<std::string>;

/// All that is known of one case on one target.
struct Judgement {
  Verdict verdict = Verdict::Pass;
  std::string reason;
  Culprit culprit;
  /// The index of the input set that shows a wrong result.
  int inputSet = 0;
  /// No defined value is wrong. The compiler has only introduced undefined
  /// behaviour, poison or uninitialised elements.
  bool onlyUndefined = false;
  /// The recipe left the program as it was.
  bool isUnchanged = false;
  /// The number of GPU kernels launched, over all input sets.
  int64_t launches = 0;
  /// Outcome::hasUsedMatrices, for any input set.
  bool hasUsedMatrices = false;
  /// What running the compiled code showed, before any blame: "crash device
  /// assert". A replay on a GPU can reproduce this, but not the signature.
  /// Empty if the case did not get that far.
  std::string symptom;
  /// Mismatch::elements: which elements are wrong.
  std::string elements;
  Features features;
  /// The IR just before and after the culprit. Blame fills these in only if
  /// Setup::keepsIR is set and the IR is safe to print.
  std::string before, after;
  /// Each pass of the recipe has run, or one has declined with an error.
  bool hasRunRecipe = false;
  /// The compiler under test is not stock MLIR, but stock MLIR goes wrong in
  /// the same way on the IR that went into the failing step.
  bool isUpstream = false;
  /// It is not upstream's, but the build of `--baseline` goes wrong in the same
  /// way.
  bool isInBaseline = false;
  /// Failure::cause and Failure::invalidOp, if the case ended in a failure.
  Cause cause = Cause::Other;
  std::string invalidOp;

  static Judgement of(Failure failure) {
    return {.verdict = failure.verdict,
            .reason = std::move(failure.reason),
            .cause = failure.cause,
            .invalidOp = std::move(failure.invalidOp)};
  }

  /// Empty unless this is a finding.
  BugSignature signature() const;
  /// The key under which a workdir counts this failure: the signature, marked
  /// if the failure is upstream's. So a bug of stock MLIR never hides a bug of
  /// the user's compiler that has the same signature.
  std::string bucket() const { return signature().str() + bucketSuffix(); }
  const char *bucketSuffix() const {
    return isUpstream ? " (upstream)" : isInBaseline ? " (baseline)" : "";
  }
};

json::Value toJSON(const Judgement &judgement);
bool fromJSON(const json::Value &value, Judgement &judgement, json::Path path);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_JUDGEMENT_H
