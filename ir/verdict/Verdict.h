//===- Verdict.h - What a run gave, and whether that is right -------------===//
//
// This has no MLIR in it, because misfold-replay uses it on GPU hosts that have
// no MLIR installed.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_IR_VERDICT_VERDICT_H
#define MISFOLD_IR_VERDICT_VERDICT_H

#include "ir/values/Tensor.h"

#include <array>
#include <optional>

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
inline constexpr std::array<const char *, 8> verdictNames = {
    "pass",    "wrong-result", "invalid-ir",  "crash",
    "timeout", "undefined",    "unsupported", "inconclusive"};

inline const char *nameOf(Verdict verdict) {
  return verdictNames[size_t(verdict)];
}
std::optional<Verdict> parseVerdict(std::string_view name);

inline bool isJudged(Verdict verdict) { return verdict <= Verdict::Timeout; }
inline bool isFinding(Verdict verdict) {
  return isJudged(verdict) && verdict != Verdict::Pass;
}

/// The reason for an Inconclusive case whose outputs agree with the evaluator.
inline constexpr const char *tooLittleInformation =
    "most outputs are undefined or too loosely bounded";

/// The causes of a failure that some code treats specially. The store holds
/// these as numbers, so add new ones at the end.
enum class Cause : uint8_t {
  Other,
  /// A pass ran, and reported an error in an orderly way.
  PassDeclined,
  /// The evaluator has no meaning for an op or a type of the program.
  UnknownToEvaluator,
  /// The evaluation reached the StepLimit, so the program may never end.
  StepLimit,
  /// A result is wrong, but only in elements that depend on a float that has
  /// overflowed or underflowed.
  Overflow,
  /// Threads or iterations of the program race.
  Race,
  /// A tool that was built with assertions has failed one.
  FailedAssertion,
};

/// Why compiling or running a program stopped short.
struct Failure {
  Verdict verdict;
  /// For people to read. Code tests `cause` and the fields below instead.
  std::string reason;
  /// The op that the run stopped at, or the kind of fault that a device had.
  std::string op;
  Cause cause = Cause::Other;
  /// For InvalidIR, the op that the verifier rejected, if it named one.
  std::string invalidOp;
  /// The pass that failed, if the step that was run has many passes in it.
  std::string pass;
};

/// The InvalidIR failure for a `message` of MLIR's verifier, which names the op
/// that it rejects: "'tensor.cast' op ...".
Failure invalidIR(std::string message);
/// The same for a `flaw` that misfold's own checks have found in `op`.
Failure invalidOp(const std::string &op, const std::string &flaw);
/// The Unsupported failure of a `pass` that has reported `error`, if any.
Failure passDeclined(const std::string &pass, const std::string &error);

/// What one run of a program gave: its outputs, or the way it failed.
struct Outcome {
  Tensors outputs;
  std::optional<Failure> failure;
  /// The kernels that it launched, if it ran on a GPU or the emulator.
  std::optional<int64_t> launches;
  /// The steps that it took, if the evaluator ran it.
  int64_t steps = 0;
  /// Whether the emulator has run a matrix instruction, such as `mma.sync`.
  bool hasUsedMatrices = false;
};

/// The verdict on all the runs of one case, each against its expected outputs.
struct Comparison {
  Verdict verdict = Verdict::Pass;
  std::string reason;
  /// Failure::op, if the deciding run failed.
  std::string op;
  /// No defined value is wrong. The compiler has only introduced undefined
  /// behaviour, poison or uninitialised elements.
  bool onlyUndefined = false;
  /// Mismatch::elements: which elements are wrong.
  std::string elements;
  /// Failure::cause, if the deciding run failed.
  Cause cause = Cause::Other;
  /// The index of the run that decides the verdict.
  size_t run = 0;
  /// The number of kernels launched, over all the runs.
  int64_t launches = 0;
  /// Whether the case got as far as running on a GPU or the emulator.
  bool hasRunOnDevice = false;

  /// The verdict and the op, before any blame: "crash device assert".
  std::string symptom() const {
    return nameOf(verdict) + (op.empty() ? "" : " " + op);
  }
};

/// How the reason starts if a wrong result is undefined behaviour.
inline constexpr const char *introducesUndefined =
    "introduces undefined behaviour: ";

/// Compares each of `outcomes` with the same position of `expected`, and
/// returns the most serious verdict. There must be at least one outcome.
Comparison compareOutcomes(std::span<const Tensors> expected,
                           std::span<const Outcome> outcomes);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_VERDICT_H
