//===- ConfirmTest.cpp - Lit tests under the stock tools ------------------===//

#include "oracles/lit/Confirm.h"
#include "backends/Targets.h"
#include "oracles/blame/Diagnose.h"
#include "tests/Support.h"

using namespace misfold;

/// What the stock tools say of a test that expects `expected` and gets
/// `actual`.
static StockResult run(StringRef type, const Tensor &actual,
                       const Tensor &expected) {
  Case testCase =
      makeCase(formatv("func.func @kernel(%a: {0}) -> {0} {{ return %a : {0} }",
                       type)
                   .str(),
               "", {actual})
          .withMain(0);
  return unwrap(runWithStockTools(LitTest::running(
      testCompilers(), testCase, cpuTarget().lowering(*testCase.module, {}),
      {expected})));
}

TEST(Checker, ComparesIntegersAndSizes) {
  Tensor actual = i32s({2, 1}, {1, 2});
  EXPECT_EQ(run("tensor<?x1xi32>", actual, actual), StockResult::Passes);
  EXPECT_EQ(run("tensor<?x1xi32>", actual, i32s({2, 1}, {1, 3})),
            StockResult::Fails);
  EXPECT_EQ(run("tensor<?x1xi32>", actual, i32s({1, 1}, {1})),
            StockResult::Fails);
  EXPECT_EQ(run("i32", i32s({}, {4}), i32s({}, {4})), StockResult::Passes);
  EXPECT_EQ(run("i32", i32s({}, {4}), i32s({}, {5})), StockResult::Fails);
}

TEST(Checker, ComparesFloatsByBitsClassAndBounds) {
  for (ElementType type : {ElementType::bf16(), ElementType::f64()}) {
    Tensor expected{type,
                    {5},
                    {Element::real(-0.0), Element::real(NAN),
                     Element::between(1, 2), Element::between(-0.0, 0.0),
                     Element::poison()}};
    std::string name = "tensor<5x" + type.str() + ">";
    Tensor right = tensorOf(type, {5}, {-0.0, NAN, 1.5, 0.0, 7});
    EXPECT_EQ(run(name, right, expected), StockResult::Passes);
    for (auto [position, value] :
         {std::pair(0, 0.0), {1, 1.0}, {2, 2.5}, {2, NAN}, {3, 0.25}}) {
      Tensor wrong = right;
      wrong.elements.edit()[position] = Element::real(value);
      EXPECT_EQ(run(name, wrong, expected), StockResult::Fails)
          << position << " " << value;
    }
  }
}

TEST(Confirm, ARealBugFailsAndPassesWithoutItsCulprit) {
  Case testCase = makeCase(R"(
    func.func @kernel(%x: index) -> index {
      %narrow = arith.index_cast %x : index to i8
      %wide = arith.index_cast %narrow : i8 to index
      return %wide : index
    })",
                           "--cse --canonicalize",
                           {tensorOf(ElementType::index(), {}, {300})})
                      .withMain(0);
  misfold::Setup native{testCompilers(), cpuTarget(), {.timeLimit = 60}};
  Confirmation confirmation =
      unwrap(confirm(native, testCase, unwrap(diagnose(native, testCase))));
  EXPECT_EQ(confirmation.result, StockResult::Fails);
  EXPECT_EQ(confirmation.controlPasses, true);
  EXPECT_TRUE(StringRef(confirmation.test.str()).contains("dense<44>"));

  // Without canonicalize the test passes, whichever verdict is claimed for it.
  testCase.recipe.pop_back();
  for (Verdict verdict : {Verdict::WrongResult, Verdict::Crash})
    EXPECT_EQ(unwrap(confirm(native, testCase, {verdict})).result,
              StockResult::Passes);
}

TEST(Confirm, ATestWithAnUnknownOpCanBeRead) {
  testCompilers().context().allowUnregisteredDialects();
  Case testCase = makeCase(R"(
    func.func @kernel() {
      "made_up.op"() : () -> ()
      return
    })",
                           "--cse");
  EXPECT_EQ(unwrap(runWithStockTools(LitTest::compiling(
                testCompilers(), testCase, testCase.recipe))),
            StockResult::Passes);
}
