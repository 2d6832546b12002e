//===- LitTest.cpp - A case as a lit test for the stock tools -------------===//

#include "oracles/lit/LitTest.h"

#include "core/Subprocess.h"
#include "oracles/lit/Checker.h"

namespace misfold {

static constexpr size_t lineWidth = 78;

static std::string commandLines(ArrayRef<Command> pipeline,
                                const std::string &prefix) {
  std::string text, line = prefix;
  auto breakLine = [&](StringRef next) {
    text += line + " \\\n";
    line = next;
  };
  for (const Command &command : pipeline) {
    if (&command != pipeline.begin())
      breakLine(prefix + " |");
    for (const std::string &argument : command) {
      std::string word = shellCommand(argument);
      if (line.size() + 1 + word.size() > lineWidth && !line.ends_with("  "))
        breakLine(prefix + "  ");
      line += " " + word;
    }
  }
  return text + line + "\n";
}

LitTest LitTest::compiling(const Case &testCase, const Recipe &steps) {
  LitTest test{.header = {toString(testCase.recipe), toString(testCase.tuning)},
               .pipeline = {{"mlir-opt", "%s"}},
               .body = printProgram(*testCase.module)};
  Recipe all = steps;
  if (std::string scripts = scriptModule(steps); !scripts.empty()) {
    test.body += "\n" + scripts;
    auto lastScript = llvm::find_if(llvm::reverse(all), [](const Step &step) {
      return !step.script.empty();
    });
    all.insert(lastScript.base(), Step{"symbol-dce"});
  }
  llvm::append_range(test.pipeline.front(), toArguments(all));
  return test;
}

LitTest LitTest::running(const Case &testCase, const Recipe &steps,
                         const Tensors &expected) {
  LitTest test = compiling(testCase, steps);
  test.body +=
      "\n" + checkerText(testCase.function().getResultTypes(), expected);
  test.pipeline.push_back({"mlir-runner", "-O0", "-e", checkerEntry.str(),
                           "-entry-point-result=void",
                           "-shared-libs=%mlir_c_runner_utils"});
  test.pipeline.push_back({"FileCheck", "%s"});
  return test;
}

LitTest LitTest::checking(const Case &testCase, const Target &target,
                          const std::optional<Recipe> &steps) {
  LitTest test = compiling(testCase, steps.value_or(testCase.recipe));
  if (steps)
    test.body += "\n// To lower it with the stock tools:\n" +
                 commandLines(test.pipeline, "//  ");
  test.header.target = target.name();
  test.pipeline = {{"misfold", "check", "%s", "--target=" + target.name().str(),
                    "--device=" + target.device().str()}};
  return test;
}

/// Puts `prefix` before each tool but FileCheck.
static void wrapTools(std::vector<Command> &pipeline, const Command &prefix) {
  for (Command &command : pipeline)
    if (command.front() != "FileCheck")
      command.insert(command.begin(), prefix.begin(), prefix.end());
}

void LitTest::perturbHeap() {
  // The thread cache would hand out and take back small blocks unfilled.
  wrapTools(pipeline, {"env", "MALLOC_PERTURB_=165",
                       "GLIBC_TUNABLES=glibc.malloc.tcache_count=0"});
}

void LitTest::limitTime(unsigned seconds) {
  wrapTools(pipeline, {"timeout", std::to_string(seconds)});
}

std::string LitTest::str() const {
  std::string text;
  for (StringRef line : llvm::split(summary, '\n'))
    text += StringRef("// " + line.str()).rtrim().str() + "\n";
  return text + "//\n" + header.str() + "\n" +
         (pipeline.front().front() == "misfold" ? "// REQUIRES: misfold\n"
                                                : "") +
         commandLines(pipeline, "// RUN:") + "\n" + body;
}

} // namespace misfold
