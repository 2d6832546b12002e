//===- Verdict.h - What a run gave, and whether that is right -------------===//
//
// This has no LLVM in it, since misfold-replay judges too.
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

/// Why a case whose outputs agree is only Inconclusive.
inline constexpr const char *tooLittleInformation =
    "most outputs are undefined or too loosely bounded";

/// Why compiling or running stopped short.
struct Failure {
  Verdict verdict;
  std::string reason;
  /// The op that it stopped at, or the sort of fault that a device had.
  std::string op;
};

/// What one run of a program gave: its outputs, or the way it failed.
struct Outcome {
  Tensors outputs;
  std::optional<Failure> failure;
  /// The kernels that it launched, if it ran on a GPU or the emulator.
  std::optional<int64_t> launches;
};

/// What the runs of one case come to.
struct Comparison {
  Verdict verdict = Verdict::Pass;
  std::string reason;
  /// As in Failure.
  std::string op;
  /// The result is wrong only in that undefined behaviour, poison or
  /// uninitialised elements were introduced.
  bool onlyUndefined = false;
  /// As in Mismatch.
  std::string elements;
  /// The position of the run that decides it.
  size_t run = 0;
  /// In all the runs.
  int64_t launches = 0;
  /// Whether it came as far as a GPU or the emulator.
  bool hasRunOnDevice = false;

  /// The verdict and the op, before any blame: "crash device assert".
  std::string symptom() const {
    return nameOf(verdict) + (op.empty() ? "" : " " + op);
  }
};

/// There is one outcome for each of `expected`, and at least one.
Comparison compareOutcomes(std::span<const Tensors> expected,
                           std::span<const Outcome> outcomes);

} // namespace misfold

#endif // MISFOLD_IR_VERDICT_VERDICT_H
