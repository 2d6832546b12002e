//===- FrozenCases.cpp - Cases that outlast their generator ---------------===//

#include "benchmarks/FrozenCases.h"

#include "compiler/isolation/Isolated.h"
#include "compiler/isolation/Worker.h"
#include "generators/recipes/Recipes.h"
#include "ir/case/CaseFile.h"
#include "ir/case/Codegen.h"
#include "ir/case/Constants.h"

#include <charconv>

namespace misfold {

static constexpr llvm::StringLiteral separator = "// -----\n";
static constexpr llvm::StringLiteral inputsKey = "// inputs:";
static constexpr llvm::StringLiteral scriptsStart = "\nmodule @scripts";
static constexpr double limitSeconds = 1;

Recipe plainTuning() {
  // With them, a case would pass on only some machines.
  return {Codegen::withoutBf16Instructions()};
}

Recipe fastTuning() {
  return {{Codegen::stepName.str(), "fast-isel"}, plainTuning().front()};
}

Plan ordinaryPlan() {
  Plan plan{.targets = {findTarget("rewrite")}, .seed = 1};
  for (const Family &family : allFamilies())
    plan.families.push_back(&family);
  return plan;
}

/// The fewest digits that give `x` back.
static std::string write(const Element &x, ElementType type) {
  if (!type.isFloat())
    return x.str(type);
  char text[32];
  return {text, type == ElementType::f64()
                    ? std::to_chars(text, std::end(text), x.low()).ptr
                    : std::to_chars(text, std::end(text), float(x.low())).ptr};
}

static Element read(StringRef text, ElementType type) {
  auto as = [&](auto value) {
    std::from_chars(text.begin(), text.end(), value);
    return value;
  };
  if (!type.isFloat())
    return Element::integer(type, as(int64_t()));
  return Element::real(type == ElementType::f64() ? as(0.0) : as(0.0F));
}

static std::string freeze(const Case &testCase) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << CaseHeader{toString(testCase.recipe)}.str();
  for (const Tensors &inputs : testCase.inputSets) {
    os << inputsKey;
    for (const Tensor &input : inputs) {
      llvm::interleave(input.shape, os << " ", "x");
      llvm::interleave(
          input.elements, os << "=",
          [&](const Element &x) { os << write(x, input.type); }, ",");
    }
    os << "\n";
  }
  std::string program = printProgram(*testCase.module);
  for (StringRef line : llvm::split(StringRef(program).trim(), '\n'))
    os << line.trim() << "\n";
  return text + scriptModule(testCase.recipe);
}

static Tensors readInputs(StringRef line, ArrayRef<Type> types) {
  auto partsOf = [](StringRef text, StringRef between) {
    SmallVector<StringRef> parts;
    llvm::SplitString(text, parts, between);
    return parts;
  };
  Tensors inputs;
  for (auto [word, type] : llvm::zip_equal(partsOf(line, " "), types)) {
    Tensor &input = inputs.emplace_back(*elementTypeOf(type));
    auto [sizes, values] = word.split('=');
    for (StringRef size : partsOf(sizes, "x"))
      size.getAsInteger(10, input.shape.emplace_back());
    for (StringRef value : partsOf(values, ","))
      input.elements.push_back(read(value, input.type));
  }
  return inputs;
}

Case thaw(mlir::MLIRContext &context, StringRef text) {
  CaseFile file = CaseFile::fromText("frozen", text.split(scriptsStart).first);
  Case testCase{llvm::cantFail(file.parse(context)), "kernel"};
  Recipe recipe = llvm::cantFail(parseRecipe(file.header.passes));
  readScripts(recipe, text);
  testCase.recipe = withRounding(std::move(recipe));
  for (StringRef line : llvm::split(text, '\n'))
    if (line.consume_front(inputsKey))
      testCase.inputSets.push_back(
          readInputs(line, testCase.function().getArgumentTypes()));
  return testCase;
}

static bool passes(CompilerSet &compilers, StringRef text) {
  Case testCase = thaw(compilers.context(), text);
  auto passesOn = [&](const Target &target, Recipe tuning) {
    testCase.tuning = std::move(tuning);
    return judge({compilers, target}, testCase).verdict == Verdict::Pass;
  };
  return passesOn(rewriteTarget(), {}) && passesOn(cpuTarget(), fastTuning()) &&
         passesOn(cpuTarget(), plainTuning());
}

std::string freezeCases(CompilerSet &compilers, size_t count) {
  Plan plan = ordinaryPlan();
  std::vector<std::string> texts;
  std::optional<Worker> worker;
  for (uint64_t index = 0; texts.size() < count; ++index) {
    CaseSpec draw;
    Case testCase = plan.generate(compilers.context(), {index}, draw).testCase;
    testCase.recipe = settleIsolated(compilers, testCase, limitSeconds);
    std::string text = freeze(testCase);
    if (thaw(compilers.context(), text).inputSets != testCase.inputSets)
      llvm::reportFatalInternalError("these inputs do not survive:\n" +
                                     Twine(text));

    if (!worker)
      worker
          .emplace([&](const json::Value &request) -> json::Value {
            return passes(compilers, *request.getAsString());
          })
          .crashContext()
          .timeLimit = limitSeconds;
    worker->send(text);
    Reply reply = worker->receive();
    if (const auto *value = std::get_if<json::Value>(&reply);
        value && *value == true)
      texts.push_back(std::move(text));
    else
      worker.reset();
  }
  return llvm::join(texts, separator);
}

SmallVector<StringRef> splitCases(StringRef text) {
  return llvm::to_vector(llvm::split(text, separator));
}

} // namespace misfold
