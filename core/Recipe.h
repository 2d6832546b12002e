//===- Recipe.h - What the compiler is asked to do ------------------------===//

#ifndef MISFOLD_CORE_RECIPE_H
#define MISFOLD_CORE_RECIPE_H

#include "core/LLVM.h"

namespace misfold {

/// One pass, or one transform-dialect script.
struct Step {
  /// The flag of a pass, or the name of a script.
  std::string name;
  /// A pass's options, as `mlir-opt` takes them: "top-down=false".
  std::string options;
  /// For a script, the body of a named sequence whose argument is `%root`.
  std::string script;
  /// The ops that a textual pipeline nests the pass under, outermost first.
  std::vector<std::string> anchors;

  /// Says why the step must not be run on a module, if it must not. MLIR lets a
  /// step loose on IR that it was not written for, and what happens then is no
  /// finding.
  using Precondition = std::optional<std::string> (*)(ModuleOp);
  Precondition precondition = nullptr;

  /// It belongs to a target's lowering.
  bool isLowering = false;

  bool operator==(const Step &) const = default;

  /// The pass that `mlir-opt` runs for this step.
  std::string pass() const {
    return script.empty() ? name : "transform-interpreter";
  }
  /// The step as an element of a textual pipeline.
  std::string pipelineElement() const;
};

using Recipe = std::vector<Step>;

/// Reads what an engineer pastes from an `mlir-opt` command: flags
/// ("--canonicalize --cse") or a textual pipeline. Whether such passes exist
/// is for Compiler::readRecipe to say.
Expected<Recipe> parseRecipe(StringRef text);

/// The arguments that make `mlir-opt` run `recipe` on a file that ends with
/// scriptModule(recipe).
std::vector<std::string> toArguments(const Recipe &recipe);

/// "builtin.module(canonicalize,func.func(cse))"
std::string toPipeline(const Recipe &recipe);

/// `recipe`, with a step after its last script that removes them all.
Recipe withScriptsRemoved(Recipe recipe);

/// toArguments(recipe), quoted for a shell. parseRecipe reads it back.
std::string toString(const Recipe &recipe);

/// A module that holds the recipe's scripts; empty if it has none.
std::string scriptModule(const Recipe &recipe);

} // namespace misfold

#endif // MISFOLD_CORE_RECIPE_H
