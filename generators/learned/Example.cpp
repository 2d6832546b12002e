//===- Example.cpp - One use of a user's op, and changes to it ------------===//

#include "generators/learned/Example.h"

#include "generators/engine/Operands.h"
#include "ir/case/Case.h"
#include "ir/case/CaseFile.h"
#include "ir/case/Constants.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace misfold {

static Type elementIfTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() && size_t(tensor.getRank()) <= maxRank
             ? tensor.getElementType()
             : type;
}

bool isPlain(Type type) {
  Type element = elementIfTensor(type);
  return element.isSignlessIntOrIndexOrFloat() && elementTypeOf(element);
}

bool isUsersType(Type type) { return isa<OpaqueType>(elementIfTensor(type)); }

ArrayRef<int64_t> sizesOf(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getShape() : ArrayRef<int64_t>();
}

static Type mapSizes(Type type, function_ref<int64_t(int64_t)> map) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.clone(llvm::map_to_vector(tensor.getShape(), map))
                : type;
}

static Type withDynamicSizes(Type type) {
  return mapSizes(type, [](int64_t) { return ShapedType::kDynamic; });
}

std::string kindOf(Type type) { return formatv("{0}", withDynamicSizes(type)); }

std::optional<Example> Example::of(Operation *op) {
  auto isUsable = [](Type type) { return isPlain(type) || isUsersType(type); };
  if (op->getNumResults() == 0 || op->getNumSuccessors() != 0 ||
      inputsOf(op).size() != op->getNumOperands() ||
      !llvm::all_of(op->getOperandTypes(), isUsable) ||
      !llvm::all_of(op->getResultTypes(), isUsable))
    return std::nullopt;
  Example example(outline(op));
  if (!llvm::hasSingleElement(*example.module->getBody()))
    return std::nullopt;
  // A generated program will not have the attributes of the test's module.
  (*example.module)->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  example.mapTypes([](Type type) {
    return mapSizes(type, [](int64_t size) {
      return ShapedType::isDynamic(size) ? 3 : size;
    });
  });
  return example;
}

Example::Example(StringRef text, MLIRContext &context)
    : module(
          llvm::cantFail(CaseFile::fromText("example", text).parse(context))) {}

std::string Example::text() const { return printProgram(*module); }

/// Visits the types in the order of numbers().
void Example::mapTypes(function_ref<Type(Type)> map) {
  Operation *example = op();
  auto retype = [&](ValueRange values) {
    for (Value value : values)
      value.setType(map(value.getType()));
  };
  retype(example->getOperands());
  retype(example->getResults());
  example->walk([&](Block *block) {
    retype(block->getArguments());
    for (Operation &inner : *block)
      retype(inner.getResults());
  });
  cast<func::FuncOp>(example->getParentOp())
      .setType(FunctionType::get(example->getContext(),
                                 example->getOperandTypes(),
                                 example->getResultTypes()));
}

/// `attribute` with `map` applied to an integer, or to a list of them.
static Attribute mapIntegers(Attribute attribute,
                             function_ref<int64_t(int64_t)> map) {
  MLIRContext *context = attribute.getContext();
  if (auto number = dyn_cast<IntegerAttr>(attribute)) {
    unsigned width = number.getValue().getBitWidth();
    if (width < 8 || width > 64)
      return attribute;
    return IntegerAttr::get(number.getType(),
                            APInt(width, map(number.getValue().getSExtValue()),
                                  /*isSigned=*/true, /*implicitTrunc=*/true));
  }
  if (auto list = dyn_cast<DenseI64ArrayAttr>(attribute))
    return DenseI64ArrayAttr::get(context,
                                  llvm::map_to_vector(list.asArrayRef(), map));
  if (auto list = dyn_cast<DenseI32ArrayAttr>(attribute))
    return DenseI32ArrayAttr::get(
        context, llvm::map_to_vector(list.asArrayRef(), [&](int32_t number) {
          return int32_t(map(number));
        }));
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    return ArrayAttr::get(context, llvm::map_to_vector(list, [&](Attribute x) {
                            return mapIntegers(x, map);
                          }));
  return attribute;
}

void Example::mapNumbers(function_ref<int64_t(int64_t)> map) {
  mapTypes([&](Type type) { return mapSizes(type, map); });
  for (NamedAttribute attribute :
       attributesOf(op()).getDictionary(module->getContext()))
    if (!attribute.getName().getValue().ends_with("SegmentSizes"))
      setAttribute(attribute.getName(), mapIntegers(attribute.getValue(), map));
}

Shape Example::numbers() const {
  Shape all;
  clone().mapNumbers([&](int64_t number) { return all.emplace_back(number); });
  return all;
}

void Example::setNumbers(ArrayRef<int64_t> numbers) {
  mapNumbers([&](int64_t) { return numbers.consume_front(); });
}

size_t Example::firstSizeOf(unsigned i) const {
  size_t count = 0;
  for (Value operand : op()->getOperands().take_front(i))
    count += sizesOf(operand.getType()).size();
  return count;
}

size_t Example::countSizes() const {
  size_t count = 0;
  clone().mapTypes([&](Type type) {
    count += sizesOf(type).size();
    return type;
  });
  return count;
}

Type Example::mainElement() const {
  for (TypeRange types :
       {TypeRange(op()->getResultTypes()), TypeRange(op()->getOperandTypes())})
    if (auto plain = llvm::find_if(types, isPlain); plain != types.end())
      return getElementTypeOrSelf(*plain);
  return nullptr;
}

void Example::replaceMainElement(Type element) {
  Type old = mainElement();
  mapTypes([&](Type type) {
    return type.replace(
        [&](Type part) { return part == old ? element : part; });
  });
}

void Example::makeSizesDynamic() { mapTypes(withDynamicSizes); }

void Example::setAttribute(StringRef name, Attribute value) {
  Operation *example = op();
  auto properties =
      dyn_cast_if_present<DictionaryAttr>(example->getPropertiesAsAttribute());
  bool isDiscardable = name.contains('.') || example->getDiscardableAttr(name);
  NamedAttrList list(isDiscardable ? example->getRawDictionaryAttrs()
                                   : properties);
  if (value)
    list.set(name, value);
  else
    list.erase(name);
  DictionaryAttr changed = list.getDictionary(example->getContext());
  if (isDiscardable)
    example->setDiscardableAttrs(changed);
  else
    (void)example->setPropertiesFromAttribute(
        changed.empty() ? Attribute() : changed, nullptr);
}

} // namespace misfold
