//===- OptTool.h - An mlir-opt of any version, as a subprocess ------------===//
//
// Only the tool's own verifier can call its IR invalid. Text that it cannot
// read, or that it prints and misfold cannot, is `unsupported`.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_TOOL_OPTTOOL_H
#define MISFOLD_COMPILER_TOOL_OPTTOOL_H

#include "compiler/tool/Spellings.h"
#include "ir/case/Recipe.h"
#include "ir/verdict/Judgement.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/StringSet.h"

#include <map>
#include <variant>

namespace misfold {

class OptTool {
public:
  /// Learns the tool's version, dialects and spellings.
  static Expected<std::unique_ptr<OptTool>>
  probe(const std::string &path, ArrayRef<std::string> plugins);

  /// "mlir-opt 21.1.8"
  const std::string &title() const { return name; }
  bool hasDialect(StringRef dialect) const {
    return dialects.contains(dialect);
  }

  /// `step` with the anchors that a textual pipeline needs for it. An error if
  /// the tool lacks the pass or its options.
  Expected<Step> nest(const Step &step);
  /// The names of those of `passes` that the tool lacks. It takes few processes
  /// if their anchors are mostly right. From then on nest() takes any options
  /// for the others.
  std::vector<std::string> lacks(ArrayRef<Step> passes);

  /// The passes of a named pipeline, without the options that are their
  /// defaults. None if the tool lacks it.
  Recipe expand(StringRef pipeline) const;

  /// Text of the linked MLIR as the tool reads it, and the other way round.
  std::string toTheirs(std::string text) const;
  std::string toOurs(std::string text) const;

  /// Which of `programs` the tool reads.
  std::vector<bool> reads(ArrayRef<std::string> programs) const;
  /// A user's `text` in a form that the linked MLIR may read, with its
  /// locations. An error starts with a line and a column.
  Expected<std::string> translate(StringRef text, bool isGeneric) const;

  /// Text of the linked MLIR as the tool prints it, if it reads that.
  std::optional<std::string> reprint(StringRef text) const;

  /// As Compiler::apply, but a crash or a timeout is a failure too. The steps
  /// have their anchors. With `attempts`, only so many patterns are tried.
  std::optional<Failure> apply(ArrayRef<Step> steps, ModuleOp module,
                               std::optional<size_t> attempts = {});

  /// Runs each module through its steps in one process, since starting the tool
  /// costs more than a case. apply() then finds the results that were good,
  /// until forget().
  void runBatch(ArrayRef<std::pair<ModuleOp, Recipe>> batch);
  void forget() { answers.clear(); }

  struct Log {
    /// The pattern and the op of each attempt, in order.
    std::vector<Culprit> attempts;
    bool mayHaveFolded = false, isConversion = false;
  };
  /// What `step` does to `module`, up to its crash if it has one.
  Log log(const Step &step, ModuleOp module) const;

private:
  /// The tool's pipeline and its input.
  using Request = std::pair<std::string, std::string>;
  using Answer = std::variant<std::string, Failure>;

  Request request(ArrayRef<Step> steps, ModuleOp module) const;
  ProgramResult run(const Command &flags, StringRef input,
                    RunOptions options) const;
  RunOptions limitsFor(size_t steps) const;
  std::vector<std::string> runChunks(ArrayRef<std::string> chunks,
                                     const Command &flags) const;
  Failure explain(const ProgramResult &result, Command flags, StringRef input,
                  ArrayRef<Step> steps) const;
  std::optional<Failure> readBack(const std::string &output, Command flags,
                                  StringRef input, ModuleOp module) const;

  Command command;
  std::string name;
  unsigned megabytes = RunOptions().megabytes;
  llvm::StringSet<> dialects;
  std::vector<const Spelling *> spellings;
  bool hasTransposedMatmuls = false;
  llvm::StringMap<Step> nested;
  /// The anchors of the passes that lacks() has found, whatever their options.
  llvm::StringMap<std::vector<std::string>> anchors;

  std::map<Request, Answer> answers;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_OPTTOOL_H
