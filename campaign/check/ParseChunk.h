//===- ParseChunk.h - From a user's file to cases
//-----------------------------===//
//
// These run MLIR's parser, and so belong in a Worker.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H
#define MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H

#include "ir/case/CaseFile.h"
#include "ir/runlines/RunLines.h"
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
  /// The functions are to be shown, and not judged. A `@main` then stands for
  /// its whole chunk, and no function gets the inputs of EdgeInputs.h.
  bool isForShow = false;
};

/// A function, with inputs made up for it.
struct FunctionUnderTest {
  /// It has no module if it is not even to be compiled.
  Case testCase;
  /// Its name and its line in the file.
  std::string name;
  int line = 0;
  /// Why it has no inputs, if it has none. It can still be compiled.
  std::optional<Failure> obstacle;
  /// What an agreement on its inputs leaves unchecked, if anything.
  std::optional<Failure> blindSpot;
  /// The function in the module that it was read from, for as long as that
  /// lives; and nestingOf() that.
  Operation *source = nullptr;
  std::vector<std::string> nesting;
  /// How many of the input sets come before those of EdgeInputs.h.
  size_t plainSets = 0;
  bool hasPassedRewrite = false;
  /// It is from a test that misfold has written, which may be for a lowering.
  bool isOwnTest = false;

  void setRecipe(const Recipe &recipe);
};

/// The chunks of `file` that may have a function of `selection`.
std::vector<CaseFile> chunksFor(const CaseFile &file,
                                const Selection &selection);

/// What to judge `file` with: `passes`, or else its `// passes:` line, or else
/// each of its RUN lines that has other passes. There is at least one.
/// `ownTool` is the file name of the user's `--opt-tool`.
std::vector<RunLine> passesFor(const CaseFile &file,
                               const std::optional<std::string> &passes,
                               StringRef ownTool = "");

/// Some passes, and the chunks that are to go through them.
struct PassRun {
  RunLine passes;
  std::vector<CaseFile> chunks;
};

/// Each of `lines` with the chunksFor() `selection`. Unless the passes are from
/// the command line, a chunk that is a reproducer also gets its own pipeline.
std::vector<PassRun> runsOf(const CaseFile &file, ArrayRef<RunLine> lines,
                            const Selection &selection);

/// The recipe of `run`. An error says what the compiler lacks.
Expected<Recipe> recipeOf(Compiler &compiler, const RunLine &run,
                          const CaseFile &file);

/// What has been read of a chunk.
struct ParsedChunk {
  OwningOpRef<ModuleOp> module;
  /// Its functions, with the header's tuning and no recipe yet.
  std::vector<FunctionUnderTest> functions;
};

/// `isBadInput` is set if the error is about the selection, and not the chunk.
Expected<ParsedChunk> parseChunk(Compiler &compiler, const CaseFile &chunk,
                                 const RunLine &run, const Selection &selection,
                                 bool *isBadInput = nullptr);

/// `subject` as a later call finds it: behind a new entry that first fills the
/// globals from further arguments. Nothing if it has no globals to fill.
std::optional<FunctionUnderTest>
afterWritesToGlobals(const FunctionUnderTest &tested);

/// Whether `module` has a constant over the limit, which a pass might spell
/// out.
bool hasHugeConstant(ModuleOp module);

} // namespace misfold

#endif // MISFOLD_CAMPAIGN_CHECK_PARSECHUNK_H
