//===- Compiler.cpp - The linked MLIR, one step at a time -----------------===//

#include "core/Compiler.h"

#include "core/Stage.h"
#include "core/Validity.h"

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
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"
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
    : mlirContext(stockRegistry(), MLIRContext::Threading::DISABLED) {
  // Loaded now, so that what canonicalize does to a case does not depend on
  // the cases before it.
  for (StringRef dialect : {"affine", "arith", "bufferization", "cf", "func",
                            "linalg", "math", "memref", "scf", "tensor", "ub"})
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
  StringRef pattern = patternClassName(text.str().split("pattern: ").second);
  if (pattern.empty())
    pattern = "unnamed pattern";
  StringRef op = cast<Operation *>(action.getContextIRUnits()[0])
                     ->getName()
                     .getStringRef();

  Stage &stage = currentStage();
  auto attempt = [&] {
    stage.pattern = pattern;
    stage.op = op;
    perform();
    stage.pattern = stage.op = "";
  };
  if (patternHook && nesting == 1)
    patternHook(pattern, op, attempt);
  else
    attempt();
}

Expected<PassManager &> Compiler::passManagerFor(const Step &step) {
  std::string element = step.pipelineElement();
  std::unique_ptr<PassManager> &cached = passManagers[element];
  if (cached)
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

Expected<Recipe> Compiler::readRecipe(StringRef text) {
  Expected<Recipe> recipe = parseRecipe(text);
  if (recipe)
    for (const Step &step : *recipe)
      if (Error error = passManagerFor(step).takeError())
        return error;
  return recipe;
}

LogicalResult Compiler::runScript(const Step &step, ModuleOp module) {
  auto script = parseSourceString<ModuleOp>(scriptModule({step}), &mlirContext);
  if (!script)
    llvm::reportFatalInternalError(Twine("bad script: ") + firstError);
  return transform::applyTransformNamedSequence(
      module, script->lookupSymbol(step.name), *script,
      transform::TransformOptions());
}

std::optional<Failure> Compiler::apply(const Step &step, ModuleOp module,
                                       PatternHook hook) {
  if (step.precondition)
    if (std::optional<std::string> unmet = step.precondition(module))
      return Failure{Verdict::Unsupported,
                     step.name + " does not apply: " + *unmet};

  Stage &stage = currentStage();
  stage.enter(step.pass());
  stage.pattern = step.script.empty() ? "" : step.name;

  firstError.clear();
  ranFoldingDriver = false;

  PhaseScope phase(Phase::Compile);
  llvm::SaveAndRestore hooked(patternHook, hook);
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
  return verify(module);
}

std::optional<Failure> Compiler::verify(ModuleOp module) {
  llvm::SaveAndRestore<std::string> fresh(firstError, "");
  std::optional<std::string> complaint = findErasedOperand(module);
  if (!complaint)
    complaint =
        failed(mlir::verify(module)) ? firstError : findUnsizedConstant(module);
  if (!complaint)
    return std::nullopt;
  return Failure{Verdict::InvalidIR, *complaint};
}

} // namespace misfold
