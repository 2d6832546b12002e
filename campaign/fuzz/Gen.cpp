//===- Gen.cpp - One generated case as a lit test -------------------------===//

#include "campaign/fuzz/Gen.h"

#include "compiler/isolation/Isolated.h"
#include "oracles/judge/Standalone.h"
#include "oracles/lit/Confirm.h"
#include "support/io/Files.h"

namespace misfold {

Expected<std::string> generateTest(const GenOptions &options) {
  auto made = makeCompiler(options.plan.judge);
  if (!made)
    return made.takeError();
  CompilerSet &compilers = **made;
  Expected<Plan> plan = makePlan(compilers, options.plan);
  if (!plan)
    return plan.takeError();

  CaseId caseId{options.index};
  if (!options.choicesFile.empty()) {
    Expected<std::string> bytes = readFile(options.choicesFile);
    if (!bytes)
      return bytes.takeError();
    if (bytes->empty())
      return makeError(options.choicesFile + ": the file is empty");
    caseId.choices = llvm::arrayRefFromStringRef(*bytes);
  }
  CaseSpec spec;
  Case testCase = plan->generate(compilers.context(), caseId, spec).testCase;
  testCase.recipe =
      settleIsolated(compilers, testCase, plan->allowances.timeLimit);
  testCase = spec.target->takesInputs() ? testable(*spec.target, testCase, 0)
                                        : testCase.withMain(0);
  // If the recipe crashes the compiler, the test can only compile the program.
  std::optional<LitTest> test;
  if (!spec.target->onlyEvaluates())
    test = runningTest({compilers, *spec.target, plan->allowances}, testCase);
  if (!test)
    test = LitTest::compiling(compilers, testCase, testCase.recipe);

  test->summary = plan->commandFor(options.index, options.choicesFile);
  test->header.target = spec.target->name();
  return test->str();
}

} // namespace misfold
