//===- Definitions.cpp - Ops that MLIR functions define -------------------===//

#include "compiler/meanings/Definitions.h"

#include "ir/case/Constants.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

// The attributes of a definition.
static constexpr StringLiteral opKey = "misfold.op", whenKey = "misfold.when",
                               ignoreKey = "misfold.ignore";
// The attributes of its arguments.
static constexpr StringLiteral attributeKey = "misfold.attribute",
                               defaultKey = "misfold.default",
                               resultKey = "misfold.result";

bool canHold(Type held, Type given) {
  if (!elementTypeOf(given))
    return true;
  auto wanted = dyn_cast<ShapedType>(held),
       actual = dyn_cast<ShapedType>(given);
  if (elementTypeOf(held) != elementTypeOf(given) || !wanted != !actual)
    return false;
  // A static size does not hold a dynamic one.
  return !wanted || !wanted.hasRank() ||
         (actual.hasRank() && hasSizes(wanted, actual.getShape()));
}

//===-- Reading the files -------------------------------------------------===//

/// Checks that each `misfold.` attribute among `attributes` is one that
/// `isValid` accepts, so that a typo cannot be ignored.
static Error checkKeys(ArrayRef<NamedAttribute> attributes,
                       function_ref<bool(StringRef, Attribute)> isValid,
                       StringRef expected) {
  for (NamedAttribute attribute : attributes)
    if (StringRef name = attribute.getName();
        name.starts_with("misfold") && !isValid(name, attribute.getValue()))
      return makeError(formatv("{0} = {1} is not one of: {2}", name,
                               attribute.getValue(), expected));
  return Error::success();
}

static Error checkDefinition(func::FuncOp function) {
  // The evaluator would make up what such a function does.
  if (function.isExternal())
    return makeError("it has no body");
  auto isForFunction = [](StringRef key, Attribute value) {
    auto list = dyn_cast<ArrayAttr>(value);
    return (key == opKey && isa<StringAttr>(value)) ||
           (key == whenKey && isa<DictionaryAttr>(value)) ||
           (key == ignoreKey && list &&
            llvm::all_of(list, llvm::IsaPred<StringAttr>));
  };
  if (Error error = checkKeys(function->getAttrs(), isForFunction,
                              "misfold.op = \"OP\", misfold.when = {NAME = "
                              "VALUE}, misfold.ignore = [\"NAME\"]"))
    return error;
  auto isForArgument = [](StringRef key, Attribute value) {
    return (key == attributeKey && isa<StringAttr>(value)) ||
           (key == resultKey && isa<IntegerAttr>(value)) || key == defaultKey;
  };
  for (unsigned i = 0; i < function.getNumArguments(); ++i)
    if (Error error = checkKeys(
            function_interface_impl::getArgAttrs(function, i), isForArgument,
            "misfold.attribute = \"NAME\", misfold.default = VALUE, "
            "misfold.result = NUMBER"))
      return error;
  return Error::success();
}

Error Definitions::add(const CaseFile &file, OwningOpRef<ModuleOp> module,
                       function_ref<bool(StringRef op)> isOp) {
  bool definesAny = false;
  for (auto function : module->getOps<func::FuncOp>()) {
    auto refuse = [&](const Twine &cause) {
      return makeError(formatv("{0}:{1}: @{2}: ", file.path,
                               file.lineOf(function), function.getName()) +
                       cause);
    };
    if (Error error = checkDefinition(function))
      return refuse(llvm::toString(std::move(error)));
    auto named = function->getAttrOfType<StringAttr>(opKey);
    StringRef op = named ? named.getValue() : function.getName();
    if (!named && function.isPrivate() && !op.contains('.'))
      continue;
    if (!defines(op) && !isOp(op))
      return refuse("the compiler has no op '" + op +
                    "'. Name a definition after its op. A helper must be "
                    "private, and have no dot in its name");
    functions[op].push_back(function);
    definesAny = true;
  }
  if (!definesAny)
    return makeError(file.path + ": no function in it defines an op");
  modules.push_back(std::move(module));
  return Error::success();
}

//===-- Fitting a definition to an op -------------------------------------===//

/// The numbers in an attribute: a number, a dense tensor, or a list of numbers.
static std::optional<Tensor> numbersIn(Attribute attribute) {
  if (auto array = dyn_cast<DenseArrayAttr>(attribute);
      array && !array.getElementType().isInteger(1))
    attribute = DenseElementsAttr::getFromRawBuffer(
        RankedTensorType::get({array.size()}, array.getElementType()),
        array.getRawData());
  auto list = dyn_cast<ArrayAttr>(attribute);
  if (!list)
    return toTensor(attribute);
  Tensor all{ElementType::index(), {int64_t(list.size())}};
  for (Attribute element : list) {
    std::optional<Tensor> number = toTensor(element);
    if (!number || !number->shape.empty() ||
        (!all.elements.empty() && number->type != all.type))
      return std::nullopt;
    all.type = number->type;
    all.elements.push_back(number->elements.front());
  }
  return all;
}

/// The value of an argument of `type` for `attribute`. A unit attribute is
/// true.
static std::optional<Tensor> asArgument(Attribute attribute, Type type) {
  if (isa<UnitAttr>(attribute))
    attribute = BoolAttr::get(type.getContext(), true);
  std::optional<Tensor> value = numbersIn(attribute);
  std::optional<ElementType> wanted = elementTypeOf(type);
  if (!value || !wanted || !value->isExact() || isa<BaseMemRefType>(type) ||
      (!value->elements.empty() && value->type.isFloat() != wanted->isFloat()))
    return std::nullopt;
  bool isUnsigned = value->type.width == 1;
  if (auto typed = dyn_cast<TypedAttr>(attribute))
    isUnsigned |= getElementTypeOrSelf(typed.getType()).isUnsignedInteger();
  for (Element &x : value->elements.edit())
    x = wanted->isFloat()
            ? Element::number(*wanted, x.low())
            : Element::integer(*wanted, isUnsigned ? x.asUnsigned()
                                                   : x.asSigned(value->type));
  value->type = *wanted;
  return fitsType(*value, type) ? value : std::nullopt;
}

/// Builds the value of `argument`, which stands for an attribute or for the
/// shape of a result of `op`. Removes that attribute from `unused`.
static Expected<Value> buildArgument(OpBuilder &builder, func::FuncOp function,
                                     BlockArgument argument, Operation *op,
                                     NamedAttrList &unused) {
  unsigned number = argument.getArgNumber();
  Type type = argument.getType();
  if (auto result = function.getArgAttrOfType<IntegerAttr>(number, resultKey)) {
    uint64_t i = result.getValue().getLimitedValue();
    auto shaped = dyn_cast_if_present<RankedTensorType>(
        i < op->getNumResults() ? op->getResult(i).getType() : nullptr);
    if (!shaped || !shaped.hasStaticShape() || !canHold(type, shaped))
      return makeError(formatv("result {0} is not a static {1}", i, type));
    return tensor::EmptyOp::create(builder, op->getLoc(), shaped.getShape(),
                                   getElementTypeOrSelf(type));
  }
  auto name = function.getArgAttrOfType<StringAttr>(number, attributeKey);
  unused.erase(name);
  Attribute attribute = attributesOf(op).get(name);
  if (!attribute)
    attribute = function.getArgAttr(number, defaultKey);
  if (!attribute && type.isInteger(1))
    attribute = builder.getBoolAttr(false);
  if (!attribute)
    return makeError(formatv("the op has no attribute {0}, and the argument "
                             "has no misfold.default",
                             name));
  std::optional<Tensor> value = asArgument(attribute, type);
  if (!value)
    return makeError(formatv("the attribute {0} = {1} is not of type {2}",
                             name.getValue(), attribute, type));
  return buildConstant(builder, type, *value);
}

static Error checkTypes(TypeRange held, TypeRange given, StringRef what) {
  if (llvm::equal(held, given, canHold))
    return Error::success();
  return makeError(formatv("it has the {0} ({1}), and the op has ({2})", what,
                           llvm::make_range(held.begin(), held.end()),
                           llvm::make_range(given.begin(), given.end())));
}

/// Turns `function`, a copy of a definition, into the meaning of `op`: the
/// arguments that are not operands become constants.
static Error specialize(func::FuncOp function, Operation *op) {
  if (op->getNumRegions() != 0)
    return makeError("a definition cannot take the op's regions");
  NamedAttrList unused = attributesOf(op);
  if (auto wanted = function->getAttrOfType<DictionaryAttr>(whenKey))
    for (NamedAttribute attribute : wanted)
      if (unused.erase(attribute.getName()) != attribute.getValue())
        return makeError(formatv("it is for {0} = {1}",
                                 attribute.getName().getValue(),
                                 attribute.getValue()));
  if (auto ignored = function->getAttrOfType<ArrayAttr>(ignoreKey))
    for (StringAttr name : ignored.getAsRange<StringAttr>())
      unused.erase(name);

  auto builder = OpBuilder::atBlockBegin(&function.front());
  BitVector replaced(function.getNumArguments());
  for (BlockArgument argument : function.getArguments()) {
    unsigned number = argument.getArgNumber();
    if (!function.getArgAttr(number, attributeKey) &&
        !function.getArgAttr(number, resultKey))
      continue;
    Expected<Value> value =
        buildArgument(builder, function, argument, op, unused);
    if (!value)
      return value.takeError();
    if (value->getType() != argument.getType())
      *value = tensor::CastOp::create(builder, op->getLoc(), argument.getType(),
                                      *value);
    argument.replaceAllUsesWith(*value);
    replaced.set(number);
  }
  (void)function.eraseArguments(replaced);

  // Ignoring an attribute by accident would give the op a wrong meaning. A name
  // with a dialect's prefix is an annotation, which any pass may drop.
  for (NamedAttribute attribute : unused)
    if (!attribute.getName().getValue().contains('.'))
      return makeError(formatv("it does not mention the attribute {0}",
                               attribute.getName()));
  if (Error error = checkTypes(function.getArgumentTypes(),
                               op->getOperandTypes(), "operands"))
    return error;
  return checkTypes(function.getResultTypes(), op->getResultTypes(), "results");
}

OpMeaning Definitions::instantiate(Operation *op) {
  std::vector<std::string> misfits;
  for (func::FuncOp definition : functions.at(op->getName().getStringRef())) {
    OwningOpRef<func::FuncOp> copy = definition.clone();
    if (Error error = specialize(*copy, op)) {
      misfits.push_back(formatv("@{0} does not fit: {1}", definition.getName(),
                                llvm::toString(std::move(error))));
      continue;
    }
    // The copy needs the helpers of its module. It goes last, so that looking
    // up its name still finds the definition.
    definition->getBlock()->push_back(*copy);
    return {copy.release()};
  }
  return {nullptr, "the definition " + llvm::join(misfits, "; ")};
}

} // namespace misfold
