//===- UsersOps.cpp - Meanings from definitions and reference passes ------===//

#include "compiler/meanings/UsersOps.h"

#include "compiler/linked/ContextCopier.h"
#include "ir/case/Case.h"
#include "ir/case/CaseFile.h"
#include "ir/case/Outside.h"

using namespace mlir;

namespace misfold {

/// Each round of prefetch() gets one op further along a chain, at worst.
static constexpr int maxPrefetchRounds = 6;

/// Lowers the outlined op with the reference passes, and checks that the result
/// can stand for it.
Error UsersOps::lower(Instance &instance, Compiler &lowerer) {
  ModuleOp module = *instance.module;
  OperationName name = outlinedOp(module)->getName();
  FunctionType type =
      module.lookupSymbol<func::FuncOp>(outlinedName).getFunctionType();
  if (!lowerer.runTogether(referencePasses, module))
    for (Step step : referencePasses) {
      // This keeps the step out of the feedback of the current case.
      step.isLowering = true;
      step.compiler = &lowerer;
      if (std::optional<Failure> failure = lowerer.run(step, module))
        return makeError("fail on it: " + failure->reason);
    }

  auto function = module.lookupSymbol<func::FuncOp>(outlinedName);
  if (!function ||
      !llvm::equal(function.getArgumentTypes(), type.getInputs(), canHold) ||
      !llvm::equal(function.getResultTypes(), type.getResults(), canHold))
    return makeError("change the signature of a function around it");
  std::string flaw;
  module.walk([&](Operation *op) {
    if (op->getName() == name)
      flaw = "do not lower it; give it a meaning with --definitions";
    // The evaluator would make up what such a function does.
    if (auto callee = dyn_cast<func::FuncOp>(op);
        callee && callee.isExternal() && !callee.symbolKnownUseEmpty(module))
      flaw = formatv("lower it to a call of @{0}, which has no body",
                     callee.getName());
  });
  if (!observedGlobals(module).empty())
    flaw = "lower it to code with a mutable global";
  if (!flaw.empty())
    return makeError(flaw);
  instance.function = function;
  return Error::success();
}

/// Whether the baseline has the op, with all of its attributes. A tool silently
/// drops a property that it does not know, and would lower another op.
bool UsersOps::baselineKnows(ModuleOp outlined) {
  Operation *op = outlinedOp(outlined);
  std::vector<std::string> names = {op->getName().getStringRef().str()};
  for (NamedAttribute attribute : attributesOf(op))
    names.push_back(attribute.getName().str());
  if (auto known = keptByBaseline.find(names); known != keptByBaseline.end())
    return known->second;
  std::optional<std::string> text = llvm::expectedToOptional(
      baseline->translate(printProgram(outlined), /*isGeneric=*/true));
  if (!text)
    return false;
  auto read =
      llvm::expectedToOptional(CaseFile::fromText("op", *text).parse(context));
  return keptByBaseline[names] =
             read && llvm::all_of(llvm::drop_begin(names), [&](StringRef name) {
               return bool(attributesOf(outlinedOp(**read)).get(name));
             });
}

void UsersOps::resolve(ArrayRef<Instance *> batch) {
  std::vector<std::string> texts;
  for (Instance *instance : batch)
    texts.push_back(printProgram(*instance->module));
  SmallVector<Instance *> toLower;
  std::vector<std::pair<ModuleOp, Recipe>> lowerings;
  for (auto [instance, isRead] : llvm::zip_equal(batch, tool.reads(texts))) {
    Operation *op = outlinedOp(*instance->module);
    OpMeaning &meaning = *instance;
    instance->isValid = isRead;
    if (!isRead) {
      meaning.obstacle = tool.describe().title + " rejects this op on its own";
    } else if (definitions.defines(op->getName().getStringRef())) {
      meaning = definitions.instantiate(op);
    } else if (!referencePasses.empty()) {
      toLower.push_back(instance);
      lowerings.emplace_back(*instance->module, referencePasses);
    }
  }
  if (lowerings.size() > 1)
    (baseline ? *baseline : tool).prefetch(lowerings);
  for (Instance *instance : toLower) {
    if (baseline && baselineKnows(*instance->module)) {
      OwningOpRef<ModuleOp> outlined = instance->module->clone();
      instance->isFromBaseline =
          !llvm::errorToBool(lower(*instance, *baseline));
      if (instance->isFromBaseline)
        continue;
      instance->module = std::move(outlined);
    }
    if (Error error = lower(*instance, tool))
      instance->obstacle =
          "the reference passes " + llvm::toString(std::move(error));
  }
}

std::string UsersOps::baselineMeaningsIn(ModuleOp module) {
  json::Object meanings;
  module.walk([&](Operation *op) {
    if (op->isRegistered() || !isFromBaseline(op))
      return;
    const Instance &instance = find(op);
    for (const auto &[outlined, other] : instances)
      if (&other == &instance)
        meanings[outlined] = jsonText(printProgram(instance.module.get()));
  });
  return meanings.empty()
             ? ""
             : formatv("{0}", json::Value(std::move(meanings))).str();
}

Error UsersOps::pin(StringRef meanings) {
  auto pairs = json::parse<std::map<std::string, std::string>>(meanings);
  if (!pairs)
    return pairs.takeError();
  shortcuts.clear();
  for (const auto &[outlined, lowered] : *pairs) {
    auto module = CaseFile::fromText("op", outlined).parse(context);
    if (!module)
      return module.takeError();
    if (definitions.defines(outlinedOp(**module)->getName().getStringRef()))
      continue;
    Instance &instance = instances[outlined];
    if (Error error = CaseFile::fromText("meaning", lowered)
                          .parse(context)
                          .moveInto(instance.module))
      return error;
    instance.function =
        instance.module->lookupSymbol<func::FuncOp>(outlinedName);
    instance.isValid = instance.isFromBaseline = true;
  }
  return Error::success();
}

const UsersOps::Instance &UsersOps::findOutlined(Operation *op,
                                                 bool keepsConstants) {
  OwningOpRef<ModuleOp> outlined = outline(op, keepsConstants);
  auto [entry, isNew] = instances.try_emplace(printProgram(*outlined));
  Instance &instance = entry->second;
  if (!isNew)
    return instance;
  instance.obstacle = opIsUnknown;
  instance.module = op->getContext() == &context
                        ? std::move(outlined)
                        : ContextCopier(context).copy(*outlined);
  if (deferred)
    deferred->push_back(&instance);
  else
    resolve(&instance);
  return instance;
}

const UsersOps::Instance &UsersOps::find(Operation *op) {
  DictionaryAttr attributes = attributesOf(op).getDictionary(op->getContext());
  std::vector<const void *> key = {
      op->getName().getAsOpaquePointer(), attributes.getAsOpaquePointer(),
      op->getParentOfType<ModuleOp>()
          ->getRawDictionaryAttrs()
          .getAsOpaquePointer(),
      FunctionType::get(op->getContext(), op->getOperandTypes(),
                        op->getResultTypes())
          .getAsOpaquePointer()};
  auto stop = [](SymbolRefAttr) { return WalkResult::interrupt(); };
  bool hasShortcut =
      op->getNumRegions() == 0 && !attributes.walk(stop).wasInterrupted();
  if (auto known = shortcuts.find(key); hasShortcut && known != shortcuts.end())
    return *known->second;

  const Instance &general = findOutlined(op, /*keepsConstants=*/false);
  if (general.function && hasShortcut)
    shortcuts[key] = &general;
  if (general.function || (general.isValid && general.obstacle == opIsUnknown))
    return general;
  // A verifier or a lowering may insist that an operand is a constant.
  return findOutlined(op, /*keepsConstants=*/true);
}

bool UsersOps::mayHaveOp(StringRef name) const {
  // The probe has no operands, so the verifier rejects most real ops too. Only
  // for an unknown op does its message say "unregistered operation".
  std::string text =
      formatv("{0}() : () -> ()", Attribute(StringAttr::get(&context, name)));
  return !StringRef(llvm::toString(
                        tool.translate(text, /*isGeneric=*/true).takeError()))
              .contains("unregistered operation");
}

const OpMeaning &UsersOps::lookup(Operation *op) {
  static const OpMeaning unknown{nullptr, opIsUnknown};
  if (referencePasses.empty() &&
      !definitions.defines(op->getName().getStringRef()))
    return unknown;
  return find(op);
}

void UsersOps::prefetch(function_ref<void()> work) {
  for (int round = 0; round < maxPrefetchRounds; ++round) {
    deferred.emplace();
    work();
    std::vector<Instance *> batch = *std::exchange(deferred, std::nullopt);
    if (batch.empty())
      return;
    resolve(batch);
  }
  work();
}

} // namespace misfold
