//===- Definer.cpp - The operands and attributes of the op to define ------===//

#include "oracles/evaluator/definitions/Definer.h"

#include "ir/case/Constants.h"
#include "ir/case/ForeignDialects.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace misfold {

static Type signlessElementOf(Type type) {
  Type element = getElementTypeOrSelf(builtinTypeOf(type));
  requireSupported(
      (elementTypeOf(element) || partTypeOf(element)) &&
          !isa<UnrankedTensorType, BaseMemRefType, VectorType>(type),
      formatv("not supported on {0}", type));
  return element.isInteger() ? IntegerType::get(type.getContext(),
                                                element.getIntOrFloatBitWidth())
                             : element;
}

Definer::Definer(Operation *op) : op(op), builder(op->getContext()) {
  definition.function = func::FuncOp::create(op->getLoc(), "definition",
                                             builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(definition.function->addEntryBlock());
  anySlack = {this, emit(slackOp, {}, builder.getF32Type())->getResult(0)};
}

Definition Definer::finish(const Exprs &results) {
  requireValid(results.size() == op->getNumResults(),
               "the op has the wrong number of results");
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    requireValid(result.element() == signlessElementOf(type) &&
                     isa<TensorType>(result.value.getType()) ==
                         isa<TensorType>(builtinTypeOf(type)),
                 "a result has the wrong type");
  Operation *exit = emit("func.return", results, {});
  func::FuncOp function = *definition.function;
  function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                           exit->getOperandTypes()));
  ScopedDiagnosticHandler silence(op->getContext(), [](Diagnostic &) {});
  requireValid(succeeded(verify(function)),
               "the op does not take operands of these types");
  return std::move(definition);
}

Expr Definer::use(Value value) {
  Block &entry = definition.function->front();
  size_t number =
      llvm::find(definition.inputs, value) - definition.inputs.begin();
  if (number == definition.inputs.size()) {
    Type type = signlessElementOf(value.getType());
    if (auto tensor =
            dyn_cast<RankedTensorType>(builtinTypeOf(value.getType())))
      type = RankedTensorType::get(
          Shape(tensor.getRank(), ShapedType::kDynamic), type);
    entry.addArgument(type, op->getLoc());
    definition.inputs.push_back(value);
  }
  return {this, entry.getArgument(number),
          hasUnsignedElements(value.getType())};
}

Value Definer::rawOperand(int64_t number) const {
  requireValid(number >= 0 && number < op->getNumOperands(),
               "the op has too few operands");
  return op->getOperand(number);
}

Exprs Definer::operands(int64_t first, int64_t end) {
  Exprs all;
  for (int64_t number : axesIn(first, end))
    all.push_back(operand(number));
  return all;
}

Expr Definer::zeroOf(Type type) {
  Expr zero = constant(signlessElementOf(type), 0);
  zero.isUnsigned = hasUnsignedElements(type);
  return zero;
}

Expr Definer::resultZero(int64_t number) {
  requireValid(number < op->getNumResults(), "the op has too few results");
  return zeroOf(op->getResult(number).getType());
}

Exprs Definer::resultSizes() {
  requireValid(op->getNumResults() > 0, "the op has no result");
  auto type =
      dyn_cast<RankedTensorType>(builtinTypeOf(op->getResult(0).getType()));
  requireSupported(type && type.hasStaticShape(),
                   "only supported with a result of static shape");
  return indices(type.getShape());
}

Axes Definer::integers(StringRef name, const Axes &absent) const {
  if (!op->getAttr(name))
    return absent;
  if (auto array = op->getAttrOfType<DenseI64ArrayAttr>(name))
    return array.asArrayRef();
  if (auto array = op->getAttrOfType<DenseBoolArrayAttr>(name))
    return array.asArrayRef();
  Axes all;
  for (const APInt &number : attribute<DenseIntElementsAttr>(name))
    all.push_back(number.getSExtValue());
  return all;
}

bool Definer::flag(StringRef name) const {
  auto given = op->getAttrOfType<BoolAttr>(name);
  return given && given.getValue();
}

Exprs Definer::applyRegion(unsigned number, const Exprs &arguments) {
  requireValid(number < op->getNumRegions() &&
                   op->getRegion(number).hasOneBlock(),
               "the op needs a region of one block");
  return applyBlock(op->getRegion(number).front(), arguments, 0);
}

Exprs Definer::applyBlock(Block &block, const Exprs &arguments, int depth) {
  requireValid(!block.empty() && block.getNumArguments() == arguments.size(),
               "the region has the wrong number of arguments");
  requireSupported(depth < 16, "the calls in the region nest too deeply");
  llvm::DenseMap<Value, Expr> scalars;
  // StableHLO promotes the elements to the types of the region.
  for (auto [argument, given] :
       llvm::zip_equal(block.getArguments(), arguments))
    scalars[argument] = given.to(zeroOf(argument.getType()));

  for (Operation &inner : block) {
    Exprs in, out;
    for (Value operand : inner.getOperands()) {
      requireValid(scalars.contains(operand) ||
                       operand.getParentBlock() != &block,
                   "a value is used before it is defined");
      in.push_back(scalars.contains(operand) ? scalars[operand]
                                             : use(operand).at({}));
    }
    StringRef name = inner.getName().getStringRef();
    const auto &rules = DefinitionTable::get().scalarRules;
    if (&inner == &block.back())
      return in;
    if (auto call = dyn_cast<func::CallOp>(inner)) {
      auto callee = op->getParentOfType<ModuleOp>().lookupSymbol<func::FuncOp>(
          call.getCallee());
      requireSupported(callee && callee.getBody().hasOneBlock(),
                       "the region calls a function that is not one block");
      out = applyBlock(callee.front(), in, depth + 1);
    } else if (auto constant = inner.getAttrOfType<SplatElementsAttr>("value");
               constant && name == "stablehlo.constant") {
      Expr zero = zeroOf(constant.getType());
      auto type = RankedTensorType::get({}, zero.element());
      auto value =
          constant.resizeSplat(constant.getType().clone(ArrayRef<int64_t>()));
      Attribute bits = zero.isInteger() ? value.bitcast(zero.element()) : value;
      out = {resultsOf(emit("arith.constant", {}, type, {{"value", bits}}),
                       {zero})[0]
                 .at({})};
    } else if (rules.contains(name) && inner.getNumResults() == 1) {
      out = {rules.at(name)(&inner, in)};
    } else {
      requireSupported(inner.isRegistered() && inner.getNumRegions() == 0,
                       name + " is not supported in the region");
      IRMapping mapping;
      for (auto [operand, scalar] : llvm::zip_equal(inner.getOperands(), in))
        mapping.map(operand, scalar.value);
      for (Value result : builder.clone(inner, mapping)->getResults())
        out.push_back({this, result});
    }
    for (OpResult result : inner.getResults())
      scalars[result] = out[result.getResultNumber()];
  }
  llvm_unreachable("the last op returns");
}

Operation *Definer::emit(const Twine &name, const Exprs &operands,
                         TypeRange results,
                         ArrayRef<NamedAttribute> attributes) {
  OperationState state(op->getLoc(), name.str());
  requireSupported(state.name.isRegistered() ||
                       state.name.getDialectNamespace() == "misfold",
                   "not supported on this type, for lack of " + name);
  for (const Expr &operand : operands)
    state.addOperands(operand.value);
  state.addTypes(results);
  state.addAttributes(attributes);
  if (llvm::is_contained({scatterOp, sortOp}, state.name.getStringRef()))
    state.addRegion();
  return builder.create(state);
}

Expr Definer::constant(Type type, double number) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return complexOf(constant(complex.getElementType(), number),
                     constant(complex.getElementType(), 0));
  if (type.isIndex())
    return index(int64_t(number));
  Attribute value =
      type.isFloat()
          ? Attribute(builder.getFloatAttr(type, number))
          : builder.getIntegerAttr(type, APInt(type.getIntOrFloatBitWidth(),
                                               uint64_t(__int128(number)),
                                               /*isSigned=*/false,
                                               /*implicitTrunc=*/true));
  return {this,
          emit("arith.constant", {}, type, {{"value", value}})->getResult(0)};
}

Expr Definer::index(int64_t number) {
  return {this, arith::ConstantIndexOp::create(builder, op->getLoc(), number)};
}

Exprs Definer::indices(const Axes &numbers) {
  Exprs all;
  for (int64_t number : numbers)
    all.push_back(index(number));
  return all;
}

Exprs Definer::resultsOf(Operation *made, const Exprs &models) {
  Exprs results;
  for (auto [result, model] : llvm::zip_equal(made->getResults(), models))
    results.push_back({this, result, model.isUnsigned});
  return results;
}

} // namespace misfold
