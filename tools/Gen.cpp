//===- Gen.cpp - misfold gen ----------------------------------------------===//

#include "compiler/isolation/Isolated.h"
#include "oracles/judge/Standalone.h"
#include "oracles/lit/Confirm.h"
#include "support/io/Files.h"
#include "tools/Options.h"

namespace misfold {

Exit runGen(const GenOptions &options) {
  auto made = makeCompiler(options.plan.judge);
  if (!made)
    return fail(Exit::BadInput, made.takeError());
  Compiler &compiler = **made;
  Expected<Plan> plan = makePlan(compiler, options.plan);
  if (!plan)
    return fail(Exit::BadInput, plan.takeError());

  CaseId caseId{options.index};
  if (!options.choicesFile.empty()) {
    Expected<std::string> bytes = readFile(options.choicesFile);
    if (!bytes)
      return fail(Exit::BadInput, bytes.takeError());
    if (bytes->empty())
      return fail(Exit::BadInput, options.choicesFile + ": the file is empty");
    caseId.choices = llvm::arrayRefFromStringRef(*bytes);
  }
  CaseSpec draw;
  Case testCase = plan->generate(compiler.context(), caseId, draw).testCase;
  testCase.recipe =
      settleIsolated(compiler, testCase, plan->allowances.timeLimit);
  testCase = draw.target->foreign() ? testable(*draw.target, testCase, 0)
                                    : testCase.withMain(0);
  // Where the recipe breaks the compiler, there is nothing to run.
  std::optional<LitTest> test;
  if (draw.target->runsCode() || draw.target->foreign())
    test = runningTest({compiler, *draw.target, plan->allowances}, testCase);
  if (!test)
    test = LitTest::compiling(compiler, testCase, testCase.recipe);

  test->summary = plan->commandFor(options.index, options.choicesFile);
  test->header.target = draw.target->name();
  llvm::outs() << test->str();
  return Exit::Success;
}

} // namespace misfold
