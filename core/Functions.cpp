//===- Functions.cpp - The functions of a user's module, as cases ---------===//

#include "core/Functions.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace misfold {

SmallVector<func::FuncOp> entriesOf(ModuleOp module, StringRef name) {
  SmallVector<func::FuncOp> entries;
  module.walk([&](func::FuncOp function) {
    if (!function.isExternal() && isa<ModuleOp>(function->getParentOp()) &&
        (name.empty() || function.getName() == name))
      entries.push_back(function);
  });
  for (func::FuncOp function : entries)
    if (function.getName() == "main" && function.getNumArguments() == 0)
      return {function};
  return entries;
}

static bool isSchedule(Operation *op) {
  return op->getName().getDialectNamespace() == "transform" ||
         (isa<ModuleOp>(op) && op->hasAttr("transform.with_named_sequence") &&
          cast<ModuleOp>(op).getOps<func::FuncOp>().empty());
}

/// `entry` and the symbols of its module that it reaches.
static llvm::SetVector<Operation *> reachedFrom(Operation *entry) {
  Operation *module = entry->getParentOp();
  llvm::SetVector<Operation *> reached;
  reached.insert(entry);
  for (size_t i = 0; i < reached.size(); ++i)
    reached[i]->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr name) {
        if (Operation *symbol =
                SymbolTable::lookupSymbolIn(module, name.getRootReference()))
          reached.insert(symbol);
      });
    });
  return reached;
}

/// So that --symbol-dce removes the schedule once it has been used.
static void makePrivate(Operation *schedule) {
  if (auto module = dyn_cast<ModuleOp>(schedule); module)
    module.setName("schedule");
  if (isa<SymbolOpInterface>(schedule))
    SymbolTable::setSymbolVisibility(schedule,
                                     SymbolTable::Visibility::Private);
}

Case caseOf(func::FuncOp function) {
  auto home = cast<ModuleOp>(function->getParentOp());
  Case result{ModuleOp::create(home.getLoc()), function.getName().str()};
  (*result.module)->setDiscardableAttrs(home->getDiscardableAttrDictionary());

  SmallVector<Operation *> schedules;
  for (ModuleOp at = home; at; at = at->getParentOfType<ModuleOp>())
    for (Operation &op : at.getOps())
      if (isSchedule(&op) && (at == home || isa<ModuleOp>(op)))
        schedules.push_back(&op);
  // A schedule may count on the ops of any function.
  bool keepsAll = !schedules.empty() && result.entry != "main";
  llvm::SetVector<Operation *> reached = reachedFrom(function);

  SymbolTable symbols(*result.module);
  for (Operation &op : home.getOps())
    if (!isSchedule(&op) && (keepsAll || reached.contains(&op)))
      result.module->push_back(op.clone());
  for (Operation *schedule : schedules) {
    Operation *copy = schedule->clone();
    makePrivate(copy);
    result.module->push_back(copy);
    if (isa<ModuleOp>(copy))
      symbols.insert(copy);
  }
  result.function().setPublic();
  return result;
}

void callOutForEffects(ModuleOp module,
                       function_ref<bool(StringRef dialect)> isKnown) {
  SmallVector<Operation *> ops;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      bool isOpaque = !op->isRegistered() &&
                      !isKnown(op->getName().getDialectNamespace()) &&
                      op->getNumRegions() == 0 && op != &op->getBlock()->back();
      if ((isOpaque || op->getName().getStringRef() == "vector.print") &&
          op->getParentWithTrait<OpTrait::SymbolTable>() == module)
        ops.push_back(op);
    });

  SymbolTable symbols(module);
  for (Operation *op : ops) {
    OpBuilder builder(op);
    auto outside = func::FuncOp::create(
        op->getLoc(), op->getName().getStringRef(),
        builder.getFunctionType(op->getOperandTypes(), op->getResultTypes()));
    outside.setPrivate();
    symbols.insert(outside, module.begin());
    op->replaceAllUsesWith(func::CallOp::create(builder, op->getLoc(), outside,
                                                op->getOperands()));
    op->erase();
  }
}

} // namespace misfold
