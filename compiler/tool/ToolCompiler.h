//===- ToolCompiler.h - An opt tool of any version, as a subprocess -------===//
//
// IR goes to the tool and comes back as text. Only the tool's own verifier can
// call the IR invalid. If the tool cannot read misfold's text, or misfold
// cannot read the tool's, the case is `unsupported`.
//
//===----------------------------------------------------------------------===//

#ifndef MISFOLD_COMPILER_TOOL_TOOLCOMPILER_H
#define MISFOLD_COMPILER_TOOL_TOOLCOMPILER_H

#include "compiler/Compiler.h"
#include "compiler/tool/Spellings.h"
#include "support/process/Subprocess.h"

#include "llvm/ADT/StringSet.h"

#include <deque>
#include <variant>

namespace misfold {

class ToolCompiler : public Compiler {
public:
  /// Runs the tool at `path` to learn its version, dialects and syntax. Asking
  /// the tool how to nest a pass takes a process, so `stockPasses`, if given,
  /// is asked about the passes that stock MLIR has too.
  static Expected<std::unique_ptr<ToolCompiler>>
  probe(const std::string &path, ArrayRef<std::string> plugins,
        Compiler *stockPasses);

  const CompilerDescription &describe() const override { return description; }
  std::optional<Failure> run(const Step &step, ModuleOp module) override;
  /// Bisects with `--mlir-debug-counter`, which stops the tool from applying
  /// patterns after a given number of attempts.
  TraceResult trace(const Step &step, ModuleOp module,
                    SnapshotJudge judge) override;
  bool runTogether(ArrayRef<Step> steps, ModuleOp module) override;
  /// Starting the tool costs more than a case, so one process takes the batch.
  void prefetch(ArrayRef<std::pair<ModuleOp, Recipe>> batch) override;

  Expected<Step> nest(const Step &step) override;
  /// From then on nest() takes the other passes with any options, unasked.
  std::vector<std::string> missingPasses(ArrayRef<Step> passes) override;
  bool hasDialect(StringRef dialect) override {
    return dialects.contains(dialect);
  }
  std::vector<bool> reads(ArrayRef<std::string> programs) const override;
  Expected<std::string> translate(StringRef text,
                                  bool isGeneric) const override;
  std::string respell(std::string text) const override;
  std::optional<std::string> reprint(StringRef text) const override;

  /// The inverse of respell(), for text that the tool has printed.
  std::string respellForLinked(std::string text) const;
  /// The passes of a named pipeline, without options that are their defaults.
  /// Empty if the tool lacks the pipeline.
  Recipe expandPipeline(StringRef pipeline) const;

private:
  /// A textual pipeline, and the text of the module to run it on.
  using Request = std::pair<std::string, std::string>;
  /// The text that the tool has printed, or how it has failed.
  using Answer = std::variant<std::string, Failure>;

  /// What `--log-actions-to` shows of a step.
  struct ActionLog {
    /// The pattern and the op of each attempt at a pattern, in order.
    std::vector<Culprit> attempts;
    bool ranGreedyDriver = false, ranConversion = false;
  };

  ProgramResult launch(const Command &flags, StringRef input,
                       RunOptions options) const;
  static RunOptions limitsFor(size_t steps);
  static std::string pipelineFlag(StringRef pipeline) {
    return "--pass-pipeline=" + pipeline.str();
  }
  std::vector<std::string> runChunks(ArrayRef<std::string> chunks,
                                     const Command &flags) const;
  Expected<Recipe> nestAll(Recipe steps);
  std::vector<std::string> findMissing(ArrayRef<Step> passes);

  Request request(ArrayRef<Step> steps, ModuleOp module) const;
  void remember(const Request &request, Answer answer);
  /// Runs `steps`, which have their anchors. With `attempts`, the tool tries
  /// only that many patterns.
  std::optional<Failure> runNested(ArrayRef<Step> steps, ModuleOp module,
                                   std::optional<size_t> attempts = {});
  Failure explain(const ProgramResult &result, Command flags, StringRef input,
                  ArrayRef<Step> steps) const;
  Failure rejectedByVerifier(const ProgramResult &result) const;
  std::optional<Failure> readBack(const std::string &output, Command flags,
                                  StringRef input, ModuleOp module) const;
  ActionLog logActions(const Step &step, ModuleOp module) const;

  CompilerDescription description;
  /// The tool's path, and the flags that load its plugins.
  Command command;
  Compiler *stockPasses = nullptr;
  /// The tool's memory limit; 0 if it cannot start under one.
  unsigned megabytes = RunOptions().megabytes;
  llvm::StringSet<> dialects;
  /// The differences between the tool's syntax and that of the linked MLIR.
  std::vector<const Spelling *> spellings;
  bool hasTransposedMatmuls = false;
  /// The results of nest(), by Step::pipelineElement().
  llvm::StringMap<Step> nestedSteps;
  /// The anchors of the passes that missingPasses() has found, by their names.
  llvm::StringMap<std::vector<std::string>> anchors;
  /// Prefetched answers, and recent ones, since blame asks again for each step.
  std::map<Request, Answer> answers;
  std::deque<std::map<Request, Answer>::iterator> answersByAge;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_TOOLCOMPILER_H
