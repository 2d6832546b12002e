//===- Intake.cpp - From a user's file to cases ---------------------------===//

#include "campaign/Intake.h"

#include "generators/recipes/Recipes.h"

#include "backends/Targets.h"
#include "campaign/SelfTests.h"
#include "campaign/Untrusted.h"
#include "core/Dialects.h"
#include "core/Functions.h"
#include "core/GivenInput.h"
#include "generators/inputs/MakeInputs.h"
#include "oracles/blame/Blame.h"

using namespace mlir;

namespace misfold {

Purpose purposeFor(ArrayRef<const Target *> targets) {
  auto areAllOf = [&](Project project) {
    return llvm::all_of(
        targets, [&](auto *target) { return target->project() == project; });
  };
  return areAllOf(Project::Iree)     ? Purpose::JudgingIree
         : areAllOf(Project::Syntax) ? Purpose::Reading
                                     : Purpose::Judging;
}

std::vector<CaseFile> chunksFor(const CaseFile &file,
                                const Selection &selection) {
  std::vector<CaseFile> chunks = file.chunks();
  // Any other character may be written as an escape.
  StringRef start = StringRef(selection.function).take_while([](char c) {
    return llvm::isAlnum(c) || c == '_';
  });
  std::erase_if(chunks, [&](const CaseFile &chunk) {
    return !StringRef(chunk.text).contains(start);
  });
  return chunks;
}

std::vector<RunLine> passesFor(const CaseFile &file,
                               const std::optional<std::string> &passes) {
  std::vector<RunLine> runs;
  if (!file.isBytecode())
    runs = readRunLines(file.path, file.text);
  // Upstream's `test` dialect takes any op in the generic form.
  bool allowsUnregistered = llvm::any_of(runs, [&](const RunLine &run) {
    return run.allowsUnregistered || StringRef(file.text).contains("\"test.");
  });
  // The RUN line of misfold's own tests has the lowering in it too.
  const CaseHeader &header = file.header;
  if (passes || !header.passes.empty() || !header.target.empty() ||
      runs.empty())
    return {{.passes = passes.value_or(header.passes),
             .allowsUnregistered = allowsUnregistered,
             .isGiven = passes.has_value()}};

  std::vector<RunLine> distinct;
  for (const RunLine &run : runs)
    if (std::ranges::count(distinct, run.passes, &RunLine::passes) == 0)
      distinct.push_back(
          {run.line, run.passes, allowsUnregistered, run.isUnderstood});
  if (distinct.size() > 1)
    std::erase_if(distinct, [](auto &run) { return run.passes.empty(); });
  return distinct;
}

static Expected<Recipe> passesOf(Compiler &compiler, const RunLine &run) {
  auto refuse = [&](const Twine &cause) {
    return makeError(run.line == 0 ? cause.str()
                                   : formatv("the RUN line at line {0}: {1}",
                                             run.line, cause.str())
                                         .str());
  };
  if (!run.isUnderstood)
    return refuse(
        "no *-opt tool reads %s there and is meant to succeed; see --passes");
  if (!run.isGiven)
    if (Error error = checkPassesOfFile(compiler.context(), run.passes))
      return refuse(llvm::toString(std::move(error)));
  Expected<Recipe> recipe = compiler.readRecipe(run.passes);
  if (!recipe)
    return refuse(llvm::toString(recipe.takeError()));
  return recipe;
}

Expected<Recipe> recipeOf(Compiler &compiler, const RunLine &run,
                          const CaseFile &file) {
  Expected<Recipe> recipe = passesOf(compiler, run);
  if (!recipe)
    return recipe;
  // Only in misfold's own tests are the scripts known to stand alone.
  if (!file.header.target.empty())
    readScripts(*recipe, file.text);
  return withRounding(*recipe);
}

static Error checkDialects(Compiler &compiler, const CaseFile &chunk,
                           ModuleOp module) {
  Operation *stranger = nullptr;
  module.walk([&](Operation *op) {
    if (!stranger && !compiler.hasDialect(op->getName().getDialectNamespace()))
      stranger = op;
  });
  if (!stranger)
    return Error::success();
  return makeError(formatv("{0}:{1}: {2} has no dialect '{3}'", chunk.path,
                           chunk.lineOf(stranger), compiler.title(),
                           stranger->getName().getDialectNamespace()));
}

static bool hasHugeConstant(ModuleOp module) {
  bool found = false;
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](ElementsAttr constant) {
      found |= numElements(constant.getShapedType().getShape()) > maxElements;
    });
  });
  return found;
}

static Expected<std::vector<std::optional<Tensor>>>
readGiven(func::FuncOp function, ArrayRef<std::string> inputs) {
  std::vector<std::optional<Tensor>> given;
  if (!inputs.empty() && inputs.size() != function.getNumArguments())
    return makeError(formatv("it takes {0} arguments, but there are {1} of "
                             "--input; see --function",
                             function.getNumArguments(), inputs.size()));
  for (auto [text, type] : llvm::zip(inputs, function.getArgumentTypes()))
    if (Error error =
            readInput(text, builtinTypeOf(type)).moveInto(given.emplace_back()))
      return error;
  return given;
}

/// Adds to `given` what is known of the arguments that the entry gains.
static void openSelfTest(Case &testCase, const Selection &selection,
                         std::vector<std::optional<Tensor>> &given) {
  if (selection.purpose != Purpose::Reading)
    returnChecked(testCase);
  if (selection.purpose == Purpose::Judging)
    removeBarriers(testCase);
  else if (!selection.randomizes)
    return;
  size_t count = testCase.function().getNumArguments();
  for (Tensor &value : liftConstants(testCase, selection.randomizes)) {
    // An index on its own is a size, or an offset.
    if (selection.randomizes && !(value.shape.empty() && value.type.isIndex()))
      value.elements.clear();
    given.resize(count++);
    given.emplace_back(std::move(value));
  }
}

static void findInputs(Subject &subject, const Selection &selection,
                       std::vector<std::optional<Tensor>> given) {
  Case &testCase = subject.testCase;
  subject.isTooLarge = hasHugeConstant(*testCase.module);
  if (!subject.isTooLarge)
    openSelfTest(testCase, selection, given);
  if (subject.isTooLarge) {
    subject.obstacle = {
        Verdict::Unsupported,
        formatv("a constant has over {0:N} elements", maxElements)};
  } else if (testCase.function().getNumArguments() == 0) {
    testCase.inputSets = {Tensors()};
  } else {
    MadeInputs made =
        makeInputs(*testCase.module, testCase.entry, selection.seed, given);
    testCase.inputSets = std::move(made.sets);
    subject.obstacle = std::move(made.failure);
  }
}

Expected<std::vector<Subject>>
readSubjects(Compiler &compiler, const CaseFile &chunk, const RunLine &run,
             const Selection &selection, bool *isBadInput) {
  auto badInput = [&](const Twine &where, Error error) {
    if (isBadInput)
      *isBadInput = true;
    return makeError(where + ": " + llvm::toString(std::move(error)));
  };
  if (run.allowsUnregistered)
    compiler.context().allowUnregisteredDialects();
  Expected<OwningOpRef<ModuleOp>> module = chunk.parse(compiler);
  if (!module)
    return module.takeError();
  if (!run.allowsUnregistered)
    if (Error error = checkDialects(compiler, chunk, **module))
      return error;

  if (Error error = checkSchedules(**module))
    return makeError(chunk.path + ": " + llvm::toString(std::move(error)));
  if (Error error = checkPassesOfFile(compiler.context(), chunk.header.tuning))
    return badInput(chunk.path + ": '// tuning:'", std::move(error));

  // An external tool need not have the passes of a lowering.
  Expected<Recipe> tuning = compiler.toolchain().isExternal()
                                ? parseRecipe(chunk.header.tuning)
                                : compiler.readTuning(chunk.header.tuning);
  if (!tuning)
    return badInput(chunk.path + ": '// tuning:'", tuning.takeError());

  // recipeOf() has taken them into the steps.
  if (auto scripts = (*module)->lookupSymbol<ModuleOp>("scripts");
      scripts && !chunk.header.target.empty())
    scripts->erase();

  std::vector<Subject> subjects;
  const CaseHeader &header = chunk.header;
  for (func::FuncOp function :
       entriesOf(**module, selection.function.empty() ? header.function
                                                      : selection.function)) {
    Subject subject{caseOf(function), chunk.lineOf(function)};
    bool hasOwnInputs = selection.inputs.empty() && !selection.randomizes &&
                        function.getName() == header.function;
    auto given =
        readGiven(function, hasOwnInputs ? header.inputs : selection.inputs);
    if (!given)
      return badInput(formatv("{0}:{1}: @{2}", chunk.path, subject.line,
                              function.getName()),
                      given.takeError());
    subject.testCase.tuning = *tuning;
    callOutForEffects(*subject.testCase.module, [&](StringRef dialect) {
      return compiler.hasDialect(dialect);
    });
    findInputs(subject, selection, *given);
    subjects.push_back(std::move(subject));
  }
  return subjects;
}

Expected<Judgement> judgeSubject(const Setup &setup, Subject &subject) {
  if (setup.onlyReads())
    return diagnosePatiently(setup, subject.testCase);
  if (subject.isTooLarge)
    return Judgement::of(*subject.obstacle);
  Expected<Judgement> judgement =
      subject.obstacle ? Judgement::of(*subject.obstacle)
                       : diagnosePatiently(setup, subject.testCase);
  if (!judgement ||
      (!subject.obstacle && judgement->verdict != Verdict::Undefined))
    return judgement;

  // No valid IR may break a pass. But the lowering was not written for it.
  subject.testCase.inputSets.clear();
  subject.obstacle = {judgement->verdict, judgement->reason};
  Expected<Judgement> compiled = diagnosePatiently(
      {setup.compiler, rewriteTarget(), setup.allowances}, subject.testCase);
  if (!compiled || isFinding(compiled->verdict))
    return compiled;
  judgement->hasRunRecipe = compiled->hasRunRecipe;
  return judgement;
}

} // namespace misfold
