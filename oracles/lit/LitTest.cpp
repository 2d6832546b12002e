//===- LitTest.cpp - A case as a lit test for the stock tools -------------===//

#include "oracles/lit/LitTest.h"

#include "compiler/linked/RoundTrip.h"
#include "compiler/tool/OptTool.h"
#include "ir/case/Codegen.h"
#include "oracles/lit/Checker.h"

#include "compiler/tool/Tools.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace misfold {

static constexpr size_t lineWidth = 78;

std::string commandLines(ArrayRef<Command> pipeline,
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

static std::string baseName(StringRef path) {
  return llvm::sys::path::filename(path).str();
}

static std::string pluginFlag(StringRef path) {
  return "--load-pass-plugin=%plugins/" + baseName(path);
}

static Command optCommand(Compiler &compiler, StringRef tool,
                          ArrayRef<std::string> plugins, Recipe steps) {
  Command command = {baseName(tool)};
  llvm::append_range(command, llvm::map_range(plugins, pluginFlag));
  // The passes of a plugin have no flags.
  bool isPipeline = !plugins.empty() || llvm::any_of(steps, [](auto &step) {
    return !step.anchors.empty();
  });
  if (!isPipeline)
    llvm::append_range(command, toArguments(steps));
  else
    command.push_back(
        "--pass-pipeline=" +
        toPipeline(
            llvm::expectedToOptional(compiler.nest(steps)).value_or(steps)));
  return command;
}

Command runnerCommand(const Toolchain &toolchain, const Recipe &tuning,
                      StringRef entry) {
  Command command = Codegen::of(tuning).runnerFlags();
  command.insert(command.begin(), baseName(toolchain.runner()));
  command.insert(command.end(), {"-e", entry.str(), "-entry-point-result=void",
                                 "-shared-libs=%mlir_c_runner_utils"});
  return command;
}

/// The commands that run `steps`. One starts at each step that reads the IR
/// back, and wherever another tool is needed.
static std::vector<Command> optCommands(Compiler &compiler,
                                        ArrayRef<Step> steps) {
  const Toolchain &tools = compiler.toolchain();
  bool isLoweringApart = !tools.optTool.empty() || !tools.plugins.empty();
  std::vector<Command> commands;
  for (bool isLowering = !steps.empty() && steps.front().project;
       commands.empty() || !steps.empty();) {
    Command flags;
    if (!commands.empty() && isRoundTrip(steps.front()) &&
        steps.consume_front().name == verifyRoundTripStep) {
      commands.back().emplace_back("--mlir-print-op-generic");
      flags = {"--" + verifyRoundTripStep.str()};
    }
    std::optional<Project> project =
        steps.empty() ? std::nullopt : steps.front().project;
    ArrayRef<Step> run = steps.take_until([&](const Step &step) {
      return isRoundTrip(step) || step.project != project ||
             (isLoweringApart && step.isLowering != isLowering);
    });
    commands.push_back(
        project ? optCommand(compiler, optToolNameOf(*project), {}, run)
        : isLowering
            ? optCommand(compiler, "mlir-opt", {}, run)
            : optCommand(compiler, tools.recipeTool(), tools.plugins, run));
    commands.back().insert(commands.back().begin() + 1, flags.begin(),
                           flags.end());
    steps = steps.drop_front(run.size());
    isLowering = !steps.empty() && steps.front().isLowering;
  }
  commands.front().insert(commands.front().begin() + 1, "%s");
  return commands;
}

LitTest LitTest::compiling(Compiler &compiler, const Case &testCase,
                           const Recipe &steps, StringRef more) {
  std::string scripts = scriptModule(steps);
  LitTest test{
      .header = CaseHeader::of(testCase),
      .body = printProgram(
          *testCase.module,
          scripts + (scripts.empty() || more.empty() ? "" : "\n") + more.str(),
          // Else the test could not be read, or would be another.
          /*isGeneric=*/llvm::any_of(testCase.recipe, isRoundTrip))};
  test.pipeline = optCommands(compiler, withScriptsRemoved(steps));
  std::optional<Project> reader =
      steps.empty() ? std::nullopt : steps.front().project;
  if (reader && scripts.empty())
    test.body = inOwnSyntax(*reader, printProgram(*testCase.module)) +
                (more.empty() ? "" : "\n") + more.str();
  else if (const OptTool *tool = compiler.toolFor({}))
    test.body = tool->toTheirs(test.body);
  if (reader ? !more.empty() : projectOfText(test.body).has_value())
    for (Command &command : test.pipeline)
      command.emplace_back("--allow-unregistered-dialect");
  return test;
}

LitTest LitTest::running(Compiler &compiler, const Case &testCase,
                         const Recipe &steps, const Tensors &expected) {
  Case copy = testCase.clone();
  moveAside(*copy.module, checkerEntry);
  for (size_t i = 0; i < expected.size(); ++i)
    moveAside(*copy.module, "check" + std::to_string(i));
  LitTest test = compiling(
      compiler, copy, steps,
      checkerText(copy.function().getResultTypes(), expected,
                  /*lacksVector=*/llvm::any_of(steps, [](const Step &step) {
                    return step.project.has_value();
                  })));
  test.pipeline.push_back(
      runnerCommand(compiler.toolchain(), testCase.tuning, checkerEntry));
  test.pipeline.push_back({"FileCheck", "%s"});
  return test;
}

LitTest LitTest::checking(Compiler &compiler, const Case &testCase,
                          const Target &target,
                          const std::optional<Recipe> &steps) {
  LitTest test = compiling(compiler, testCase, steps.value_or(testCase.recipe));
  if (target.foreign() && testCase.recipe.empty())
    test.body = inOwnSyntax(*target.project(), printProgram(*testCase.module));
  else if (steps)
    test.body += "\n// To lower it with the stock tools:\n" +
                 commandLines(test.pipeline, "//  ");
  test.header.target = target.name();
  test.pipeline = {
      {"misfold", "check", "%s", "--target=" + target.name().str()}};
  if (target.device() != "host")
    test.pipeline.front().push_back("--device=" + target.device().str());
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

std::vector<Command> LitTest::commandsFor(const Toolchain &toolchain,
                                          StringRef path) const {
  llvm::StringMap<std::string> meanings = {
      {"%s", path.str()},
      {"mlir-opt", toolchain.opt()},
      {baseName(toolchain.runner()), toolchain.runner()},
      {"FileCheck", Toolchain::fileCheck()},
      {"-shared-libs=%mlir_c_runner_utils",
       "-shared-libs=" + toolchain.runnerUtils()}};
  meanings.try_emplace(baseName(toolchain.recipeTool()),
                       toolchain.recipeTool());
  for (const std::string &plugin : toolchain.plugins)
    meanings[pluginFlag(plugin)] = "--load-pass-plugin=" + plugin;

  std::vector<Command> commands = pipeline;
  for (Command &command : commands)
    for (const std::string &word : std::exchange(command, {})) {
      // The recipe's tool may be another mlir-opt than the lowering's.
      if (&command == &commands.front() &&
          word == baseName(toolchain.recipeTool()))
        command.push_back(toolchain.recipeTool());
      else if (Command tool = findTool(word); !tool.empty())
        llvm::append_range(command, tool);
      else
        command.push_back(meanings.contains(word) ? meanings[word] : word);
    }
  return commands;
}

/// Whether `text` ends in a word that lit or FileCheck would take for a
/// directive if a colon followed.
static bool endsInDirective(StringRef text) {
  static const llvm::Regex directive(
      "(RUN|XFAIL|REQUIRES|UNSUPPORTED|ALLOW_RETRIES|DEFINE|CHECK[-A-Z0-9]*"
      "(\\{[A-Z, ]*\\})?)$");
  return directive.match(text.take_back(32));
}

/// lit and FileCheck read the whole file, the user's names and strings too. So
/// the colon of what looks like a directive is written as an escape, which
/// means the same in a string of MLIR's. Only a string can have such a colon,
/// unless `isComment`.
static std::string withoutDirectives(StringRef text, bool isComment) {
  std::string safe;
  bool isInString = false;
  for (char c : text) {
    isInString = c != '\n' && isInString != (c == '"');
    if (c == ':' && (isComment || isInString) && endsInDirective(safe))
      safe += "\\3A";
    else
      safe += c;
  }
  return safe;
}

std::string LitTest::str() const {
  std::string text, comment = withoutDirectives(summary, /*isComment=*/true);
  for (StringRef line : llvm::split(comment, '\n'))
    // lit reads no further than a line that ends in "END.".
    text += StringRef("// " + line.str()).rtrim().str() +
            (line.rtrim().ends_with("END.") ? " //\n" : "\n");
  SmallVector<StringRef> needs;
  if (pipeline.front().front() == "misfold")
    needs.push_back("misfold");
  if (std::optional<Project> project = projectOfTarget(header.target))
    needs.push_back(nameOf(*project));
  return text + "//\n" + header.str() + "\n" +
         (needs.empty() ? ""
                        : "// REQUIRES: " + llvm::join(needs, ", ") + "\n") +
         commandLines(pipeline, "// RUN:") + "\n" +
         withoutDirectives(body, /*isComment=*/false);
}

} // namespace misfold
