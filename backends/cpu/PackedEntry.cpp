//===- PackedEntry.cpp - A uniform wrapper around the entry function ------===//

#include "backends/cpu/PackedEntry.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace misfold {

using Builder = llvm::IRBuilder<>;

/// The field of the aggregate `whole` at `path`. Reuses the value that was
/// inserted there if possible, and otherwise emits an extractvalue.
static llvm::Value *fieldOf(Builder &b, llvm::Value *whole,
                            ArrayRef<unsigned> path) {
  llvm::Value *found = llvm::FindInsertedValue(whole, path);
  return found ? found : b.CreateExtractValue(whole, path);
}

/// Emits one scalar store for each scalar under `path` in the aggregate that
/// `store` writes. An empty path covers the whole aggregate.
static void storeFields(Builder &b, llvm::StoreInst &store,
                        SmallVector<unsigned> &path) {
  llvm::Value *whole = store.getValueOperand();
  llvm::Type *type =
      llvm::ExtractValueInst::getIndexedType(whole->getType(), path);
  if (type->isAggregateType()) {
    uint64_t count = type->isStructTy() ? type->getStructNumElements()
                                        : type->getArrayNumElements();
    for (path.push_back(0); path.back() < count; ++path.back())
      storeFields(b, store, path);
    return path.pop_back();
  }
  SmallVector<llvm::Value *> indices = {b.getInt32(0)};
  for (unsigned index : path)
    indices.push_back(b.getInt32(index));
  int64_t offset =
      store.getDataLayout().getIndexedOffsetInType(whole->getType(), indices);
  b.CreateAlignedStore(
      fieldOf(b, whole, path),
      b.CreateConstGEP1_64(b.getInt8Ty(), store.getPointerOperand(), offset),
      llvm::commonAlignment(store.getAlign(), offset));
}

/// Forwards insertvalue operands to extractvalue users, splits stores of
/// structs, and then deletes the insertvalue chains that have become dead.
static void scalarizeStructs(llvm::Function &function) {
  for (llvm::Instruction &op :
       llvm::make_early_inc_range(llvm::instructions(function))) {
    if (auto *extract = dyn_cast<llvm::ExtractValueInst>(&op)) {
      if (llvm::Value *field = llvm::FindInsertedValue(
              extract->getAggregateOperand(), extract->getIndices())) {
        op.replaceAllUsesWith(field);
        op.eraseFromParent();
      }
    } else if (auto *store = dyn_cast<llvm::StoreInst>(&op);
               store && store->getValueOperand()->getType()->isStructTy()) {
      Builder b(store);
      SmallVector<unsigned> path;
      storeFields(b, *store, path);
      op.eraseFromParent();
    }
  }
  for (llvm::BasicBlock &block : llvm::reverse(function))
    for (llvm::Instruction &op :
         llvm::make_early_inc_range(llvm::reverse(block)))
      if (isa<llvm::InsertValueInst>(op) && op.use_empty())
        op.eraseFromParent();
}

/// Loads element `number` of the pointer array that the wrapper receives.
static llvm::Value *loadPackedAddress(Builder &b, unsigned number) {
  llvm::Value *list = b.GetInsertBlock()->getParent()->getArg(0);
  return b.CreateLoad(b.getPtrTy(),
                      b.CreateConstGEP1_32(b.getPtrTy(), list, number));
}

static SmallVector<llvm::Value *> loadArguments(Builder &b,
                                                llvm::Function &entry) {
  return llvm::map_to_vector(
      entry.args(), [&](llvm::Argument &argument) -> llvm::Value * {
        return b.CreateLoad(argument.getType(),
                            loadPackedAddress(b, argument.getArgNo()));
      });
}

static void storeResultsAndReturn(Builder &b, llvm::Function &entry,
                                  llvm::Value *results) {
  if (!entry.getReturnType()->isVoidTy())
    b.CreateStore(results, loadPackedAddress(b, entry.arg_size()));
  b.CreateRetVoid();
}

/// Inlines `entry` into the empty wrapper `packed`, and erases `entry`.
static void moveBody(llvm::Function &entry, llvm::Function &packed) {
  packed.splice(packed.end(), &entry);
  Builder b(&packed.front().front());
  for (auto [argument, loaded] :
       llvm::zip_equal(entry.args(), loadArguments(b, entry)))
    argument.replaceAllUsesWith(loaded);
  for (llvm::BasicBlock &block : packed) {
    if (auto *exit = dyn_cast<llvm::ReturnInst>(block.getTerminator())) {
      b.SetInsertPoint(exit);
      storeResultsAndReturn(b, entry, exit->getReturnValue());
      exit->eraseFromParent();
    }
  }
  entry.eraseFromParent();
}

void addPackedEntry(llvm::Function &entry, bool isForFastISel) {
  llvm::Module &module = *entry.getParent();
  Builder b(module.getContext());
  llvm::Function *packed = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), b.getPtrTy(), /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, packedEntryName, module);
  if (isForFastISel && entry.use_empty()) {
    moveBody(entry, *packed);
  } else {
    b.SetInsertPoint(llvm::BasicBlock::Create(b.getContext(), "", packed));
    storeResultsAndReturn(b, entry,
                          b.CreateCall(&entry, loadArguments(b, entry)));
  }
  if (isForFastISel)
    for (llvm::Function &function : module)
      scalarizeStructs(function);
}

} // namespace misfold
