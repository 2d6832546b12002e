//===- CompilerSet.cpp - The compilers that one run uses ------------------===//

#include "compiler/CompilerSet.h"

#include "compiler/agent/AgentCompiler.h"
#include "compiler/isolation/Worker.h"
#include "compiler/linked/LinkedCompiler.h"
#include "compiler/linked/Registry.h"
#include "compiler/meanings/UsersOps.h"
#include "compiler/tool/ProjectTools.h"
#include "ir/case/Codegen.h"
#include "ir/verdict/CrashContext.h"

namespace misfold {

CompilerSet::CompilerSet()
    : programContext(stockRegistry(), mlir::MLIRContext::Threading::DISABLED),
      linked(std::make_unique<LinkedCompiler>()), recipeCompiler(linked.get()),
      loweringCompiler(linked.get()) {
  prepareContext(programContext);
}

CompilerSet::~CompilerSet() = default;

Expected<Compiler *> CompilerSet::addTool(const std::string &path,
                                          const Command &flags,
                                          bool loadsAgent) {
  auto tool = ToolCompiler::probe(path, flags, linked.get());
  if (tool)
    tool = AgentCompiler::tryAttach(std::move(*tool), loadsAgent);
  if (!tool)
    return tool.takeError();
  // The tool may have dialects that the linked MLIR does not.
  programContext.allowUnregisteredDialects();
  return toolCompilers.emplace_back(std::move(*tool)).get();
}

/// `flags` and `loadsAgent` are for the tool that runs recipes, if any.
Error CompilerSet::addCompilers(const Command &flags, bool loadsAgent) {
  if (!tools.usesTool()) {
    for (const std::string &plugin : tools.plugins)
      if (Error error = linked->loadPlugin(plugin))
        return error;
    return Error::success();
  }
  if (Error error = addTool(tools.recipeTool(), flags, loadsAgent)
                        .moveInto(recipeCompiler))
    return error;
  if (tools.root.empty())
    return Error::success();
  loweringCompiler = recipeCompiler;
  if (tools.optTool.empty())
    return Error::success();
  return addTool(tools.opt(), {}, /*loadsAgent=*/false)
      .moveInto(loweringCompiler);
}

Error CompilerSet::addDefinitions(const std::string &path) {
  Expected<CaseFile> file = CaseFile::read(path);
  if (!file)
    return file.takeError();
  // MLIR's parser can crash on a user's file, so a child process tries first.
  Reply trial = runIsolated(/*timeLimit=*/0, [&]() -> json::Value {
    return llvm::errorToBool(parse(*file).takeError());
  });
  if (const auto *death = std::get_if<Death>(&trial))
    return makeError(path + ": the parser " + death->description);
  Expected<OwningOpRef<ModuleOp>> module = parse(*file);
  if (!module)
    return module.takeError();
  return usersOps->definitions.add(
      *file, std::move(*module), [&](StringRef op) {
        return knowsDialectOf(op) && usersOps->mayHaveOp(op);
      });
}

Error CompilerSet::addUsersOps() {
  Compiler *tool = recipeCompiler;
  if (!tools.usesTool()) {
    if (tools.referencePasses.empty() && tools.definitions.empty())
      return Error::success();
    if (Error error =
            addTool(tools.opt(), tools.pluginFlags(), /*loadsAgent=*/true)
                .moveInto(tool))
      return error;
  }
  usersOps = std::make_unique<UsersOps>(*tool, programContext);
  usersOps->attachTo(programContext);
  usersOps->attachTo(linked->ownContext());
  Expected<Recipe> passes = readRecipe(tools.referencePasses);
  if (passes)
    passes = nest(*passes);
  if (!passes)
    return makeError("--reference-passes: " +
                     llvm::toString(passes.takeError()));
  usersOps->referencePasses = std::move(*passes);
  for (const std::string &path : tools.definitions)
    if (Error error = addDefinitions(path))
      return error;
  return Error::success();
}

Expected<std::unique_ptr<CompilerSet>>
CompilerSet::create(const Toolchain &toolchain) {
  auto set = std::make_unique<CompilerSet>();
  Toolchain &tools = set->tools;
  if (Error error = toolchain.resolve().moveInto(tools))
    return error;
  if (Error error = set->addCompilers(
          tools.pluginFlags(),
          /*loadsAgent=*/tools.root.empty() &&
              (tools.optTool.empty() || tools.isForTestPasses)))
    return error;
  if (Error error = set->addUsersOps())
    return error;
  if (!tools.baseline.empty())
    if (Error error = set->addBaseline())
      return makeError("--baseline: " + llvm::toString(std::move(error)));
  return set;
}

void CompilerSet::shareMeaningsWith(CompilerSet &control) const {
  if (!usersOps)
    return;
  usersOps->attachTo(control.programContext);
  usersOps->attachTo(control.linked->ownContext());
}

Error CompilerSet::addBaseline() {
  baselineSet = std::make_unique<CompilerSet>();
  Toolchain &old = baselineSet->tools;
  if (Error error = tools.withBuild(tools.baseline).moveInto(old))
    return error;
  if (Error error = old.resolve().moveInto(old))
    return error;
  // This process cannot load two builds of one plugin, so the stock `mlir-opt`
  // loads the earlier build.
  bool loadsAgent =
      old.root.empty() && (old.optTool.empty() || old.isForTestPasses);
  if (loadsAgent)
    old.optTool = old.opt();
  if (Error error = baselineSet->addCompilers(old.pluginFlags(), loadsAgent))
    return error;
  // An unrelated compiler can lower none of the user's ops. Their own lowering
  // would then be trusted, and no bug in it would be found.
  if (!tools.referencePasses.empty())
    if (std::vector<std::string> passes = forRecipes().usersPasses();
        !passes.empty() &&
        std::ranges::find_first_of(
            passes, baselineSet->forRecipes().usersPasses()) == passes.end())
      return makeError(
          tools.baseline +
          " has none of your passes, so it is no build of your compiler");
  shareMeaningsWith(*baselineSet);
  if (usersOps)
    usersOps->baseline = baselineSet->recipeCompiler;
  return Error::success();
}

Expected<std::unique_ptr<CompilerSet>>
CompilerSet::createControl(const CompilerSet &subject) {
  auto set = std::make_unique<CompilerSet>();
  set->tools = subject.tools.stock();
  // Stock MLIR must let the user's ops pass. It has an agent only if the user's
  // tool has one, because some bugs look different through the agent.
  if (Error error = set->addCompilers(
          {"--allow-unregistered-dialect"},
          /*loadsAgent=*/subject.forRecipes().describe().hasAgent))
    return error;
  subject.shareMeaningsWith(*set);
  return set;
}

Compiler &CompilerSet::forStep(const Step &step) {
  if (step.compiler)
    return *step.compiler;
  if (step.isLowering && step.isTestPass() &&
      loweringCompiler == linked.get()) {
    if (!testPassCompiler)
      if (Error error = addTool(tools.opt(), {}, /*loadsAgent=*/true)
                            .moveInto(testPassCompiler))
        llvm::reportFatalUsageError(std::move(error));
    return *testPassCompiler;
  }
  return step.isLowering ? forLowering() : forRecipes();
}

Compiler &CompilerSet::linkedMlir() const { return *linked; }

Origin CompilerSet::origin() const {
  return std::max(forRecipes().describe().origin,
                  forLowering().describe().origin);
}

Expected<CompilerSet &> CompilerSet::stock() {
  if (!stockSet)
    if (Error error = createControl(*this).moveInto(stockSet))
      return error;
  return *stockSet;
}

OwningOpRef<ModuleOp> CompilerSet::load(ModuleOp program) {
  return linked->load(program);
}

OwningOpRef<ModuleOp> CompilerSet::unload(ModuleOp compiled) {
  return ContextCopier(programContext).copy(compiled);
}

/// Has `reader` translate `file` for the linked MLIR, and parses the result.
static Expected<OwningOpRef<ModuleOp>>
parseThrough(const Compiler &reader, StringRef title, const CaseFile &file,
             ArrayRef<bool> genericForms, mlir::MLIRContext &context) {
  std::string cause;
  for (bool isGeneric : genericForms) {
    CaseFile translated = file;
    if (Error error =
            reader.translate(file.text, isGeneric).moveInto(translated.text)) {
      std::string message = llvm::toString(std::move(error));
      StringRef afterLine = message;
      int line = 1;
      afterLine.consumeInteger(10, line);
      return makeError(formatv("{0}:{1}{2}", file.path,
                               file.firstLine - 1 + line, afterLine));
    }
    Expected<OwningOpRef<ModuleOp>> module = translated.parse(context);
    if (module)
      return module;
    cause = llvm::toString(module.takeError());
  }
  // The place in `cause` is in the translation, which the user never sees.
  return makeError(
      formatv("{0}:{1}: {2} reads this, but misfold cannot: {3}", file.path,
              file.firstLine, title,
              StringRef(cause).substr(file.path.size()).split(": ").second));
}

static Expected<OwningOpRef<ModuleOp>> parseWith(const Project &project,
                                                 const CaseFile &file,
                                                 mlir::MLIRContext &context) {
  if (Error error = requireWorking(project))
    return makeError(formatv("{0}:{1}: to read this, {2}", file.path,
                             file.firstLine, llvm::toString(std::move(error))));
  return parseThrough(*project.compiler(), titleOf(project), file, {true},
                      context);
}

Expected<OwningOpRef<ModuleOp>> CompilerSet::parse(const CaseFile &file) {
  Expected<OwningOpRef<ModuleOp>> module = file.parse(programContext);
  if (module || file.nestsTooDeeply())
    return module;
  if (const CompilerDescription &own = forRecipes().describe();
      !own.matchesLinkedMlir) {
    llvm::consumeError(module.takeError());
    // The generic form comes second, because in it an op silently ignores a
    // property that only the tool's version has.
    return parseThrough(forRecipes(), own.title, file, {false, true},
                        programContext);
  }

  const Project *project = projectOfTarget(file.header.target);
  if (!project || !project->compiler)
    project = file.isBytecode() ? nullptr : projectOfText(file.text);
  if (!project)
    return module;
  llvm::consumeError(module.takeError());
  Expected<OwningOpRef<ModuleOp>> own =
      parseWith(*project, file, programContext);
  // The project's tools may be missing, or the file may mix in the ops of a
  // project that takes its ops as input.
  for (const Project *other : allProjects())
    if (!own && llvm::is_contained(other->inputProjects, project->name))
      if (auto parsed = llvm::expectedToOptional(
              parseWith(*other, file, programContext))) {
        llvm::consumeError(own.takeError());
        return std::move(*parsed);
      }
  return own;
}

bool CompilerSet::knowsDialectOf(StringRef name) {
  StringRef dialect = name.split('.').first;
  return programContext.getOrLoadDialect(dialect) || projectOfOp(name) ||
         forRecipes().hasDialect(dialect);
}

bool CompilerSet::knowsOp(StringRef name) {
  if (!name.starts_with("test.") || !knowsDialectOf(name))
    return knowsDialectOf(name);
  auto [known, isNew] = testOps.try_emplace(name);
  // Only an op that is defined has a custom syntax to complain about.
  if (isNew)
    known->second =
        !llvm::all_of(
            name,
            [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }) ||
        !StringRef(
             llvm::toString(
                 forRecipes().translate(name, /*isGeneric=*/true).takeError()))
             .contains("is unknown");
  return known->second;
}

bool CompilerSet::isUsersOp(Operation *op) const {
  return !op->isRegistered() &&
         forRecipes().hasDialect(op->getName().getDialectNamespace());
}

Recipe CompilerSet::referencePasses() const {
  return usersOps ? usersOps->referencePasses : Recipe();
}

Expected<Recipe> CompilerSet::nest(Recipe steps) {
  for (Step &step : steps)
    if (Error error = forStep(step).nest(step).moveInto(step))
      return error;
  return steps;
}

Expected<Recipe> CompilerSet::readRecipe(StringRef text) {
  Expected<Recipe> recipe = parseRecipe(text);
  if (!recipe)
    return recipe;
  if (std::ranges::count(*recipe, Codegen::stepName.str(), &Step::name))
    return makeError("'" + Codegen::stepName +
                     "' is not a pass; it belongs in --tuning");
  if (Error error = nest(*recipe).takeError())
    return error;
  return recipe;
}

Expected<Recipe> CompilerSet::readTuning(StringRef text) {
  Expected<Recipe> tuning = parseRecipe(text);
  if (!tuning)
    return tuning;
  // Lowerings are written against the linked MLIR. A project's settings, such
  // as `iree-opt-level`, are checked by its targets.
  for (const Step &step : *tuning)
    if (!projectOfTarget(step.name))
      if (Error error = linked->nest(step).takeError())
        return error;
  return tuning;
}

/// Checks the precondition of `step`, and tells the CrashContext that the step
/// is running.
static std::optional<Failure> beginStep(const Step &step, ModuleOp module) {
  if (step.precondition)
    if (std::optional<std::string> unmet = step.precondition(module))
      return Failure{Verdict::Unsupported,
                     step.name + " does not apply: " + *unmet};
  crashContext().enter(step.pass());
  crashContext().script = step.script.empty() ? "" : step.name;
  return std::nullopt;
}

std::optional<Failure> CompilerSet::run(const Step &step, ModuleOp module) {
  if (std::optional<Failure> unmet = beginStep(step, module))
    return unmet;
  return forStep(step).run(step, module);
}

TraceResult CompilerSet::trace(const Step &step, ModuleOp module,
                               SnapshotJudge judge) {
  if (std::optional<Failure> unmet = beginStep(step, module))
    return {unmet};
  return forStep(step).trace(step, module, judge);
}

ArrayRef<Step> CompilerSet::firstRunOf(ArrayRef<Step> steps) {
  const Step &first = steps.front();
  return steps.take_while([&](const Step &step) {
    return &step == &first || (!step.precondition && !step.isOpen() &&
                               &forStep(step) == &forStep(first));
  });
}

size_t CompilerSet::runTogether(ArrayRef<Step> steps, ModuleOp module) {
  const Step &first = steps.front();
  if (first.precondition && first.precondition(module))
    return 0;
  steps = firstRunOf(steps);
  return forStep(first).runTogether(steps, module) ? steps.size() : 0;
}

void CompilerSet::warmUp(ArrayRef<Step> steps) {
  // The first round loads dialects, and a pass collects its patterns again
  // whenever a dialect has been loaded since it last ran.
  for (int round = 0; round < 2; ++round)
    for (const Step &step : steps)
      // Blame runs a tool's failing step on the linked MLIR too.
      (step.compiler ? *step.compiler : *linked).warmUp(step);
}

} // namespace misfold
