//===- Compiler.cpp - The compiler under test, one step at a time ---------===//

#include "compiler/Compiler.h"
#include "compiler/linked/Patterns.h"
#include "compiler/linked/RewriteLog.h"
#include "compiler/linked/RoundTrip.h"
#include "ir/case/Codegen.h"

#include "compiler/isolation/CrashContext.h"
#include "compiler/isolation/Worker.h"
#include "compiler/tool/OptTool.h"
#include "compiler/tool/Tools.h"
#include "ir/verdict/Validity.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

/// The dialects and passes of stock `mlir-opt`.
static const DialectRegistry &stockRegistry() {
  static const DialectRegistry registry = [] {
    DialectRegistry all;
    registerAllDialects(all);
    registerAllExtensions(all);
    registerAllGPUToLLVMIRTranslations(all);
    registerAllPasses();
    return all;
  }();
  return registry;
}

Compiler::Compiler()
    : mlirContext(stockRegistry(), MLIRContext::Threading::DISABLED),
      log(std::make_unique<RewriteLog>()) {
  // Loaded now, so that what canonicalize does to a case does not depend on
  // the cases before it.
  for (StringRef dialect :
       {"affine", "arith", "bufferization", "cf", "func", "index", "linalg",
        "math", "memref", "scf", "tensor", "tosa", "ub", "vector"})
    mlirContext.getOrLoadDialect(dialect);

  mlirContext.printOpOnDiagnostic(false);
  mlirContext.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (firstError.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      firstError = StringRef(diagnostic.str()).split('\n').first;
  });
  mlirContext.registerActionHandler(
      [this](function_ref<void()> perform, const tracing::Action &action) {
        handleAction(perform, action);
      });
}

Compiler::~Compiler() = default;

static Error loadPlugin(const std::string &path) {
  auto load = [&]() -> json::Value {
    Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return jsonText(llvm::toString(plugin.takeError()));
    plugin->registerPassRegistryCallbacks();
    return nullptr;
  };
  // One that was built for another MLIR may take the process with it.
  Reply trial = runIsolated(/*timeLimit=*/0, load);
  if (const auto *death = std::get_if<Death>(&trial))
    return makeError("--load-pass-plugin: loading " + path + " " +
                     death->description);
  json::Value error = load();
  return error.getAsNull()
             ? Error::success()
             : makeError("--load-pass-plugin: " + *error.getAsString());
}

Expected<std::unique_ptr<Compiler>>
Compiler::create(const Toolchain &toolchain) {
  auto compiler = std::make_unique<Compiler>();
  Toolchain &tools = compiler->tools;
  if (Error error = toolchain.resolve().moveInto(tools))
    return error;
  if (!tools.isExternal()) {
    for (const std::string &plugin : tools.plugins)
      if (Error error = loadPlugin(plugin))
        return error;
    return compiler;
  }

  // The tool may have dialects that the linked MLIR does not.
  compiler->mlirContext.allowUnregisteredDialects();
  if (Error error = OptTool::probe(tools.recipeTool(), tools.plugins)
                        .moveInto(compiler->recipeTool))
    return error;
  if (!tools.root.empty() && !tools.optTool.empty())
    if (Error error =
            OptTool::probe(tools.opt(), {}).moveInto(compiler->loweringTool))
      return error;
  return compiler;
}

Expected<Compiler &> Compiler::stock() {
  if (!stockCompiler)
    if (Error error = create(tools.stock()).moveInto(stockCompiler))
      return error;
  return *stockCompiler;
}

std::string Compiler::title() const {
  return recipeTool ? recipeTool->title() : "MLIR " LLVM_VERSION_STRING;
}

OptTool *Compiler::toolFor(const Step &step) const {
  if (step.project)
    return optToolOf(*step.project);
  return step.isLowering && !tools.optTool.empty() ? loweringTool.get()
                                                   : recipeTool.get();
}

bool Compiler::hasDialect(StringRef dialect) {
  return mlirContext.getOrLoadDialect(dialect) || projectOfDialect(dialect) ||
         (recipeTool && recipeTool->hasDialect(dialect));
}

void Compiler::handleAction(function_ref<void()> perform,
                            const tracing::Action &action) {
  bool isPattern = isa<ApplyPatternAction>(action);
  bool isConversion = action.getTag() == "apply-conversion";
  ranFoldingDriver |=
      isConversion || action.getTag() == "GreedyPatternRewriteIteration";
  if (!isPattern && !isConversion)
    return perform();
  // Halfway through a conversion, or through a pattern, the IR means nothing.
  llvm::SaveAndRestore inside(nesting, nesting + 1);
  if (!isPattern)
    return perform();

  // The action shows its pattern only by printing it.
  llvm::SmallString<128> text;
  llvm::raw_svector_ostream os(text);
  action.print(os);
  StringRef debugName = text.str().split("pattern: ").second;
  StringRef pattern = patternClassName(debugName);
  if (pattern.empty())
    pattern = "unnamed pattern";
  auto *root = cast<Operation *>(action.getContextIRUnits()[0]);
  StringRef op = root->getName().getStringRef();

  CrashContext &stage = crashContext();
  auto attempt = [&] {
    stage.pattern = pattern;
    stage.op = op;
    log->watch(debugName, root, /*isInConversion=*/nesting > 1, perform);
    stage.pattern = stage.op = "";
  };
  if (patternHook && nesting == 1)
    patternHook(pattern, op, attempt);
  else
    attempt();
}

/// This pass remembers the functions that it has added, and would call them
/// from the next module too.
static bool canRunAgain(const Step &step) {
  return step.name != "convert-math-to-funcs";
}

Expected<PassManager &> Compiler::passManagerFor(const Step &step) {
  std::string element = step.pipelineElement();
  std::unique_ptr<PassManager> &cached = passManagers[element];
  if (cached && canRunAgain(step))
    return *cached;

  const PassRegistryEntry *entry = PassInfo::lookup(step.name);
  if (!entry)
    entry = PassPipelineInfo::lookup(step.name);
  if (!entry)
    return makeError("unknown pass '" + step.name + "'");

  auto manager =
      std::make_unique<PassManager>(&mlirContext, ModuleOp::getOperationName(),
                                    PassManager::Nesting::Implicit);
  // A pass that declines and one that breaks the IR must not look alike.
  manager->enableVerifier(false);
  OpPassManager *nested = manager.get();
  for (const std::string &anchor : step.anchors) {
    // MLIR takes any name here, and then runs the pass on nothing.
    mlirContext.getOrLoadDialect(StringRef(anchor).split('.').first);
    if (anchor != "any" && !mlirContext.isOperationRegistered(anchor))
      return makeError("unknown op '" + anchor + "' in the pipeline");
    nested = anchor == "any" ? &nested->nestAny() : &nested->nest(anchor);
  }

  auto ignore = [](const Twine &) { return failure(); };
  LogicalResult parsed = success();
  if (step.name == "canonicalize") {
    // The same pass as the registry's, but for the listener.
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setListener(log.get());
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal);
    std::unique_ptr<Pass> pass = createCanonicalizerPass(config);
    parsed = pass->initializeOptions(step.options, ignore);
    nested->addPass(std::move(pass));
  } else {
    parsed = entry->addToPipeline(*nested, step.options, ignore);
  }
  if (failed(parsed))
    return makeError("pass '" + step.name + "' rejects the options '" +
                     step.options + "'");
  cached = std::move(manager);
  return *cached;
}

Expected<Recipe> Compiler::nest(Recipe steps) {
  for (Step &step : steps) {
    if (!step.script.empty() || isRoundTrip(step) || step.project)
      continue;
    // Asking a tool takes a process, and the lowering has no pass of its own.
    if (recipeTool && !step.isLowering && step.name != Codegen::stepName) {
      if (Error error = recipeTool->nest(step).moveInto(step))
        return error;
      continue;
    }
    Expected<PassManager &> manager = passManagerFor(step);
    if (!manager)
      return manager.takeError();
    std::string text;
    llvm::raw_string_ostream os(text);
    manager->printAsTextualPipeline(os);
    if (auto built = llvm::expectedToOptional(parseRecipe(text));
        built && built->size() == 1)
      step.anchors = built->front().anchors;
  }
  return steps;
}

Expected<Recipe> Compiler::readRecipe(StringRef text) {
  Expected<Recipe> recipe = parseRecipe(text);
  if (!recipe)
    return recipe;
  if (Error error = nest(*recipe).takeError())
    return error;
  if (std::ranges::count(*recipe, Codegen::stepName.str(), &Step::name))
    return makeError("'" + Codegen::stepName +
                     "' is no pass; it belongs in --tuning");
  return recipe;
}

Expected<Recipe> Compiler::readTuning(StringRef text) {
  Expected<Recipe> recipe = parseRecipe(text);
  if (!recipe)
    return recipe;
  // Those of a project, such as `iree-opt-level`, are for its targets to check.
  Recipe passes = *recipe;
  std::erase_if(passes, [](auto &step) { return projectOfTarget(step.name); });
  if (Error error = nest(passes).takeError())
    return error;
  return recipe;
}

size_t Compiler::applyMany(ArrayRef<Step> steps, ModuleOp module) {
  OptTool *tool = toolFor(steps.front());
  if (!tool ||
      (steps.front().precondition && steps.front().precondition(module)))
    return 0;
  steps = steps.take_while([&](const Step &step) {
    return &step == steps.begin() || (!step.precondition && !step.isOpen() &&
                                      step.project == steps.front().project);
  });
  std::optional<Recipe> nested = llvm::expectedToOptional(nest(steps));
  return nested && !tool->apply(*nested, module) ? steps.size() : 0;
}

void Compiler::expect(std::vector<std::pair<ModuleOp, Recipe>> batch,
                      bool isFirst) {
  if (!recipeTool)
    return;
  std::erase_if(batch, [&](auto &entry) {
    Recipe &recipe = entry.second;
    return recipe.empty() || llvm::errorToBool(nest(recipe).moveInto(recipe));
  });
  if (isFirst)
    recipeTool->forget();
  recipeTool->runBatch(batch);
}

void Compiler::warmUp(ArrayRef<Step> steps) {
  // The first round loads the dialects, which makes each pass start afresh.
  for (int round = 0; round < 2; ++round)
    for (const Step &step : steps)
      if (!toolFor(step)) {
        OwningOpRef<ModuleOp> empty =
            ModuleOp::create(UnknownLoc::get(&mlirContext));
        (void)apply(step, *empty);
      }
}

LogicalResult Compiler::runScript(const Step &step, ModuleOp module) {
  auto script = parseSourceString<ModuleOp>(scriptModule({step}), &mlirContext);
  if (!script)
    llvm::reportFatalInternalError(Twine("bad script: ") + firstError);
  return transform::applyTransformNamedSequence(
      module, script->lookupSymbol(step.entryPoint()), *script,
      transform::TransformOptions().enableExpensiveChecks(false));
}

std::optional<Failure> Compiler::apply(const Step &step, ModuleOp module,
                                       PatternHook hook) {
  if (step.precondition)
    if (std::optional<std::string> unmet = step.precondition(module))
      return Failure{Verdict::Unsupported,
                     step.name + " does not apply: " + *unmet};

  CrashContext &stage = crashContext();
  stage.enter(step.pass());
  stage.script = step.script.empty() ? "" : step.name;

  if (OptTool *tool = toolFor(step)) {
    if (isRoundTrip(step))
      return Failure{Verdict::Unsupported,
                     step.name + " is only for the linked MLIR"};
    Expected<Recipe> nested = nest({step});
    if (!nested)
      return Failure{Verdict::Unsupported, llvm::toString(nested.takeError())};
    return tool->apply(*nested, module);
  }

  firstError.clear();
  ranFoldingDriver = false;

  PhaseScope phase(Phase::Compile);
  llvm::SaveAndRestore hooked(patternHook, hook);
  if (isRoundTrip(step))
    return roundTrip(step, module);

  log->beginStep(step, module);
  LogicalResult result = success();
  if (!step.script.empty())
    result = runScript(step, module);
  else if (Expected<PassManager &> manager = passManagerFor(step))
    result = manager->run(module);
  else
    return Failure{Verdict::Unsupported, llvm::toString(manager.takeError())};

  if (failed(result))
    return Failure{Verdict::Unsupported,
                   step.name + " declined" +
                       (firstError.empty() ? "" : ": " + firstError)};
  std::optional<Failure> invalid = verify(module);
  if (!invalid)
    log->endStep(step);
  return invalid;
}

std::optional<Failure> Compiler::verify(ModuleOp module) {
  llvm::SaveAndRestore<std::string> fresh(firstError, "");
  std::optional<std::string> complaint = findErasedOperand(module);
  if (!complaint)
    complaint =
        failed(mlir::verify(module)) ? firstError : findUnsizedConstant(module);
  if (!complaint)
    complaint = findUnsizedVector(module);
  if (!complaint)
    return std::nullopt;
  return Failure{Verdict::InvalidIR, *complaint};
}

} // namespace misfold
