//===- Eval.cpp - misfold eval --------------------------------------------===//

#include "oracles/evaluator/Evaluator.h"
#include "tools/Options.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace misfold {

/// A number where JSON has one, and otherwise a word: "nan", "poison".
static json::Value elementToJSON(ElementType type, const Element &element) {
  if (!element.isKnown() || (type.isFloat() && !std::isfinite(element.low())))
    return element.str(type);
  if (!type.isFloat())
    return type.width == 1 ? int64_t(element.asUnsigned())
                           : element.asSigned(type);
  return element.isExact() ? element.low()
                           : element.low() / 2 + element.high() / 2;
}

static json::Value outputToJSON(Type type, const Tensor &tensor) {
  json::Array values, errors;
  for (const Element &element : tensor.elements) {
    values.push_back(elementToJSON(tensor.type, element));
    bool isBounded = element.isKnown() && !element.isExact();
    errors.push_back(isBounded ? element.high() / 2 - element.low() / 2 : 0);
  }
  json::Object output{{"type", formatv("{0}", type).str()},
                      {"shape", tensor.shape},
                      {"values", std::move(values)}};
  if (tensor.type.isFloat())
    output["errors"] = std::move(errors);
  return output;
}

static std::string outputToText(Type type, const Tensor &tensor) {
  std::string text = formatv("  {0}", type);
  if (auto shaped = dyn_cast<mlir::ShapedType>(type);
      shaped && !shaped.hasStaticShape())
    text += " of sizes " + formatIndices(tensor.shape);
  text += ":";
  for (const Element &element : tensor.elements)
    text += " " + element.str(tensor.type);
  return text + "\n";
}

/// Evaluates one function. The result has its "text" for a person too.
static json::Value evaluateFunction(mlir::func::FuncOp function,
                                    const Profile &profile) {
  Outcome outcome{{}, Failure{Verdict::Unsupported, "it takes arguments"}};
  if (function.getNumArguments() == 0)
    outcome = evaluateExpected(cast<ModuleOp>(function->getParentOp()),
                               function.getName(), {}, profile);

  json::Object result{{"function", jsonText(function.getName())},
                      {"status", "ok"}};
  std::string text = "@" + function.getName().str();
  if (outcome.failure) {
    result["status"] = nameOf(outcome.failure->verdict);
    result["reason"] = jsonText(outcome.failure->reason);
    text += formatv(": {0}: {1}", nameOf(outcome.failure->verdict),
                    outcome.failure->reason);
  }
  text += "\n";
  json::Array outputs;
  for (auto [type, tensor] :
       llvm::zip(function.getResultTypes(), outcome.outputs)) {
    outputs.push_back(outputToJSON(type, tensor));
    text += outputToText(type, tensor);
  }
  result["outputs"] = std::move(outputs);
  result["text"] = jsonText(text);
  return result;
}

static Expected<json::Value> evaluateFile(const CaseFile &file,
                                          const Profile &profile) {
  Compiler compiler;
  Expected<OwningOpRef<ModuleOp>> module = file.parse(compiler.context());
  if (!module)
    return module.takeError();
  auto main = (*module)->lookupSymbol<mlir::func::FuncOp>("main");
  bool onlyMain = main && main.getNumArguments() == 0;
  json::Array results;
  for (auto function : (*module)->getOps<mlir::func::FuncOp>())
    if (onlyMain ? function == main : !function.isExternal())
      results.push_back(evaluateFunction(function, profile));
  if (results.empty())
    return makeError(file.path + ": there is no function to evaluate");
  return results;
}

Exit runEval(const EvalOptions &options) {
  auto reply = withFile(options.file, [&](const CaseFile &file) {
    return evaluateFile(file, options.profile);
  });
  if (const auto *refusal = std::get_if<Refusal>(&reply))
    return fail(refusal->status, refusal->message);

  json::Value &results = std::get<json::Value>(reply);
  bool hasValues = false;
  for (json::Value &value : *results.getAsArray()) {
    json::Object &result = *value.getAsObject();
    hasValues |= result.getString("status") == "ok";
    if (!options.json)
      llvm::outs() << *result.getString("text");
    result.erase("text");
  }
  if (options.json)
    printJSON(json::Object{{"results", results}});
  llvm::outs().flush();
  return hasValues
             ? Exit::Success
             : fail(Exit::HarnessFailed, "no function could be evaluated");
}

} // namespace misfold
