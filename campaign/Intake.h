//===- Intake.h - From a user's file to cases -----------------------------===//
//
// These run MLIR's parser, and so belong in a Worker.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_INTAKE_H
#define MISFOLD_CAMPAIGN_INTAKE_H

#include "core/CaseFile.h"
#include "core/RunLines.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// What a file's functions are read for. That decides what is left of IREE's
/// ops for tests.
enum class Purpose : uint8_t {
  /// Checks become results, and opaque constants arguments.
  Judging,
  /// Only the checks do.
  JudgingIree,
  /// The text is to stay as it is.
  Reading,
};
Purpose purposeFor(ArrayRef<const Target *> targets);

/// What the user may say about the functions of a file.
struct Selection {
  /// Empty for all.
  std::string function;
  /// One for each argument, as readInput() takes it; or none.
  std::vector<std::string> inputs;
  uint64_t seed = 0;
  /// The constants that stand for inputs get other values.
  bool randomizes = false;
  Purpose purpose = Purpose::Judging;
};

/// A function, with inputs made up for it.
struct Subject {
  Case testCase;
  int line = 0;
  /// Why it has no inputs, if it has none. It can still be compiled.
  std::optional<Failure> obstacle;
  /// It has a constant over the limit, which a pass might spell out.
  bool isTooLarge = false;
};

/// The chunks of `file` that may have a function of `selection`.
std::vector<CaseFile> chunksFor(const CaseFile &file,
                                const Selection &selection);

/// What to judge `file` with: `passes`, or else its `// passes:` line, or else
/// each of its RUN lines that has other passes. There is at least one.
std::vector<RunLine> passesFor(const CaseFile &file,
                               const std::optional<std::string> &passes);

/// The recipe of `run`. An error says what the compiler lacks.
Expected<Recipe> recipeOf(Compiler &compiler, const RunLine &run,
                          const CaseFile &file);

/// The functions of `chunk`, with the header's tuning and no recipe yet.
/// `isBadInput` is set if the error is about the selection, and not the chunk.
Expected<std::vector<Subject>>
readSubjects(Compiler &compiler, const CaseFile &chunk, const RunLine &run,
             const Selection &selection, bool *isBadInput = nullptr);

/// diagnosePatiently(). A subject that has no inputs, or turns out to be
/// undefined and so loses them, is still put through its recipe.
Expected<Judgement> judgeSubject(const Setup &setup, Subject &subject);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_INTAKE_H
