//===- Case.cpp - A program, its inputs and its recipe --------------------===//

#include "ir/case/Case.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"
#include "ir/case/OpMeanings.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;

namespace misfold {

FunctionOpInterface Case::function() const {
  return module.get().lookupSymbol<FunctionOpInterface>(entry);
}

Profile Case::rounding() const {
  Profile all;
  for (const Step &step : recipe)
    all = all.join(step.rounding);
  return all;
}

Case Case::withMain(unsigned inputSet) const {
  Case copy{module.get().clone(), "main", {Tensors()}, recipe, tuning};
  if (entry == copy.entry && function().getNumArguments() == 0)
    return copy;
  std::string former = renameSymbolAway(*copy.module, copy.entry);

  auto builder = OpBuilder::atBlockEnd(copy.module->getBody());
  Location loc = builder.getUnknownLoc();
  FunctionOpInterface callee = function();
  auto main = func::FuncOp::create(
      builder, loc, copy.entry,
      builder.getFunctionType(
          {}, llvm::map_to_vector(callee.getResultTypes(), builtinTypeOf)));
  builder.setInsertionPointToEnd(main.addEntryBlock());
  SmallVector<Value> arguments;
  for (auto [type, value] :
       llvm::zip_equal(callee.getArgumentTypes(), inputSets[inputSet]))
    arguments.push_back(buildConstant(builder, type, value));
  auto call =
      func::CallOp::create(builder, loc, entry == copy.entry ? former : entry,
                           callee.getResultTypes(), arguments);
  SmallVector<Value> results;
  for (Value result : call.getResults())
    results.push_back(castToBuiltin(builder, result));
  func::ReturnOp::create(builder, loc, results);
  return copy;
}

bool isUncounted(Operation *op) {
  return isa<ModuleOp, FunctionOpInterface, tensor::EmptyOp>(op) ||
         op->hasTrait<OpTrait::ConstantLike>() ||
         op->hasTrait<OpTrait::IsTerminator>() ||
         op->getName().getDialectNamespace() == "transform" ||
         isUncountedForeignOp(op);
}

int countOps(ModuleOp module) {
  int count = 0;
  module.walk([&](Operation *op) { count += !isUncounted(op); });
  return count;
}

std::string renameSymbolAway(ModuleOp module, StringRef name) {
  Operation *symbol = module.lookupSymbol(name);
  if (!symbol)
    return "";
  std::string other = name.str() + "_";
  while (module.lookupSymbol(other))
    other += "_";
  auto former = FlatSymbolRefAttr::get(SymbolTable::getSymbolName(symbol));
  (void)SymbolTable(module).rename(symbol, other);
  // That misses the properties of an unregistered op, such as `tt.call`.
  module.walk([&](Operation *op) {
    if (op->isRegistered() || !op->getPropertiesAsAttribute())
      return;
    Attribute renamed =
        op->getPropertiesAsAttribute().replace([&](FlatSymbolRefAttr use) {
          return use == former ? FlatSymbolRefAttr::get(symbol) : use;
        });
    (void)op->setPropertiesFromAttribute(renamed,
                                         [&] { return op->emitError(); });
  });
  return other;
}

/// Prints the blob of each `dense_resource`, which printing an op leaves out.
static void printResources(ModuleOp module, raw_ostream &os) {
  llvm::MapVector<StringRef, const AsmResourceBlob *> blobs;
  module.walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op) &&
        op->isRegistered())
      return;
    attributesOf(op)
        .getDictionary(op->getContext())
        .walk([&](DenseResourceElementsAttr resource) {
          if (const AsmResourceBlob *blob = resource.getRawHandle().getBlob())
            blobs[resource.getRawHandle().getKey()] = blob;
        });
  });
  if (blobs.empty())
    return;
  os << "\n{-#\n  dialect_resources: {\n    builtin: {\n";
  llvm::interleave(
      blobs, os,
      [&](const auto &entry) {
        auto [key, blob] = entry;
        // The bytes follow their alignment, as a little-endian i32.
        llvm::support::ulittle32_t alignment(blob->getDataAlignment());
        os << "      \"";
        llvm::printEscapedString(key, os);
        os << "\": \"0x"
           << llvm::toHex(
                  StringRef(reinterpret_cast<const char *>(&alignment), 4))
           << llvm::toHex(llvm::toStringRef(blob->getData())) << "\"";
      },
      ",\n");
  os << "\n    }\n  }\n#-}\n";
}

std::string printProgram(ModuleOp module, StringRef more, bool isGeneric) {
  std::string text;
  llvm::raw_string_ostream os(text);
  auto flags = OpPrintingFlags().useLocalScope().printGenericOpForm(isGeneric);
  flags.printLargeElementsAttrWithHex(-1);
  bool isWrapped = !module->getDiscardableAttrDictionary().empty();
  if (isWrapped)
    os << "module attributes " << module->getDiscardableAttrDictionary()
       << " {\n";
  llvm::interleave(
      module.getOps(), os,
      [&](Operation &op) {
        op.print(os, flags);
        os << "\n";
      },
      "\n");
  os << (more.empty() ? "" : "\n") << more << (isWrapped ? "}\n" : "");
  printResources(module, os);
  return llvm::any_of(module.getOps<FunctionOpInterface>(), isKernel)
             ? withTritonFunctions(text)
             : text;
}

} // namespace misfold
