//===- Recipe.h - What the compiler is asked to do ------------------------===//

#ifndef MISFOLD_IR_CASE_RECIPE_H
#define MISFOLD_IR_CASE_RECIPE_H

#include "compiler/Project.h"
#include "ir/values/Profile.h"
#include "ir/values/Tensor.h"

namespace misfold {

/// The IR that a step is about to be run on, and how that IR is called.
struct Payload {
  ModuleOp module;
  StringRef entry;
  ArrayRef<Tensors> inputSets;
};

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

  /// What it may change about rounding.
  Profile rounding;
  /// Tells apart the scripts of one name in a recipe; see numberScripts().
  unsigned serial = 0;

  /// An open step is chosen only when its IR is at hand, so that it fits that
  /// IR and its run-time sizes, and fits them again after any shrinking. Its
  /// name and options only tell it from others.
  std::function<Step(const Payload &)> choose;

  /// The project whose `opt` tool runs it, in place of the compiler under test.
  std::optional<Project> project;
  /// The lowering does not end here: the rest is chosen for what this leaves.
  bool isInterim = false;

  bool isOpen() const { return bool(choose); }
  /// The step itself, or what an open one comes to.
  Step settledOn(const Payload &payload) const {
    return choose ? choose(payload) : *this;
  }

  bool operator==(const Step &other) const {
    return pipelineElement() == other.pipelineElement() &&
           script == other.script;
  }

  /// The name of a script's sequence.
  std::string entryPoint() const {
    return serial ? name + "_" + std::to_string(serial + 1) : name;
  }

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

/// Gives the steps of `recipe` that run a sequence of a scriptModule() in
/// `text` their scripts back.
void readScripts(Recipe &recipe, StringRef text);

/// Gives each script that shares its name with an earlier one another serial.
void numberScripts(Recipe &recipe);

} // namespace misfold

#endif // MISFOLD_IR_CASE_RECIPE_H
