//===- WholeRun.cpp - Runs the passes on a whole chunk --------------------===//

#include "campaign/check/WholeRun.h"

#include "compiler/isolation/Worker.h"
#include "ir/case/Functions.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

namespace misfold {

namespace {
/// A symbol, or the ops of one module that are not symbols.
struct Part {
  Operation *op = nullptr;
  std::string text;
};
/// By a path that names the same part before and after the passes.
using Parts = std::map<std::string, Part>;
} // namespace

static bool isContainer(Operation *op) {
  return isa<ModuleOp, gpu::GPUModuleOp>(op);
}

static void collectParts(Operation *container, const std::string &path,
                         Parts &parts) {
  int unnamed = 0;
  for (Operation &op : container->getRegion(0).getOps()) {
    if (isSchedule(&op))
      continue;
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    std::string own = name ? formatv("{0}/{1}", path, name).str()
                      : isContainer(&op)
                          ? formatv("{0}/{1}", path, ++unnamed).str()
                          : path + "/";
    Part &part = parts[own];
    part.op = part.op ? part.op : &op;
    llvm::raw_string_ostream os(part.text);
    op.print(os, OpPrintingFlags().useLocalScope().printGenericOpForm());
    if (isContainer(&op))
      collectParts(&op, own, parts);
  }
}

static Parts partsOf(ModuleOp module) {
  Parts parts;
  collectParts(module, "", parts);
  return parts;
}

static std::string pathOf(const Parts &parts, Operation *op) {
  auto found = llvm::find_if(
      parts, [&](const auto &entry) { return entry.second.op == op; });
  return found == parts.end() ? "" : found->first;
}

/// Evaluates `after`, the rewritten version of the function of `tested`.
static std::optional<Judgement> judgeInPlace(const Setup &setup,
                                             const FunctionUnderTest &tested,
                                             const Profile &rounding,
                                             Operation *after) {
  auto before = cast<FunctionOpInterface>(tested.source);
  Case original = caseOf(before);
  original.inputSets = tested.testCase.inputSets;
  Expectation expectation(original, setup.profile().join(rounding));
  if (expectation.obstacle())
    return std::nullopt;
  if (!isa_and_present<func::FuncOp, gpu::GPUFuncOp>(after))
    return Judgement{Verdict::Unsupported,
                     after ? formatv("it becomes a {0}", after->getName()).str()
                           : "it is removed"};
  return expectation.compare(*caseOf(cast<FunctionOpInterface>(after)).module);
}

/// Whether the case of `tested` contains the whole chunk, which has then
/// already been judged.
static bool hasAllOf(ModuleOp whole, const FunctionUnderTest &tested) {
  return tested.nesting.size() == 1 &&
         tested.testCase.module.get().getBody()->getOperations().size() ==
             whole.getBody()->getOperations().size();
}

/// Runs in the child. Returns whether each part has changed, and a judgement or
/// null for each function.
static json::Value rewriteWhole(const Setup &setup, ModuleOp whole,
                                const Recipe &recipe, const Parts &before,
                                ArrayRef<const FunctionUnderTest *> functions) {
  Case testCase{whole.clone(), "", {}, recipe};
  Compilation compilation(setup, testCase);
  while (compilation.next())
    if (std::optional<Judgement> failure = compilation.advanceFar())
      return json::Object{{"failure", *failure}};

  Parts after = partsOf(compilation.module());
  json::Array changed, judgements;
  for (const auto &[path, part] : before)
    changed.push_back(after[path].text != part.text);
  for (const FunctionUnderTest *tested : functions) {
    std::string path = pathOf(before, tested->source);
    // A pass may specialise a private function for its callers, or remove it.
    Operation *now = after[path].op;
    bool isComparable = !tested->obstacle && !hasAllOf(whole, *tested) &&
                        llvm::is_contained(changed, true) &&
                        (cast<SymbolOpInterface>(tested->source).isPublic() ||
                         (now && now->getName() != tested->source->getName()));
    judgements.push_back(
        isComparable ? judgeInPlace(setup, *tested, testCase.rounding(), now)
                     : std::nullopt);
  }
  return json::Object{{"changed", std::move(changed)},
                      {"judgements", std::move(judgements)}};
}

Expected<WholeRun> runOnWhole(const Setup &setup, ModuleOp whole,
                              const Recipe &recipe,
                              ArrayRef<const FunctionUnderTest *> functions) {
  Parts before = partsOf(whole);
  // Allow ten times the limit, as diagnosePatiently() does.
  Reply reply = runIsolated(10 * setup.allowances.timeLimit, [&] {
    return rewriteWhole(setup, whole, recipe, before, functions);
  });
  WholeRun run;
  std::vector<bool> isChanged(before.size(), true);
  std::vector<std::optional<Judgement>> judgements(functions.size());
  if (const auto *death = std::get_if<Death>(&reply)) {
    if (!death->isCompilersFault())
      return makeError("misfold " + death->description);
    run.failure = death->judgement().verdict;
  } else if (const json::Object &answer =
                 *std::get<json::Value>(reply).getAsObject();
             const json::Value *failure = answer.get("failure")) {
    run.failure = decode<Judgement>(*failure).verdict;
  } else {
    for (auto [i, flag] : llvm::enumerate(*answer.getArray("changed")))
      isChanged[i] = *flag.getAsBoolean();
    judgements = decode<decltype(judgements)>(*answer.get("judgements"));
  }

  llvm::SetVector<Operation *> changed;
  for (auto [i, entry] : llvm::enumerate(before))
    if (isChanged[i])
      changed.insert(entry.second.op);
  llvm::DenseSet<Operation *> covered;
  for (auto [tested, judgement] : llvm::zip_equal(functions, judgements)) {
    llvm::SetVector<Operation *> reached = reachedFrom(tested->source);
    covered.insert_range(reached);
    run.functions.push_back(
        {llvm::any_of(reached,
                      [&](Operation *op) { return changed.contains(op); }),
         judgement});
    tested->source->walk([&](gpu::LaunchFuncOp launch) {
      covered.insert(
          SymbolTable::lookupNearestSymbolFrom(launch, launch.getKernel()));
    });
  }
  for (Operation *op : changed) {
    // A private declaration or global that no function reaches has no effect.
    bool matters = !op->hasAttr(SymbolTable::getSymbolAttrName()) ||
                   SymbolTable::getSymbolVisibility(op) ==
                       SymbolTable::Visibility::Public ||
                   llvm::any_of(op->getRegions(),
                                [](Region &body) { return !body.empty(); });
    if (matters && !isContainer(op) && !covered.contains(op))
      run.others.push_back(op);
  }
  return run;
}

} // namespace misfold
