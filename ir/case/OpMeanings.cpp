//===- OpMeanings.cpp - The meaning of a user's own ops -------------------===//

#include "ir/case/OpMeanings.h"

#include "ir/case/Functions.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace misfold {

namespace {
/// A dialect with no ops, because only a dialect can add data to a context.
struct MeaningsDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MeaningsDialect)

  explicit MeaningsDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<MeaningsDialect>()) {}
  static StringRef getDialectNamespace() { return "misfold_meanings"; }

  OpMeanings *meanings = nullptr;
};
} // namespace

OpMeanings *OpMeanings::of(MLIRContext *context) {
  auto *dialect = context->getLoadedDialect<MeaningsDialect>();
  return dialect ? dialect->meanings : nullptr;
}

void OpMeanings::attachTo(MLIRContext &context) {
  context.getOrLoadDialect<MeaningsDialect>()->meanings = this;
}

const OpMeaning &meaningOf(Operation *op) {
  static const OpMeaning none{nullptr, opIsUnknown};
  OpMeanings *meanings = OpMeanings::of(op->getContext());
  return meanings ? meanings->lookup(op) : none;
}

SmallVector<Value> inputsOf(Operation *op) {
  SmallVector<Value> inputs(op->getOperands());
  llvm::SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  llvm::append_range(inputs, captured);
  return inputs;
}

/// Whether `value` is a constant. An unregistered op has no traits to say so,
/// but one that takes nothing can only be a constant or have no meaning.
static bool isConstant(Value value) {
  Operation *op = value.getDefiningOp();
  return op && (op->hasTrait<OpTrait::ConstantLike>() ||
                (!op->isRegistered() && op->getNumOperands() == 0 &&
                 op->getNumRegions() == 0));
}

OwningOpRef<ModuleOp> outline(Operation *op, bool keepsConstants) {
  OpBuilder builder(op->getContext());
  Location loc = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  auto home = op->getParentOfType<ModuleOp>();
  (*module)->setDiscardableAttrs(home->getDiscardableAttrDictionary());
  builder.setInsertionPointToEnd(module->getBody());
  SmallVector<Value> inputs = inputsOf(op);
  auto function = func::FuncOp::create(
      builder, loc, outlinedName,
      builder.getFunctionType(ValueRange(inputs).getTypes(),
                              op->getResultTypes()));

  llvm::SetVector<Operation *> symbols;
  op->walk([&](Operation *inner) {
    attributesOf(inner)
        .getDictionary(op->getContext())
        .walk([&](SymbolRefAttr name) {
          if (Operation *symbol = home.lookupSymbol(name.getRootReference()))
            symbols.insert_range(reachedFrom(symbol));
        });
  });
  for (Operation *symbol : symbols)
    builder.clone(*symbol);

  builder.setInsertionPointToEnd(function.addEntryBlock());
  SmallVector<Value> copies(function.getArguments());
  for (auto [input, copy] : llvm::zip_equal(inputs, copies))
    if (keepsConstants && isConstant(input))
      copy = builder.clone(*input.getDefiningOp())
                 ->getResult(cast<OpResult>(input).getResultNumber());
  IRMapping mapping;
  mapping.map(inputs, copies);
  Operation *copy = builder.clone(*op, mapping);
  // A value that is used for two operands becomes two arguments.
  copy->setOperands(ArrayRef(copies).take_front(op->getNumOperands()));
  func::ReturnOp::create(builder, loc, copy->getResults());
  return module;
}

Operation *outlinedOp(ModuleOp module) {
  return module.lookupSymbol<func::FuncOp>(outlinedName)
      .front()
      .back()
      .getPrevNode();
}

NamedAttrList attributesOf(Operation *op) {
  NamedAttrList all(op->getRawDictionaryAttrs());
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    all.append(properties.getValue());
  return all;
}

} // namespace misfold
