//===- ParseChunk.h - Turns a user's file into cases ----------------------===//
//
// MLIR's parser can crash on a user's file, so call parseChunk() and recipeOf()
// only in a Worker.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H
#define MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H

#include "campaign/check/FunctionUnderTest.h"
#include "ir/case/CaseFile.h"
#include "ir/runlines/RunLines.h"
#include "oracles/judge/Judge.h"

namespace misfold {

/// Why a file is read. That decides what happens to IREE's test ops.
enum class Purpose : uint8_t {
  /// `check.expect_*` ops become results, and opaque constants become
  /// arguments.
  Judging,
  /// Only the `check.expect_*` ops are replaced.
  JudgingWithBarriers,
  /// The text is to stay as it is.
  Reading,
};
Purpose purposeFor(ArrayRef<const Target *> targets);

/// `--function`, `--input`, `--seed` and `--randomize`.
struct Selection {
  /// Empty for all.
  std::string function;
  /// One for each argument, as readInput() takes it; or none.
  std::vector<std::string> inputs;
  uint64_t seed = 0;
  /// Turn constant tensors into arguments with generated values.
  bool randomizes = false;
  Purpose purpose = Purpose::Judging;
  /// The functions are evaluated for display, and not judged. A `@main` then
  /// stands for its whole chunk, and no function gets the inputs of
  /// EdgeInputs.h.
  bool isForShow = false;
  /// A function may be so large that only a sample of its rows is judged. The
  /// default targets would take many minutes for that.
  bool allowsSampling = true;
};

/// The chunks of `file` that may have a function of `selection`.
std::vector<CaseFile> chunksFor(const CaseFile &file,
                                const Selection &selection);

/// The lists of passes to check `file` with: `passes` if given, else its `//
/// passes:` comment, else each distinct list on its RUN lines. There is at
/// least one. `ownTool` is the file name of the user's `--opt-tool`.
std::vector<RunLine> passesFor(const CaseFile &file,
                               const std::optional<std::string> &passes,
                               StringRef ownTool = "");

/// Some passes, and the chunks that are to go through them.
struct PassRun {
  RunLine passes;
  std::vector<CaseFile> chunks;
};

/// Pairs each of `lines` with the chunks that `selection` matches. A chunk that
/// is a crash reproducer is also run with its embedded pipeline, unless the
/// passes are from the command line.
std::vector<PassRun> runsOf(const CaseFile &file, ArrayRef<RunLine> lines,
                            const Selection &selection);

/// The recipe of `run`. An error says what the compiler lacks.
Expected<Recipe> recipeOf(CompilerSet &compilers, const RunLine &run,
                          const CaseFile &file);

/// What has been read of a chunk.
struct ParsedChunk {
  OwningOpRef<ModuleOp> module;
  /// Its functions, with the header's tuning and no recipe yet.
  std::vector<FunctionUnderTest> functions;
};

/// On an error, sets `isBadInput` if the cause is a bad `--input` or `//
/// tuning:` line, rather than IR that does not parse.
Expected<ParsedChunk> parseChunk(CompilerSet &compilers, const CaseFile &chunk,
                                 const RunLine &run, const Selection &selection,
                                 bool *isBadInput = nullptr);

/// Whether `module` has a constant with over `maxDenseElements`. A pass might
/// expand such a splat, and run out of memory.
bool hasHugeConstant(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H
