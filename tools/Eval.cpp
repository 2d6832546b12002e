//===- Eval.cpp - misfold eval --------------------------------------------===//

#include "oracles/evaluator/Checks.h"
#include "oracles/evaluator/Evaluator.h"
#include "support/io/Terminal.h"
#include "tools/Options.h"

namespace misfold {

namespace {
struct Evaluation {
  mlir::FunctionOpInterface function;
  Tensors inputs;
  Outcome outcome;
  /// The function's own expectations, and the line of each.
  std::vector<std::pair<Check, int>> checks;

  /// The outputs that are no results.
  ArrayRef<Tensor> effects() const {
    return ArrayRef(outcome.outputs).drop_while([](const Tensor &output) {
      return output.name.empty();
    });
  }
};
} // namespace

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

static std::string toText(Evaluation evaluation) {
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

static std::string toJSONText(Evaluation evaluation) {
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

/// What to print for each function, whether any gave values, and how many
/// expectations are unmet; or an error.
static json::Value evaluateChunk(const CaseFile &chunk, const RunLine &run,
                                 const EvalOptions &options) {
  Compiler compiler;
  bool isBadInput = false;
  Selection selection = options.selection;
  // With other inputs, a test's own expectations no longer hold.
  selection.purpose =
      selection.randomizes ? Purpose::Judging : Purpose::Reading;
  selection.isForShow = true;
  Expected<ParsedChunk> parsed =
      parseChunk(compiler, chunk, run, selection, &isBadInput);
  if (!parsed)
    return json::Object{{"error", jsonText(llvm::toString(parsed.takeError()))},
                        {"is_bad_input", isBadInput}};
  json::Array texts;
  bool hasValues = false;
  int64_t unmet = 0;
  for (const FunctionUnderTest &tested : parsed->functions) {
    const Case &testCase = tested.testCase;
    Evaluation evaluation{testCase.function(), {}, {{}, tested.obstacle}};
    if (!tested.obstacle) {
      evaluation.inputs = testCase.inputSets.front();
      evaluation.outcome = evaluateExpected(*testCase.module, testCase.entry,
                                            evaluation.inputs, options.profile);
    }
    if (!evaluation.outcome.failure &&
        StringRef(chunk.text).contains("check.expect_"))
      for (const Check &check : evaluateChecks(*testCase.module, testCase.entry,
                                               evaluation.inputs)) {
        evaluation.checks.emplace_back(check, chunk.lineOf(check.op));
        unmet += !check.failure.empty();
      }
    hasValues |= !evaluation.outcome.failure;
    texts.push_back(
        jsonText((options.json ? toJSONText : toText)(std::move(evaluation))));
  }
  return json::Object{
      {"texts", std::move(texts)}, {"has_values", hasValues}, {"unmet", unmet}};
}

Exit runEval(const EvalOptions &options) {
  Expected<CaseFile> file = CaseFile::read(options.file);
  if (!file)
    return fail(Exit::BadInput, file.takeError());
  RunLine run = passesFor(*file, std::nullopt).front();
  std::vector<std::string> texts, errors;
  bool hasValues = false;
  int64_t unmet = 0;
  for (const CaseFile &chunk : chunksFor(*file, options.selection)) {
    Reply reply = runIsolated(
        /*timeLimit=*/0, [&] { return evaluateChunk(chunk, run, options); });
    if (const auto *death = std::get_if<Death>(&reply)) {
      Refusal refusal = explainDeath(chunk, *death);
      if (refusal.status != Exit::BadInput)
        return fail(refusal.status, refusal.message);
      errors.push_back(refusal.message);
      continue;
    }
    const json::Object &answer = *std::get<json::Value>(reply).getAsObject();
    if (std::optional<StringRef> error = answer.getString("error")) {
      if (*answer.getBoolean("is_bad_input"))
        return fail(Exit::BadInput, *error);
      errors.push_back(error->str());
      continue;
    }
    llvm::append_range(texts,
                       decode<std::vector<std::string>>(*answer.get("texts")));
    hasValues |= *answer.getBoolean("has_values");
    unmet += *answer.getInteger("unmet");
  }

  for (const std::string &error : errors)
    fail(Exit::BadInput, error);
  if (texts.empty())
    return errors.empty()
               ? fail(Exit::BadInput, noFunction(file->path, options.selection))
               : Exit::BadInput;
  llvm::outs() << (options.json
                       ? "{\"results\":[" + llvm::join(texts, ",") + "]}\n"
                       : llvm::join(texts, ""));
  if (unmet > 0)
    return fail(Exit::Finding, counted(unmet, "unmet expectation"));
  return hasValues
             ? Exit::Success
             : fail(Exit::HarnessFailed, "no function could be evaluated");
}

} // namespace misfold
