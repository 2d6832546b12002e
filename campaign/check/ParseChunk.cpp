//===- ParseChunk.cpp - Turns a user's file into cases --------------------===//

#include "campaign/check/ParseChunk.h"

#include "generators/recipes/Recipes.h"

#include "backends/Targets.h"
#include "campaign/check/IreeTests.h"
#include "campaign/check/Untrusted.h"
#include "campaign/check/ValueBoundsTests.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/Functions.h"
#include "ir/case/GivenInput.h"
#include "ir/case/LibraryNames.h"
#include "ir/verdict/Validity.h"
#include "oracles/evaluator/Evaluator.h"
#include "oracles/lit/Checker.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/PassRegistry.h"

using namespace mlir;

namespace misfold {

Purpose purposeFor(ArrayRef<const Target *> targets) {
  if (llvm::all_of(targets, std::mem_fn(&Target::hasOptimizationBarriers)))
    return Purpose::JudgingWithBarriers;
  return llvm::all_of(targets, std::mem_fn(&Target::onlyReads))
             ? Purpose::Reading
             : Purpose::Judging;
}

std::vector<CaseFile> chunksFor(const CaseFile &file,
                                const Selection &selection) {
  std::vector<CaseFile> chunks = file.chunks();
  // Search only for the name's leading word characters, since any other may be
  // escaped in the text.
  StringRef start = StringRef(selection.function).take_while([](char c) {
    return llvm::isAlnum(c) || c == '_';
  });
  std::erase_if(chunks, [&](const CaseFile &chunk) {
    return !StringRef(chunk.text).contains(start);
  });
  return chunks;
}

/// Whether a `// passes:` comment names passes, or is a remark in prose.
static bool namesPasses(StringRef comment, bool hasOwnTool) {
  std::optional<Recipe> recipe = llvm::expectedToOptional(parseRecipe(comment));
  return recipe && !recipe->empty() && llvm::all_of(*recipe, [&](auto &step) {
           return PassInfo::lookup(step.name) ||
                  PassPipelineInfo::lookup(step.name) ||
                  (hasOwnTool && StringRef(step.name).contains('-'));
         });
}

std::vector<RunLine> passesFor(const CaseFile &file,
                               const std::optional<std::string> &passes,
                               StringRef ownTool) {
  std::vector<RunLine> runs;
  if (!file.isBytecode())
    runs = readRunLines(file.path, file.text, ownTool);
  // Upstream's `test` dialect takes any op in the generic form.
  bool allowsUnregistered = llvm::any_of(runs, [&](const RunLine &run) {
    return run.allowsUnregistered || StringRef(file.text).contains("\"test.");
  });
  const CaseHeader &header = file.header;
  RunLine given{.passes = passes.value_or(header.passes),
                .allowsUnregistered = allowsUnregistered,
                .isGiven = passes.has_value()};
  // Ignore the RUN lines if passes were given. Likewise in misfold's own tests,
  // whose RUN line includes the lowering.
  if (passes || header.passes.starts_with("-") ||
      header.passes.starts_with("builtin.module(") || !header.target.empty() ||
      runs.empty())
    return {given};
  // A comment with bare pass names might be only a remark, so follow the RUN
  // lines too.
  if (namesPasses(header.passes, !ownTool.empty()))
    runs.insert(runs.begin(), given);

  std::vector<RunLine> distinct;
  for (RunLine &run : runs) {
    run.allowsUnregistered = allowsUnregistered;
    if (!run.obstacle.empty() || llvm::none_of(distinct, [&](auto &other) {
          return other.obstacle.empty() && other.passes == run.passes;
        }))
      distinct.push_back(run);
  }
  if (llvm::any_of(distinct, [](auto &run) { return !run.passes.empty(); }))
    std::erase_if(distinct, [](auto &run) {
      return run.passes.empty() && run.obstacle.empty();
    });
  return distinct;
}

std::vector<PassRun> runsOf(const CaseFile &file, ArrayRef<RunLine> lines,
                            const Selection &selection) {
  std::vector<CaseFile> chunks = chunksFor(file, selection), plain;
  std::vector<PassRun> runs;
  for (const CaseFile &chunk : chunks) {
    if (std::optional<std::string> pipeline =
            lines.front().isGiven || !file.header.target.empty()
                ? std::nullopt
                : reproducerPipeline(chunk.text))
      runs.push_back({{.line = chunk.firstLine,
                       .passes = *pipeline,
                       .allowsUnregistered = lines.front().allowsUnregistered},
                      {chunk}});
    else
      plain.push_back(chunk);
  }
  for (const RunLine &line : lines)
    runs.push_back(
        {line, line.passes.empty() && line.obstacle.empty() ? plain : chunks});
  std::erase_if(runs, [](const PassRun &run) { return run.chunks.empty(); });
  return runs;
}

static Expected<Recipe> passesOf(CompilerSet &compilers, const RunLine &run) {
  auto refuse = [&](const std::string &cause) {
    if (run.line == 0)
      return makeError(cause);
    return makeError(
        formatv("the {0} at line {1}: {2}",
                run.passes.starts_with("-") ? "RUN line" : "reproducer",
                run.line, cause));
  };
  if (!run.obstacle.empty())
    return makeError(formatv("the RUN line at line {0} cannot be followed: {1}",
                             run.line, run.obstacle));
  if (!run.isGiven)
    if (Error error = checkPassesOfFile(compilers.context(), run.passes))
      return refuse(llvm::toString(std::move(error)));
  Expected<Recipe> recipe = compilers.readRecipe(run.passes);
  if (!recipe)
    return refuse(llvm::toString(recipe.takeError()));
  return recipe;
}

Expected<Recipe> recipeOf(CompilerSet &compilers, const RunLine &run,
                          const CaseFile &file) {
  Expected<Recipe> recipe = passesOf(compilers, run);
  if (!recipe)
    return recipe;
  // Only misfold's own tests are known to keep their transform scripts in a
  // separate module.
  if (!file.header.target.empty())
    readScripts(*recipe, file.text);
  return withRounding(*recipe);
}

static Error checkDialects(CompilerSet &compilers, const CaseFile &chunk,
                           ModuleOp module) {
  Operation *unknownOp = nullptr;
  module.walk([&](Operation *op) {
    if (!unknownOp && !compilers.knowsDialectOf(op->getName().getStringRef()))
      unknownOp = op;
  });
  if (!unknownOp)
    return Error::success();
  return makeError(formatv("{0}:{1}: {2} has no dialect '{3}'", chunk.path,
                           chunk.lineOf(unknownOp),
                           compilers.forRecipes().describe().title,
                           unknownOp->getName().getDialectNamespace()));
}

bool hasHugeConstant(ModuleOp module) {
  bool found = false;
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](ElementsAttr constant) {
      found |=
          numElements(constant.getShapedType().getShape()) > maxDenseElements;
    });
  });
  return found;
}

static Expected<std::vector<std::optional<Tensor>>>
readGiven(FunctionOpInterface function, ArrayRef<std::string> inputs) {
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

/// Turns an IREE end-to-end test into a plain function; see IreeTests.h. The
/// values of constants that become arguments are appended to `given`.
static void unwrapIreeTest(Case &testCase, const Selection &selection,
                           std::vector<std::optional<Tensor>> &given) {
  if (selection.purpose != Purpose::Reading)
    returnChecked(testCase);
  if (selection.purpose == Purpose::Judging)
    removeBarriers(testCase);
  else if (!selection.randomizes)
    return;
  size_t count = testCase.function().getNumArguments();
  for (Tensor &value : liftConstants(testCase, selection.randomizes)) {
    // Keep the value of a scalar index: it is a size or an offset.
    if (selection.randomizes && !(value.shape.empty() && value.type.isIndex()))
      value.elements = {};
    given.resize(count++);
    given.emplace_back(std::move(value));
  }
}

/// Why `module`, which caseOf() has made, must not even be compiled.
static std::optional<Failure> findHazard(ModuleOp module) {
  if (hasHugeConstant(module))
    return Failure{
        Verdict::Unsupported,
        formatv("a constant has over {0:N} elements", maxDenseElements)};
  if (std::optional<Failure> invalid = findInvalidIR(module))
    return Failure{Verdict::Unsupported,
                   "it is not valid on its own: " + invalid->reason};
  return std::nullopt;
}

/// The functions of `module` that are judged by calling them.
static SmallVector<FunctionOpInterface>
chooseFunctions(ModuleOp module, const CaseHeader &header,
                const Selection &selection) {
  StringRef name =
      selection.function.empty() ? header.function : selection.function;
  if (selection.isForShow)
    return llvm::to_vector_of<FunctionOpInterface>(entriesOf(module, name));

  llvm::DenseSet<Operation *> passedOver;
  module.walk([&](gpu::LaunchFuncOp launch) {
    passedOver.insert(
        SymbolTable::lookupNearestSymbolFrom(launch, launch.getKernel()));
  });
  // In misfold's own tests, these only serve `@main`, or check its results.
  auto main = module.lookupSymbol<func::FuncOp>("main");
  if (main && main.getNumArguments() == 0 && !header.target.empty()) {
    Operation *checker = module.lookupSymbol(checkerEntry);
    if (checker && reachedFrom(checker).contains(main))
      passedOver.insert_range(reachedFrom(checker));
    passedOver.insert_range(reachedFrom(main));
    passedOver.erase(main);
  }
  return llvm::filter_to_vector<4>(
      functionsOf(module), [&](FunctionOpInterface function) {
        return name.empty() ? !passedOver.contains(function)
                            : function.getName() == name;
      });
}

Expected<ParsedChunk> parseChunk(CompilerSet &compilers, const CaseFile &chunk,
                                 const RunLine &run, const Selection &selection,
                                 bool *isBadInput) {
  auto badInput = [&](const Twine &where, Error error) {
    if (isBadInput)
      *isBadInput = true;
    return makeError(where + ": " + llvm::toString(std::move(error)));
  };
  if (run.allowsUnregistered)
    compilers.context().allowUnregisteredDialects();
  Expected<OwningOpRef<ModuleOp>> module = compilers.parse(chunk);
  if (!module)
    return module.takeError();
  if (!run.allowsUnregistered)
    if (Error error = checkDialects(compilers, chunk, **module))
      return error;

  if (Error error = checkSchedules(**module))
    return makeError(chunk.path + ": " + llvm::toString(std::move(error)));
  if (Error error = checkPassesOfFile(compilers.context(), chunk.header.tuning))
    return badInput(chunk.path + ": '// tuning:'", std::move(error));

  Expected<Recipe> tuning = compilers.readTuning(chunk.header.tuning);
  if (!tuning)
    return badInput(chunk.path + ": '// tuning:'", tuning.takeError());

  // recipeOf() has already copied the scripts into the recipe's steps.
  if (auto scripts = (*module)->lookupSymbol<ModuleOp>("scripts");
      scripts && !chunk.header.target.empty())
    scripts->erase();

  const CaseHeader &header = chunk.header;
  std::vector<FunctionUnderTest> functions;
  for (FunctionOpInterface function :
       chooseFunctions(**module, header, selection))
    functions.push_back({.name = function.getName().str(),
                         .line = chunk.lineOf(function),
                         .source = function,
                         .nesting = nestingOf(function),
                         .isOwnTest = !header.target.empty()});
  if (!selection.isForShow && selection.purpose != Purpose::Reading) {
    avoidLibraryNames(**module);
    clampReifiedBounds(**module);
  }

  for (FunctionUnderTest &tested : functions) {
    auto function = cast<FunctionOpInterface>(tested.source);
    bool hasOwnInputs = selection.inputs.empty() && !selection.randomizes &&
                        tested.name == header.function;
    auto given =
        readGiven(function, hasOwnInputs ? header.inputs : selection.inputs);
    if (!given)
      return badInput(
          formatv("{0}:{1}: @{2}", chunk.path, tested.line, tested.name),
          given.takeError());
    Case testCase = caseOf(function);
    tested.obstacle = findHazard(*testCase.module);
    if (tested.obstacle && !selection.isForShow)
      continue;
    tested.testCase = std::move(testCase);
    tested.testCase.tuning = *tuning;
    replaceEffectsWithCalls(*tested.testCase.module, [&](StringRef op) {
      return compilers.knowsOp(op);
    });
    if (!tested.obstacle && !selection.allowsSampling && !selection.isForShow &&
        isSampled(*tested.testCase.module, tested.testCase.entry))
      tested.obstacle = {
          Verdict::Unsupported,
          "it is too large to evaluate in full; to judge a sample of its rows, "
          "which may take minutes, give --target cpu"};
    if (tested.obstacle)
      continue;
    unwrapIreeTest(tested.testCase, selection, *given);
    tested.given = std::move(*given);
    tested.seed = selection.seed;
    tested.findInputs(nullptr, /*hasEdges=*/!selection.isForShow);
  }
  return ParsedChunk{std::move(*module), std::move(functions)};
}

} // namespace misfold
