//===- Syntax.cpp - The target that parses with tree-sitter ---------------===//

#include "backends/Targets.h"
#include "compiler/tool/Dumps.h"
#include "compiler/tool/ToolFailure.h"
#include "compiler/tool/Tools.h"

#include "mlir/IR/AsmState.h"

using namespace mlir;

namespace misfold {

/// `--syntax-lowered=50` takes a program that many percent of the way through
/// the cpu lowering first, so that the lower dialects are printed too.
static constexpr StringLiteral depthSetting = "syntax-lowered";

namespace {
/// One form of a module, and where each op starts in it.
struct Printed {
  std::string text;
  AsmState::LocationMap places;
};

class Syntax : public Target, public ForeignCompiler {
  StringRef name() const override { return "syntax"; }
  const ForeignCompiler *foreign() const override { return this; }
  bool runsCode() const override { return false; }
  bool hasStockRunner() const override { return false; }
  bool hasSetting(const Step &step) const override {
    return step.name == depthSetting;
  }
  Recipe drawTuning(function_ref<unsigned(unsigned)> below) const override {
    return below(2)
               ? Recipe{{depthSetting.str(), std::to_string(1 + below(100))}}
               : Recipe();
  }
  Recipe lowering(ModuleOp module, const Recipe &tuning) const override;
  std::vector<Outcome> execute(const Case &, ModuleOp,
                               ArrayRef<Tensors> inputSets,
                               const Compiler &) const override {
    return {inputSets.size(),
            {{}, Failure{Verdict::Unsupported, "a grammar runs nothing"}}};
  }

  bool onlyReads() const override { return true; }
  Judgement read(ModuleOp module) const override;
  ForeignTest test(const Case &testCase, const Judgement &finding,
                   const Tensors &, const Compiler &) const override;
  StringRef testSuffix() const override { return ".txt"; }
};
} // namespace

Recipe Syntax::lowering(ModuleOp module, const Recipe &tuning) const {
  size_t percent = 0;
  for (const Step &step : tuning)
    if (hasSetting(step))
      llvm::to_integer(step.options, percent);
  if (percent == 0 || !cpuTarget().hasWorkFor(module))
    return {};
  Recipe steps = cpuTarget().lowering(module, {});
  // The entry is to stay a `func.func`.
  size_t most = std::ranges::find(steps, "convert-func-to-llvm", &Step::name) -
                steps.begin();
  steps.resize(most * std::min<size_t>(percent, 100) / 100);
  return steps;
}

static constexpr StringLiteral forms[] = {"custom form", "generic form"};

static Printed print(ModuleOp module, StringRef form) {
  Printed printed;
  AsmState state(module, OpPrintingFlags().printGenericOpForm(form == forms[1]),
                 &printed.places);
  llvm::raw_string_ostream os(printed.text);
  module->print(os, state);
  printed.text = StringRef(printed.text).rtrim().str() + "\n";
  return printed;
}

/// The last op that starts on `line`, which counts from 1, or before it.
static std::string opAt(const Printed &printed, unsigned line) {
  std::pair<unsigned, unsigned> best;
  std::string name;
  for (const auto &[op, place] : printed.places)
    if (place.first <= line && place > best)
      std::tie(best, name) = std::pair(place, op->getName().getStringRef());
  return name;
}

Judgement Syntax::read(ModuleOp module) const {
  std::array both = {print(module, forms[0]), print(module, forms[1])};
  ProgramResult result =
      runTool({syntaxDriver.str()}, both[0].text + "// -----\n" + both[1].text,
              {compilerSeconds()});
  if (result.status == 0)
    return {};
  Culprit culprit{.pass = fullNameOf(Project::Syntax).str()};
  if (std::optional<Failure> death = failureOf(result))
    return {death->verdict, death->reason, culprit};

  StringRef report = result.output;
  unsigned line = 0;
  if (report.consumeInteger(10, line))
    return {Verdict::Unsupported,
            "the grammar cannot be loaded: " +
                StringRef(result.errors).trim().rsplit('\n').second.str()};
  unsigned first = StringRef(both[0].text).count('\n') + 1;
  bool isGeneric = line > first;
  culprit.pattern = forms[isGeneric];
  culprit.op = opAt(both[isGeneric], isGeneric ? line - first : line);
  return {Verdict::InvalidIR, report.split("error: ").second.trim().str(),
          culprit};
}

ForeignTest Syntax::test(const Case &testCase, const Judgement &finding,
                         const Tensors &, const Compiler &) const {
  const Culprit &culprit = finding.culprit;
  std::string text = print(*testCase.module, culprit.pattern).text;
  std::string rule(80, '=');
  // Only the grammar, once it is mended, can say what the tree is.
  return {{{syntaxDriver.str(), "%s"}},
          text,
          formatv("{0}\n{1} in its {2}\n{0}\n\n{3}\n{4}\n\n(toplevel)\n", rule,
                  culprit.op, culprit.pattern, text, std::string(80, '-'))};
}

const Target &syntaxTarget() {
  static const Syntax target;
  return target;
}

} // namespace misfold
