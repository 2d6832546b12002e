//===- ShrinkTest.cpp - Shrinking IR, data and recipes --------------------===//

#include "oracles/shrink/Shrink.h"
#include "backends/Targets.h"
#include "ir/verdict/Validity.h"
#include "oracles/blame/Blame.h"
#include "tests/Support.h"

using namespace misfold;

/// One subtraction in a generic, between two chains of `length` live ops.
static Case buriedSubtraction(int length) {
  std::string text =
      "func.func @kernel(%v0: tensor<3xi32>, %k: tensor<3xi32>, %unused: f32)"
      " -> (tensor<3xi32>, tensor<3xi32>) {\n";
  for (int i = 0; i <= 2 * length; ++i) {
    if (i != length) {
      text += formatv("%v{0} = arith.{2} %v{1}, %k : tensor<3xi32>\n", i + 1, i,
                      i % 2 ? "addi" : "xori");
      continue;
    }
    text += formatv(R"(
      %v{0} = linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>,
          affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
          ins(%v{1}, %k : tensor<3xi32>, tensor<3xi32>) outs(%k : tensor<3xi32>) {{
      ^bb0(%a: i32, %b: i32, %c: i32):
        %square = arith.muli %b, %b : i32
        %difference = arith.subi %a, %square : i32
        %sum = arith.addi %difference, %c : i32
        linalg.yield %sum : i32
      } -> tensor<3xi32>
    )",
                    i + 1, i);
  }
  text += formatv("return %v1, %v{0} : tensor<3xi32>, tensor<3xi32>\n}",
                  2 * length + 1);
  Tensor real = tensorOf(ElementType::f32(), {}, {0.5});
  Case testCase = makeCase(
      text, "--cse --plant=fault=swap --canonicalize=top-down=false",
      {i32s({3}, {9001, -77, 31337}), i32s({3}, {1234, 555, -999}), real});
  testCase.inputSets.push_back(
      {i32s({3}, {4, 5, 6}), i32s({3}, {700, 800, 900}), real});
  return testCase;
}

static bool stillFails(const Case &candidate) {
  return !findInvalidIR(*candidate.module) &&
         judgeAndBlame({testCompilers(), rewriteTarget()}, candidate)
                 .signature()
                 .str() == "wrong-result PlantedPattern on arith.subi";
}

TEST(Shrink, CutsOpsArgumentsResultsDataAndSteps) {
  Case start = buriedSubtraction(20);
  ASSERT_EQ(countOps(*start.module), 44);
  auto failsInAGeneric = [](const Case &candidate) {
    return stillFails(candidate) && StringRef(printProgram(*candidate.module))
                                        .contains("linalg.generic");
  };
  Case small = shrink(testCompilers(), std::move(start),
                      {failsInAGeneric, [] { return false; }});

  EXPECT_TRUE(stillFails(small));
  EXPECT_EQ(countOps(*small.module), 2) << printProgram(*small.module);
  EXPECT_EQ(toString(small.recipe), "--plant=fault=swap");
  EXPECT_EQ(small.function().getNumResults(), 1U);
  EXPECT_LE(small.function().getNumArguments(), 2U);
  ASSERT_EQ(small.inputSets.size(), 1U);
  EXPECT_LE(Size::of(small).data, 5);
}

TEST(Shrink, KeepsOneOpAloneOnOneElement) {
  Case small = shrink(testCompilers(), buriedSubtraction(2),
                      {stillFails, [] { return false; }});
  EXPECT_EQ(countOps(*small.module), 1) << printProgram(*small.module);
  EXPECT_EQ(small.inputSets.front().front().shape, Shape{1});
}

TEST(Shrink, StopsWhenToldWithTheBestSoFar) {
  int tries = 0;
  Case partly = shrink(
      testCompilers(), buriedSubtraction(20),
      {[&](const Case &candidate) { return ++tries, stillFails(candidate); },
       [&] { return tries >= 3; }});
  // Three candidates, and then the final attempt to drop unused arguments,
  // which runs even after the stop.
  EXPECT_EQ(tries, 4);
  EXPECT_TRUE(stillFails(partly));
}

TEST(Shrink, LeavesTheUnprintedRegionOfANamedOpAlone) {
  Case start = makeCase(R"(
    func.func @kernel(%a: tensor<1xi32>) -> tensor<1xi32> {
      %s = linalg.add ins(%a, %a : tensor<1xi32>, tensor<1xi32>) outs(%a : tensor<1xi32>) -> tensor<1xi32>
      return %s : tensor<1xi32>
    })",
                        "", {i32s({1}, {1})});
  auto hasTheOp = [](const Case &candidate) {
    return StringRef(printProgram(*candidate.module)).contains("linalg.add");
  };
  Case small = shrink(testCompilers(), std::move(start),
                      {hasTheOp, [] { return false; }});
  EXPECT_EQ(countOps(*small.module), 2);
}
