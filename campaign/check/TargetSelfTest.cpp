//===- TargetSelfTest.cpp - Checks that a target detects a fault ----------===//

#include "campaign/check/TargetSelfTest.h"

#include "campaign/check/ParseChunk.h"
#include "compiler/isolation/Worker.h"

namespace misfold {

/// For the targets that have no program of their own.
static constexpr SelfTestProgram difference = {R"mlir(
  #same = affine_map<(i) -> (i)>
  func.func @difference(%a: tensor<8xi32>, %b: tensor<8xi32>) -> tensor<8xi32> {
    %empty = tensor.empty() : tensor<8xi32>
    %0 = linalg.generic {indexing_maps = [#same, #same, #same],
                         iterator_types = ["parallel"]}
        ins(%a, %b : tensor<8xi32>, tensor<8xi32>) outs(%empty : tensor<8xi32>) {
    ^bb0(%x: i32, %y: i32, %unused: i32):
      %d = arith.subi {0} : i32
      linalg.yield %d : i32
    } -> tensor<8xi32>
    return %0 : tensor<8xi32>
  })mlir",
                                               "%x, %y", "%y, %x"};

static Expected<Case> read(const Setup &setup, bool isWrong) {
  SelfTestProgram sample = setup.target.selfTestProgram().value_or(difference);
  auto [before, after] = sample.text.split("{0}");
  std::string text =
      (before + (isWrong ? sample.wrong : sample.right) + after).str();
  Expected<ParsedChunk> parsed =
      parseChunk(setup.compilers, CaseFile::fromText("specimen", text), {},
                 {.purpose = purposeFor({&setup.target}), .isForShow = true});
  if (!parsed)
    return parsed.takeError();
  Case testCase = std::move(parsed->functions.front().testCase);
  if (!setup.target.project())
    testCase.recipe = {{"cse"}};
  // For a target that only parses, plant an attribute that prints as invalid
  // syntax.
  if (mlir::MLIRContext &context = setup.compilers.context();
      isWrong && setup.target.onlyReads()) {
    context.allowUnregisteredDialects();
    testCase.function()->setAttr(
        "planted", mlir::OpaqueAttr::get(mlir::StringAttr::get(&context, "x"),
                                         ">]", mlir::NoneType::get(&context)));
  }
  return testCase;
}

/// Compiles and runs one version of the sample, and compares its results with
/// the evaluator's for the right version.
static Judgement attempt(const Setup &setup, bool isWrong) {
  Expected<Case> right = read(setup, false), given = read(setup, isWrong);
  if (Error error = llvm::joinErrors(right.takeError(), given.takeError()))
    return {Verdict::Unsupported, llvm::toString(std::move(error))};
  Expectation expectation(*right, setup.profile(*right));
  Compilation compilation(setup, *given);
  while (compilation.next())
    if (std::optional<Judgement> failure = compilation.advanceFar())
      return *failure;
  return compilation.execute(expectation);
}

TargetSelfTest selfTest(const Setup &setup) {
  auto isolated = [&](bool isWrong) {
    Reply reply = runIsolated(10 * setup.allowances.timeLimit,
                              [&] { return toJSON(attempt(setup, isWrong)); });
    const auto *death = std::get_if<Death>(&reply);
    return death ? death->judgement()
                 : decode<Judgement>(std::get<json::Value>(reply));
  };
  auto describe = [](const Judgement &judgement) {
    return nameOf(judgement.verdict) +
           (judgement.reason.empty() ? "" : ": " + judgement.reason);
  };
  if (Judgement sound = isolated(false); sound.verdict != Verdict::Pass)
    return {.reason = "a plain program is " + describe(sound)};
  Judgement faulty = isolated(true);
  return {true,
          faulty.verdict == (setup.target.onlyReads() ? Verdict::InvalidIR
                                                      : Verdict::WrongResult),
          describe(faulty)};
}

} // namespace misfold
