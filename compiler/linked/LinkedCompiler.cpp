//===- LinkedCompiler.cpp - The MLIR that is linked into misfold ----------===//

#include "compiler/linked/LinkedCompiler.h"

#include "compiler/Toolchain.h"
#include "compiler/isolation/Worker.h"
#include "compiler/linked/Patterns.h"
#include "compiler/linked/Registry.h"
#include "compiler/linked/RoundTrip.h"
#include "compiler/tool/PassList.h"
#include "ir/verdict/CrashContext.h"
#include "ir/verdict/Validity.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace misfold {

LinkedCompiler::LinkedCompiler()
    : description{.title = "MLIR " LLVM_VERSION_STRING,
                  .program = Toolchain().opt(),
                  .origin = Origin::Stock,
                  .matchesLinkedMlir = true,
                  .sharesProcess = true,
                  .tracesEveryRewrite = true,
                  .reportsRewrites = true},
      context(stockRegistry(), MLIRContext::Threading::DISABLED),
      copier(context) {
  prepareContext(context);
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (firstError.empty() &&
        diagnostic.getSeverity() == DiagnosticSeverity::Error)
      firstError = StringRef(diagnostic.str()).split('\n').first;
  });
  context.registerActionHandler(
      [this](function_ref<void()> perform, const tracing::Action &action) {
        handleAction(perform, action);
      });
}

Error LinkedCompiler::loadPlugin(const std::string &path) {
  description.origin = Origin::StockWithPlugins;
  auto tryLoad = [&]() -> json::Value {
    Expected<PassPlugin> plugin = PassPlugin::load(path);
    if (!plugin)
      return jsonText(llvm::toString(plugin.takeError()));
    plugin->registerPassRegistryCallbacks();
    return nullptr;
  };
  // A plugin that was built for another MLIR may crash as it loads, so a child
  // process tries first.
  Reply trial = runIsolated(/*timeLimit=*/0, tryLoad);
  if (const auto *death = std::get_if<Death>(&trial))
    return makeError("--load-pass-plugin: loading " + path + " " +
                     death->description);
  json::Value error = tryLoad();
  return error.getAsNull()
             ? Error::success()
             : makeError("--load-pass-plugin: " + *error.getAsString());
}

void LinkedCompiler::handleAction(function_ref<void()> perform,
                                  const tracing::Action &action) {
  bool isPattern = isa<ApplyPatternAction>(action);
  bool isConversion = action.getTag() == "apply-conversion";
  ranFoldingDriver |=
      isConversion || action.getTag() == "GreedyPatternRewriteIteration";
  if (!isPattern && !isConversion)
    return perform();
  llvm::SaveAndRestore inside(nesting, nesting + 1);
  if (!isPattern)
    return perform();

  // The action has no accessor for its pattern, but prints the pattern's name.
  llvm::SmallString<128> text;
  llvm::raw_svector_ostream os(text);
  action.print(os);
  StringRef debugName = text.str().split("pattern: ").second;
  StringRef pattern = patternClassName(debugName);
  if (pattern.empty())
    pattern = unnamedPattern;
  auto *root = cast<Operation *>(action.getContextIRUnits()[0]);
  StringRef op = root->getName().getStringRef();

  // Inside a conversion or another pattern the IR is half rewritten, and cannot
  // be judged.
  bool isObserved = observe && nesting == 1;
  if (isObserved)
    observe("", "");
  CrashContext &crash = crashContext();
  crash.pattern = pattern;
  crash.op = op;
  log.watch(debugName, root, /*isInConversion=*/nesting > 1, perform);
  crash.pattern = crash.op = "";
  if (isObserved)
    observe(pattern, op);
}

/// `convert-math-to-funcs` remembers the functions that it has added to one
/// module, and would call them from the next module too.
static bool canRunAgain(const Step &step) {
  return step.name != "convert-math-to-funcs";
}

Expected<PassManager &> LinkedCompiler::passManagerFor(const Step &step) {
  std::string element = step.pipelineElement();
  std::unique_ptr<PassManager> &cached = passManagers[element];
  if (cached && canRunAgain(step))
    return *cached;

  const PassRegistryEntry *entry = PassInfo::lookup(step.name);
  if (!entry)
    entry = PassPipelineInfo::lookup(step.name);
  if (!entry)
    return llvm::make_error<UnknownPass>(step.name);

  auto manager = std::make_unique<PassManager>(
      &context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  // run() verifies the IR itself, to tell a pass that declines from a pass that
  // breaks the IR.
  manager->enableVerifier(false);
  OpPassManager *nested = manager.get();
  for (const std::string &anchor : step.anchors) {
    // MLIR accepts any name as an anchor, and then silently skips the pass.
    context.getOrLoadDialect(StringRef(anchor).split('.').first);
    if (anchor != "any" && !context.isOperationRegistered(anchor))
      return makeError("unknown op '" + anchor + "' in the pipeline");
    nested = anchor == "any" ? &nested->nestAny() : &nested->nest(anchor);
  }

  auto ignore = [](const Twine &) { return failure(); };
  LogicalResult parsed = success();
  if (step.name == "canonicalize") {
    // Built by hand, with the default settings, only to attach the listener.
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setListener(&log);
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

Expected<Step> LinkedCompiler::nest(const Step &step) {
  if (!step.script.empty() || isRoundTrip(step))
    return step;
  Expected<PassManager &> manager = passManagerFor(step);
  if (!manager)
    return manager.takeError();
  std::string text;
  llvm::raw_string_ostream os(text);
  manager->printAsTextualPipeline(os);
  Step nested = step;
  if (auto built = llvm::expectedToOptional(parseRecipe(text));
      built && built->size() == 1)
    nested.anchors = built->front().anchors;
  return nested;
}

void LinkedCompiler::warmUp(const Step &step) {
  OwningOpRef<ModuleOp> empty = ModuleOp::create(UnknownLoc::get(&context));
  if (!step.precondition || !step.precondition(*empty))
    (void)run(step, *empty);
}

PatternsByDialect LinkedCompiler::canonicalizationPatterns() {
  return listCanonicalizationPatterns(context);
}

LogicalResult LinkedCompiler::runScript(const Step &step, ModuleOp module) {
  auto script = parseSourceString<ModuleOp>(scriptModule({step}), &context);
  if (!script)
    llvm::reportFatalInternalError(Twine("bad script: ") + firstError);
  return transform::applyTransformNamedSequence(
      module, script->lookupSymbol(step.entryPoint()), *script,
      transform::TransformOptions().enableExpensiveChecks(false));
}

std::optional<Failure> LinkedCompiler::run(const Step &step, ModuleOp module) {
  assert(module.getContext() == &context && "the module must come from load()");
  firstError.clear();
  ranFoldingDriver = false;
  PhaseScope phase(Phase::Compile);
  if (isRoundTrip(step))
    return roundTrip(step, module);

  log.beginStep(step, module,
                description.origin != Origin::Stock &&
                    !stockPasses().contains(step.pass()));
  LogicalResult result = success();
  if (!step.script.empty())
    result = runScript(step, module);
  else if (Expected<PassManager &> manager = passManagerFor(step))
    result = manager->run(module);
  else
    return Failure{Verdict::Unsupported, llvm::toString(manager.takeError())};
  if (failed(result))
    return passDeclined(step.name, firstError);
  std::optional<Failure> invalid = findInvalidIR(module);
  if (!invalid)
    log.endStep(step);
  return invalid;
}

} // namespace misfold
