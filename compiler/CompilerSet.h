//===- CompilerSet.h - The compilers that one run uses --------------------===//

#ifndef MISFOLD_COMPILER_COMPILERSET_H
#define MISFOLD_COMPILER_COMPILERSET_H

#include "compiler/Compiler.h"
#include "compiler/Toolchain.h"
#include "ir/case/CaseFile.h"

namespace misfold {

class LinkedCompiler;
class UsersOps;

/// Sends each step to the compiler that the user's flags have picked for it.
/// Under `--opt-tool`, for example, the tool runs recipes and the linked MLIR
/// runs lowerings.
class CompilerSet {
public:
  /// The linked MLIR alone.
  CompilerSet();
  CompilerSet(const CompilerSet &) = delete;
  ~CompilerSet();

  /// Loads the plugins of `toolchain`, and probes its tools.
  static Expected<std::unique_ptr<CompilerSet>>
  create(const Toolchain &toolchain);

  const Toolchain &toolchain() const { return tools; }
  /// The compiler under test: the one that runs the steps of recipes.
  Compiler &forRecipes() const { return *recipeCompiler; }
  /// The compiler that runs the steps of a target's lowering.
  Compiler &forLowering() const { return *loweringCompiler; }
  Compiler &forStep(const Step &step);
  /// The MLIR inside misfold. If a tool runs the recipes, it has no plugins.
  Compiler &linkedMlir() const;
  /// The least trusted origin of those two compilers.
  Origin origin() const;
  bool isStock() const { return origin() == Origin::Stock; }
  /// The same arrangement of compilers with stock MLIR in each place, to
  /// compare with. It is created on first use.
  Expected<CompilerSet &> stock();
  /// The same with the build that `--baseline` names. Null without that flag.
  CompilerSet *baseline() const { return baselineSet.get(); }

  //===-- Programs --------------------------------------------------------===//

  /// The context of the programs that misfold generates, reads and shrinks. No
  /// pass ever runs in it, so that a buggy pass cannot change what the
  /// evaluator takes for the original.
  mlir::MLIRContext &context() { return programContext; }
  /// A copy of `program` in the compilers' own context, to run steps on.
  OwningOpRef<ModuleOp> load(ModuleOp program);
  /// The other way: a copy in context() of valid IR that steps have made.
  OwningOpRef<ModuleOp> unload(ModuleOp compiled);

  /// Parses `file`. If the linked MLIR cannot, it asks the compiler under test
  /// to translate the text, or the project whose ops the file uses.
  Expected<OwningOpRef<ModuleOp>> parse(const CaseFile &file);
  /// Whether the linked MLIR, the compiler under test or a project has the
  /// dialect of the op called `name`.
  bool knowsDialectOf(StringRef name);
  /// The same, but false for the made-up ops that upstream's `test` dialect
  /// accepts without defining them.
  bool knowsOp(StringRef name);

  /// Whether `op` is of a dialect that only the compiler under test has.
  bool isUsersOp(Operation *op) const;

  /// `--reference-passes`, with their anchors.
  Recipe referencePasses() const;
  /// The meanings of the user's ops; null if they have none.
  UsersOps *meanings() const { return usersOps.get(); }

  //===-- Steps -----------------------------------------------------------===//

  /// parseRecipe(), with a check that each pass exists and takes its options.
  Expected<Recipe> readRecipe(StringRef text);
  /// The same for a tuning, which may have settings that are not passes.
  Expected<Recipe> readTuning(StringRef text);
  /// Compiler::nest() for each of `steps`.
  Expected<Recipe> nest(Recipe steps);

  /// Compiler::run() and trace(), on a module from load(). The failure is
  /// Unsupported if the step's precondition does not hold.
  std::optional<Failure> run(const Step &step, ModuleOp module);
  TraceResult trace(const Step &step, ModuleOp module, SnapshotJudge judge);
  /// As many of `steps`, from the first, as one compiler can run without a look
  /// at the IR between them.
  ArrayRef<Step> firstRunOf(ArrayRef<Step> steps);
  /// Compiler::runTogether() for firstRunOf() the steps. Returns how many it
  /// has run.
  size_t runTogether(ArrayRef<Step> steps, ModuleOp module);
  void warmUp(ArrayRef<Step> steps);

private:
  /// The answers of knowsOp() for the `test` dialect.
  llvm::StringMap<bool> testOps;
  /// The set that stock() compares `subject` with.
  static Expected<std::unique_ptr<CompilerSet>>
  createControl(const CompilerSet &subject);
  Expected<Compiler *> addTool(const std::string &path, const Command &flags,
                               bool loadsAgent);
  Error addCompilers(const Command &flags, bool loadsAgent);
  Error addDefinitions(const std::string &path);
  Error addUsersOps();
  Error addBaseline();
  /// Makes `control` use the meanings that this set gives the user's ops.
  void shareMeaningsWith(CompilerSet &control) const;

  mlir::MLIRContext programContext;
  Toolchain tools;
  std::unique_ptr<LinkedCompiler> linked;
  std::vector<std::unique_ptr<Compiler>> toolCompilers;
  Compiler *recipeCompiler, *loweringCompiler;
  /// Null until a lowering needs a test pass.
  Compiler *testPassCompiler = nullptr;
  /// Null unless there is a tool, or the user has given meanings to ops.
  std::unique_ptr<UsersOps> usersOps;
  std::unique_ptr<CompilerSet> stockSet, baselineSet;
};

} // namespace misfold

#endif // MISFOLD_COMPILER_COMPILERSET_H
