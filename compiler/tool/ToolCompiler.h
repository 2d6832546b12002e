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
  /// the tool how to nest a pass takes a process, so `stockNesting`, if given,
  /// is asked about the passes that stock MLIR has too. The tool is always
  /// given `flags`, which load its plugins.
  static Expected<std::unique_ptr<ToolCompiler>>
  probe(const std::string &path, const Command &flags, Compiler *stockNesting);

  const CompilerDescription &describe() const override { return description; }
  std::optional<Failure> run(const Step &step, ModuleOp module) override;
  /// Bisects with `--mlir-debug-counter`, which stops the tool from applying
  /// patterns after a given number of attempts.
  TraceResult trace(const Step &step, ModuleOp module,
                    SnapshotJudge judge) override;
  bool runTogether(ArrayRef<Step> steps, ModuleOp module) override;
  /// Starting the tool costs more than a case, so one process takes the batch.
  void prefetch(ArrayRef<std::pair<ModuleOp, Recipe>> batch) override;

  /// Records only which steps change the IR, and only of steps that run alone.
  void recordRewrites() override { rewrites.emplace(); }
  Rewrites takeRewrites() override {
    return std::exchange(rewrites, std::nullopt).value_or(Rewrites());
  }
  Expected<Step> nest(const Step &step) override;
  /// From then on nest() takes the other passes with any options, unasked.
  std::vector<std::string> missingPasses(ArrayRef<Step> passes) override;
  std::vector<std::string> usersPasses() const override;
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

  /// The tool's path, and the flags that it is always given.
  const Command &commandLine() const { return command; }
  /// In megabytes; 0 if the tool cannot start under a limit.
  unsigned memoryLimit() const { return megabytes; }
  const llvm::StringSet<> &allDialects() const { return dialects; }

protected:
  struct Request {
    /// A textual pipeline, and the text of the module to run it on.
    std::string pipeline, input;
    /// The output is to be in the generic form, the only one in which misfold
    /// can read the ops of a dialect that it lacks.
    bool isGeneric = false;
    /// If set, the tool stops trying patterns after this many attempts.
    std::optional<size_t> attempts;

    auto operator<=>(const Request &) const = default;
    Command flags() const;
  };
  struct Unchanged {};
  /// The text that the tool has printed, or how it has failed.
  using Answer = std::variant<std::string, Failure, Unchanged>;

  /// The request to run `steps`, which have their anchors.
  Request request(ArrayRef<Step> steps, ModuleOp module) const;
  /// Has the tool carry out `request`, which is for `steps`.
  virtual Answer ask(const Request &request, ArrayRef<Step> steps);
  /// Replaces the contents of `module` with the IR of `answer`.
  std::optional<Failure> apply(const Request &request, ArrayRef<Step> steps,
                               const Answer &answer, ModuleOp module);
  Expected<OwningOpRef<ModuleOp>> parseOutput(StringRef text,
                                              mlir::MLIRContext &context) const;
  Failure rejectedByVerifier(const std::string &message) const;
  Failure unreadable(const std::string &message) const;

  CompilerDescription description;
  /// Set between recordRewrites() and takeRewrites().
  std::optional<Rewrites> rewrites;

private:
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

  void remember(const Request &request, Answer answer);
  std::optional<Failure> runNested(ArrayRef<Step> steps, ModuleOp module);
  Failure explain(const ProgramResult &result, Command flags, StringRef input,
                  ArrayRef<Step> steps) const;
  ActionLog logActions(const Step &step, ModuleOp module) const;

  Command command;
  Compiler *stockNesting = nullptr;
  unsigned megabytes = RunOptions().megabytes;
  llvm::StringSet<> dialects;
  /// The differences between the tool's syntax and that of the linked MLIR.
  std::vector<const Spelling *> spellings;
  bool hasTransposedMatmuls = false;
  /// The results of nest(), by Step::pipelineElement().
  llvm::StringMap<Step> nestedSteps;
  /// The anchors of the passes that missingPasses() has found, by their names.
  llvm::StringMap<std::vector<std::string>> anchors;
  /// The pipelines that have added ops which misfold can read only in the
  /// generic form.
  llvm::StringSet<> needsGenericForm;
  /// Prefetched answers, and recent ones, since blame asks again for each step.
  std::map<Request, Answer> answers;
  std::deque<std::map<Request, Answer>::iterator> answersByAge;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_TOOL_TOOLCOMPILER_H
