//===- Evaluation.cpp - What misfold eval prints --------------------------===//

#include "report/Evaluation.h"

#include "support/io/Terminal.h"

namespace misfold {

static void printValue(raw_ostream &os, Type type, const Tensor &tensor) {
  if (type)
    os << type;
  else
    os << tensor.typeStr();
  if (auto shaped = llvm::dyn_cast_if_present<mlir::ShapedType>(type);
      shaped && !shaped.hasStaticShape())
    os << " of sizes " << formatIndices(tensor.shape);
  os << ":";
  for (const Element &element : tensor.elements)
    os << " " << element.str(tensor.type);
}

std::string toText(Evaluation evaluation) {
  auto &[function, inputs, outcome, checks] = evaluation;
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "@" << function.getName();
  if (outcome.failure)
    os << ": " << nameOf(outcome.failure->verdict) << ": "
       << outcome.failure->reason;
  for (auto [type, tensor] : llvm::zip(function.getArgumentTypes(), inputs))
    printValue(os << "\n  given ", type, tensor);
  for (auto [type, tensor] :
       llvm::zip(function.getResultTypes(), outcome.outputs))
    printValue(os << "\n  ", type, tensor);
  for (const Tensor &tensor : evaluation.effects())
    printValue(os << "\n  " << tensor.name << ", ", nullptr, tensor);
  for (const auto &[check, line] : checks)
    os << formatv("\n  {0} at line {1}: {2}", check.op->getName(), line,
                  check.failure.empty() ? "met" : "NOT met: " + check.failure);
  return printable(text) + "\n";
}

/// Writes a number where JSON has one, and otherwise a word: "nan", "poison".
/// An interval is written as its midpoint.
static void writeElement(json::OStream &out, ElementType type,
                         const Element &x) {
  if (!x.isKnown() || (type.isFloat() && !std::isfinite(x.low())))
    out.value(x.str(type));
  else if (!type.isFloat())
    out.rawValue(x.str(type));
  else if (x == Element::real(-0.0))
    // Most readers take "-0" for an integer, and lose its sign.
    out.rawValue("-0.0");
  else
    out.value(x.isExact() ? x.low() : x.low() / 2 + x.high() / 2);
}

static void writeOutput(json::OStream &out, Type type, const Tensor &tensor) {
  if (!type)
    out.attribute("name", jsonText(tensor.name));
  out.attribute("type",
                jsonText(type ? formatv("{0}", type).str() : tensor.typeStr()));
  out.attribute("shape", tensor.shape);
  out.attributeArray("values", [&] {
    for (const Element &x : tensor.elements)
      writeElement(out, tensor.type, x);
  });
  if (tensor.type.isFloat())
    out.attributeArray("errors", [&] {
      for (const Element &x : tensor.elements)
        out.value(x.isKnown() && !x.isExact() ? x.high() / 2 - x.low() / 2 : 0);
    });
}

std::string toJSONText(Evaluation evaluation) {
  auto &[function, inputs, outcome, checks] = evaluation;
  std::string text;
  llvm::raw_string_ostream os(text);
  json::OStream out(os);
  auto writeAll = [&](StringRef name, ArrayRef<Type> types,
                      ArrayRef<Tensor> tensors) {
    out.attributeArray(name, [&] {
      for (auto [type, tensor] : llvm::zip(types, tensors))
        out.object([&] { writeOutput(out, type, tensor); });
    });
  };
  out.object([&] {
    out.attribute("function", jsonText(function.getName()));
    out.attribute("status",
                  outcome.failure ? nameOf(outcome.failure->verdict) : "ok");
    out.attribute("reason",
                  jsonText(outcome.failure ? outcome.failure->reason : ""));
    writeAll("outputs", function.getResultTypes(), outcome.outputs);
    writeAll("inputs", function.getArgumentTypes(), inputs);
    writeAll("effects", std::vector<Type>(evaluation.effects().size()),
             evaluation.effects());
    out.attributeArray("expectations", [&] {
      for (const auto &[check, line] : checks)
        out.value(
            json::Object{{"op", jsonText(check.op->getName().getStringRef())},
                         {"line", line},
                         {"met", check.failure.empty()},
                         {"reason", jsonText(check.failure)}});
    });
  });
  return text;
}

} // namespace misfold
