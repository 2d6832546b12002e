//===- SymptomsTest.cpp - Which findings are one bug ----------------------===//

#include "campaign/triage/Symptoms.h"
#include "backends/Targets.h"
#include "campaign/triage/KnownBugs.h"
#include "campaign/triage/Triage.h"
#include "oracles/blame/Diagnose.h"
#include "tests/Support.h"

using namespace misfold;

static Finding findingOf(Verdict verdict, StringRef script, StringRef op,
                         StringRef reason) {
  return {.judgement = {verdict,
                        reason.str(),
                        {0, "transform-interpreter", script.str(), op.str()}},
          .test = "// a test\n"};
}

static bool areOneBug(Finding first, Finding second) {
  groupSymptoms({&first, &second});
  return second.symptomOf == first.id();
}

TEST(Symptoms, TheSameComplaintOfAnotherOpIsTheSameBug) {
  auto invalid = [](StringRef script, StringRef op, StringRef words) {
    return findingOf(Verdict::InvalidIR, script, op,
                     ("'" + op + "' op " + words).str());
  };
  Finding first = invalid("vectorize", "arith.subf", "has 2 operands, not 3");
  EXPECT_TRUE(areOneBug(
      first, invalid("vectorize", "math.exp", "has 0 operands, not 1")));
  EXPECT_FALSE(
      areOneBug(first, invalid("vectorize", "math.exp", "has no mask")));
  EXPECT_FALSE(
      areOneBug(first, invalid("tile", "arith.subf", "has 2 operands, not 3")));
}

TEST(Symptoms, ScriptsThatVectorizeShareTheirComplaints) {
  auto invalid = [](StringRef script) {
    return findingOf(Verdict::InvalidIR, script, "math.exp", "it has no mask");
  };
  EXPECT_TRUE(areOneBug(invalid("vectorize_conv"), invalid("vectorize_pad")));
  EXPECT_FALSE(areOneBug(invalid("vectorize_conv"), invalid("tile_pad")));
  auto outside = [](StringRef script) {
    return findingOf(Verdict::WrongResult, script, "memref.load",
                     introducesUndefined + std::string("it is out of bounds"));
  };
  EXPECT_FALSE(areOneBug(outside("vectorize_pack"), outside("vectorize_pad")));
}

TEST(Symptoms, OnlyArithmeticIsAVictimOfUndefinedBehaviour) {
  auto undefined = [](StringRef op) {
    return findingOf(Verdict::WrongResult, "vectorize", op,
                     (introducesUndefined + op + ": it is bad").str());
  };
  EXPECT_TRUE(areOneBug(undefined("arith.divsi"), undefined("arith.remui")));
  EXPECT_FALSE(areOneBug(undefined("vector.load"), undefined("vector.store")));
}

TEST(Symptoms, WrongValuesOfAScriptNeedAnExperiment) {
  Finding first = findingOf(Verdict::WrongResult, "tile", "", "it differs"),
          second = first;
  second.variant = "tensor.pad";
  EXPECT_FALSE(areOneBug(first, second));
  second.relatives = {{first.key()}};
  EXPECT_TRUE(areOneBug(first, second));
}

TEST(Symptoms, ARelativeIsKnownOnlyWithKnownFeatures) {
  KnownBugs known;
  known.addOpen("wrong-result tile", {"known.mlir", "", {"old"}});
  Finding finding =
      findingOf(Verdict::WrongResult, "tile", "tensor.extract", "it differs");
  finding.relatives = {{"wrong-result tile", {"old", "new"}}};
  EXPECT_FALSE(known.explain(finding));
  finding.relatives = {{"wrong-result tile", {"old"}}};
  EXPECT_TRUE(known.explain(finding));
}

TEST(Symptoms, AKnownComplaintDoesNotExcuseABugThatIsBack) {
  Finding finding =
      findingOf(Verdict::InvalidIR, "tile", "math.exp", "it has no mask");
  KnownBugs known;
  known.addOpen("invalid-ir tile on arith.subf",
                {"known.mlir", "", {}, complaintOf(finding.judgement)});
  EXPECT_TRUE(known.explain(finding));
  known.addFixed(finding.judgement.signature());
  EXPECT_FALSE(known.explain(finding));
}

TEST(Symptoms, ACrashIsKnownByItsSite) {
  auto crash = [](StringRef script, StringRef site) {
    return findingOf(Verdict::Crash, script, "", "died" + site.str()).judgement;
  };
  KnownBugs known;
  KnownBug bug{"known.mlir", "", {}, complaintOf(crash("tile", " [at a < b]"))};
  known.addOpen("crash tile", bug);
  known.addOpen("crash fuse", bug);
  known.addOpen("crash pad", {"overflow.mlir"});
  EXPECT_TRUE(known.findByComplaint(crash("tile", " [at a < b]")));
  EXPECT_TRUE(known.findByComplaint(crash("fuse", " [at a < b]")));
  EXPECT_FALSE(known.findByComplaint(crash("tile", " [at a < c]")));
  EXPECT_FALSE(known.findByComplaint(crash("pack", " [at a < b]")));
  EXPECT_FALSE(known.findByComplaint(crash("pad", "")));
}

TEST(Symptoms, AMiscompileIsNeverKnownByItsComplaintAlone) {
  Judgement hit = findingOf(Verdict::WrongResult, "tile", "",
                            introducesUndefined + std::string("it is bad"))
                      .judgement;
  KnownBugs known;
  known.addOpen(hit.bucket(), {"known.mlir", "", {}, complaintOf(hit)});
  EXPECT_FALSE(known.findByComplaint(hit));
}

TEST(Symptoms, AWholePassIsNotKnownByTheVerifiersComplaint) {
  Judgement hit{Verdict::InvalidIR, "a value is still used", {0, "some-pass"}};
  KnownBugs known;
  known.addOpen(hit.bucket(), {"known.mlir", "", {}, complaintOf(hit)});
  EXPECT_FALSE(known.findByComplaint(hit));
}

TEST(Symptoms, TriageFindsTheFoldInsideAScript) {
  // The fold of the `xori` makes a constant of dynamic shape.
  Case testCase = makeCase(R"mlir(
    func.func @kernel(%x: tensor<?xi32>) -> tensor<?xi32> {
      %zeros = arith.xori %x, %x : tensor<?xi32>
      return %zeros : tensor<?xi32>
    })mlir",
                           "", {i32s({2}, {1, 2})});
  testCase.recipe = {{.name = "vectorize_all", .script = R"mlir(
    %all = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize_children_and_apply_patterns %all
      : (!transform.any_op) -> !transform.any_op
  )mlir"}};
  misfold::Setup setup{testCompilers(), rewriteTarget()};
  Judgement hit = unwrap(diagnose(setup, testCase));
  ASSERT_EQ(hit.bucket(), "invalid-ir vectorize_all on arith.constant");
  std::optional<Finding> finding =
      unwrap(triage(setup, std::move(testCase), hit, {}));
  EXPECT_EQ(finding.value_or(Finding()).relatives,
            std::vector<Relative>({{"invalid-ir fold on arith.xori"}}));
}
