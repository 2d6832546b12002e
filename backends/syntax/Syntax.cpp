//===- Syntax.cpp - The target that parses with tree-sitter ---------------===//

#include "backends/Targets.h"
#include "compiler/tool/ProjectTools.h"
#include "compiler/tool/ToolFailure.h"

#include "mlir/IR/AsmState.h"

using namespace mlir;

namespace misfold {

/// tree-sitter's Python package has no command line, so a script gives it one.
static constexpr ProjectTool syntaxDriver = {
    "%syntax", "backends/syntax/parse_mlir.py", "tree_sitter_mlir"};
static constexpr ProjectTool syntaxTools[] = {syntaxDriver};
static constexpr Project syntaxProject = {
    .name = "syntax", .fullName = "tree-sitter-mlir", .tools = syntaxTools};

/// `--syntax-lowered=50` first runs that percentage of the cpu lowering's
/// steps, so that the grammar is tested on low-level dialects too.
static constexpr StringLiteral depthSetting = "syntax-lowered";

namespace {
/// A module's text in the custom or generic form, and where each op starts in
/// it.
struct Printed {
  std::string text;
  AsmState::LocationMap places;
};

class Syntax : public Target {
  StringRef name() const override { return "syntax"; }
  const Project *project() const override { return &syntaxProject; }
  bool takesInputs() const override { return true; }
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
                               const CompilerSet &) const override {
    return {inputSets.size(),
            {{},
             Failure{Verdict::Unsupported,
                     "the syntax target only parses programs"}}};
  }

  bool onlyReads() const override { return true; }
  Judgement read(ModuleOp module) const override;
  ProjectTest writeTest(const Case &testCase, const Judgement &finding,
                        const Tensors &, const Toolchain &) const override;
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
  // Stop before the entry function stops being a `func.func`.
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

/// The name of the last op that starts on or before `line`, counted from 1.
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
      runTool({syntaxDriver.name.str()},
              both[0].text + "// -----\n" + both[1].text, {driverSeconds()});
  if (result.status == 0)
    return {};
  Culprit culprit{.pass = syntaxProject.fullName.str()};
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

ProjectTest Syntax::writeTest(const Case &testCase, const Judgement &finding,
                              const Tensors &, const Toolchain &) const {
  const Culprit &culprit = finding.culprit;
  std::string text = print(*testCase.module, culprit.pattern).text;
  std::string rule(80, '=');
  // The expected tree is left as a placeholder, because only the fixed grammar
  // can give it.
  return {{{syntaxDriver.name.str(), "%s"}},
          text,
          formatv("{0}\n{1} in its {2}\n{0}\n\n{3}\n{4}\n\n(toplevel)\n", rule,
                  culprit.op, culprit.pattern, text, std::string(80, '-'))};
}

std::vector<TargetEntry> syntaxTargets(DeviceKind) {
  static const Syntax target;
  return {{target, /*share=*/16}};
}

} // namespace misfold
