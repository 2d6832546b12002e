//===- GivenInput.cpp - Parsing the values of --input ---------------------===//

#include "ir/case/GivenInput.h"

#include "ir/case/Constants.h"
#include "ir/values/Npy.h"
#include "support/io/Files.h"

#include "mlir/AsmParser/AsmParser.h"

using namespace mlir;

namespace misfold {

static Expected<Element> parseNumber(StringRef word, ElementType type) {
  if (word == "true" || word == "false")
    return Element::number(type, word == "true");
  double real = 0;
  int64_t integer = 0;
  uint64_t natural = 0;
  std::optional<Element> element;
  if (type.isFloat() && llvm::to_float(word, real))
    element = Element::number(type, real);
  else if (!type.isFloat() && !word.getAsInteger(10, integer))
    element = fitInteger(type, integer);
  else if (!type.isFloat() && !word.getAsInteger(10, natural))
    element = fitInteger(type, natural);
  if (!element)
    return makeError("'" + word + "' is no " + type.str());
  return *element;
}

/// Consumes a number or a nested list from the front of `text`, appends its
/// elements to `tensor`, and returns its shape.
static Expected<Shape> parseNested(StringRef &text, Tensor &tensor, int depth) {
  text = text.ltrim();
  if (!text.consume_front("[")) {
    StringRef word = text.substr(0, text.find_first_of(",] \t\r\n"));
    text = text.drop_front(word.size());
    if (Error error = parseNumber(word, tensor.type)
                          .moveInto(tensor.elements.edit().emplace_back()))
      return error;
    return Shape();
  }
  Shape inner;
  int64_t count = 0;
  for (; !(text = text.ltrim()).consume_front("]"); ++count) {
    if (depth > 64 || (count > 0 && !text.consume_front(",")))
      return makeError("expected ',' or ']'");
    Expected<Shape> next = parseNested(text, tensor, depth + 1);
    if (!next)
      return next;
    if (count > 0 && *next != inner)
      return makeError("the rows differ in length");
    inner = *next;
  }
  inner.insert(inner.begin(), count);
  return inner;
}

static Expected<Tensor> parseLiteral(StringRef text, Type type) {
  Tensor tensor{*elementTypeOf(type)};
  if (Error error = parseNested(text, tensor, 0).moveInto(tensor.shape))
    return error;
  if (!text.trim().empty())
    return makeError("unexpected '" + text.trim() + "' after the value");
  auto shaped = dyn_cast<ShapedType>(type);
  if (tensor.shape.empty() && shaped && shaped.hasStaticShape()) {
    tensor.shape = shaped.getShape().vec();
    tensor.elements = Elements::repeating({tensor.elements.front()},
                                          numElements(tensor.shape));
  }
  return tensor;
}

static Expected<Tensor> parseAnyForm(StringRef text, Type type) {
  if (text.ends_with(".npy")) {
    Expected<std::string> bytes = readFile(text.ltrim('@'));
    if (!bytes)
      return bytes.takeError();
    auto read = readNpy(*bytes, *elementTypeOf(type));
    if (const auto *error = std::get_if<std::string>(&read))
      return makeError(*error);
    return std::get<Tensor>(std::move(read));
  }
  if (!text.contains(':'))
    return parseLiteral(text, type);
  ScopedDiagnosticHandler quiet(type.getContext(), [](Diagnostic &) {});
  Attribute attribute = parseAttribute(text, type.getContext());
  auto dense = dyn_cast_if_present<ElementsAttr>(attribute);
  if (attribute && (!dense || dense.getNumElements() <= maxDenseElements))
    if (std::optional<Tensor> tensor = toTensor(attribute))
      return *tensor;
  return makeError("expected a number or a dense attribute");
}

Expected<std::optional<Tensor>> readInput(StringRef text, Type type) {
  if (text == "_")
    return std::nullopt;
  auto refuse = [&](const Twine &cause) {
    return makeError("--input " + text + ": " + cause);
  };
  if (partTypeOf(type))
    return refuse("complex numbers cannot be given; use _ to generate them");
  if (!elementTypeOf(type))
    return refuse(formatv("misfold does not support the type {0}", type));
  Expected<Tensor> tensor = parseAnyForm(text, type);
  if (!tensor)
    return refuse(llvm::toString(tensor.takeError()));
  if (!fitsType(*tensor, type))
    return refuse(formatv("a {0} does not fit {1}", tensor->typeStr(), type));
  return std::move(*tensor);
}

} // namespace misfold
