//===- Eval.cpp - misfold eval --------------------------------------------===//

#include "oracles/evaluator/Evaluator.h"
#include "tools/Options.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using mlir::func::FuncOp;

namespace misfold {

using Results = std::vector<std::pair<FuncOp, Outcome>>;

static void printText(raw_ostream &os, const Results &results) {
  for (auto [function, outcome] : results) {
    os << "@" << function.getName();
    if (outcome.failure)
      os << ": " << nameOf(outcome.failure->verdict) << ": "
         << outcome.failure->reason;
    for (auto [type, tensor] :
         llvm::zip(function.getResultTypes(), outcome.outputs)) {
      os << "\n  " << type;
      if (auto shaped = dyn_cast<mlir::ShapedType>(type);
          shaped && !shaped.hasStaticShape())
        os << " of sizes " << formatIndices(tensor.shape);
      os << ":";
      for (const Element &element : tensor.elements)
        os << " " << element.str(tensor.type);
    }
    os << "\n";
  }
}

/// A number where JSON has one, and otherwise a word: "nan", "poison".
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
  out.attribute("type", formatv("{0}", type).str());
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

static void writeResult(json::OStream &out, FuncOp function,
                        const Outcome &outcome) {
  out.attribute("function", jsonText(function.getName()));
  out.attribute("status",
                outcome.failure ? nameOf(outcome.failure->verdict) : "ok");
  out.attribute("reason",
                jsonText(outcome.failure ? outcome.failure->reason : ""));
  out.attributeArray("outputs", [&] {
    for (auto [type, tensor] :
         llvm::zip(function.getResultTypes(), outcome.outputs))
      out.object([&] { writeOutput(out, type, tensor); });
  });
}

static void printAsJSON(raw_ostream &os, const Results &results) {
  json::OStream out(os);
  out.object([&] {
    out.attributeArray("results", [&] {
      for (const auto &[function, outcome] : results)
        out.object([&] { writeResult(out, function, outcome); });
    });
  });
  os << "\n";
}

/// What to print, and whether any function gave values.
static Expected<json::Value> evaluateFile(const CaseFile &file,
                                          const EvalOptions &options) {
  Compiler compiler;
  Expected<OwningOpRef<ModuleOp>> module = file.parse(compiler.context());
  if (!module)
    return module.takeError();
  auto main = (*module)->lookupSymbol<FuncOp>("main");
  bool onlyMain = main && main.getNumArguments() == 0;
  Results results;
  for (auto function : (*module)->getOps<FuncOp>()) {
    if (onlyMain ? function != main : function.isExternal())
      continue;
    results.emplace_back(
        function,
        function.getNumArguments() == 0
            ? evaluateExpected(**module, function.getName(), {},
                               options.profile)
            : Outcome{{}, Failure{Verdict::Unsupported, "it takes arguments"}});
  }
  if (results.empty())
    return makeError(file.path + ": there is no function to evaluate");

  std::string text;
  llvm::raw_string_ostream os(text);
  (options.json ? printAsJSON : printText)(os, results);
  return json::Object{{"text", jsonText(text)},
                      {"has_values", llvm::any_of(results, [](auto &result) {
                         return !result.second.failure;
                       })}};
}

Exit runEval(const EvalOptions &options) {
  auto reply = withFile(options.file, [&](const CaseFile &file) {
    return evaluateFile(file, options);
  });
  if (const auto *refusal = std::get_if<Refusal>(&reply))
    return fail(refusal->status, refusal->message);
  const json::Object &result = *std::get<json::Value>(reply).getAsObject();
  llvm::outs() << *result.getString("text");
  llvm::outs().flush();
  return *result.getBoolean("has_values")
             ? Exit::Success
             : fail(Exit::HarnessFailed, "no function could be evaluated");
}

} // namespace misfold
