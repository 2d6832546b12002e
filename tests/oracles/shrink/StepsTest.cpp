//===- StepsTest.cpp - Each shrink step on a program of its own -----------===//

#include "ir/verdict/Validity.h"
#include "oracles/evaluator/Evaluator.h"
#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Shrink.h"
#include "tests/Support.h"

using namespace misfold;

static Tensor number(double value) { return i32s({}, {value}); }

/// Runs `step` on `start`, taking every opportunity from `begin` on. Expects a
/// smaller case that verifies and evaluates without failure.
static Case runStep(void (*step)(Reduction &), const Case &start,
                    int begin = 0) {
  Reduction r(testCompilers(), start.clone(), begin, INT_MAX);
  step(r);
  const Case &result = r.testCase;
  EXPECT_FALSE(findInvalidIR(*result.module)) << printProgram(*result.module);
  EXPECT_TRUE(Size::of(result) < Size::of(start));
  for (const Tensors &inputs : result.inputSets)
    EXPECT_FALSE(
        evaluateConcrete(*result.module, result.entry, inputs).failure);
  return std::move(r.testCase);
}

static bool has(const Case &testCase, StringRef text) {
  return StringRef(printProgram(*testCase.module)).contains(text);
}

static Case caseWithCalls() {
  return makeCase(R"(
    func.func private @spare(i32)
    func.func private @twice(%x: i32, %unused: i32) -> (i32, i32) {
      %y = arith.addi %x, %x : i32
      return %y, %x : i32, i32
    }
    func.func @kernel(%a: i32) -> i32 {
      %b = arith.muli %a, %a : i32
      %c:2 = call @twice(%b, %a) : (i32, i32) -> (i32, i32)
      return %c#0 : i32
    })",
                  "", {number(3)});
}

TEST(ShrinkStep, EntersACalleeWithItsArguments) {
  Case small = runStep(enterCallee, caseWithCalls());
  EXPECT_EQ(small.entry, "twice");
  EXPECT_EQ(small.inputSets.front(), (Tensors{number(9), number(3)}));
  EXPECT_FALSE(has(small, "@kernel"));
}

TEST(ShrinkStep, InlinesCalls) {
  EXPECT_FALSE(has(runStep(inlineCalls, caseWithCalls()), "@twice"));
}

TEST(ShrinkStep, NarrowsACalleesSignature) {
  EXPECT_TRUE(has(runStep(dropCalleeArguments, caseWithCalls()),
                  ": (i32) -> (i32, i32)"));
  EXPECT_TRUE(
      has(runStep(dropCalleeResults, caseWithCalls()), ": (i32, i32) -> i32"));
}

TEST(ShrinkStep, DropsUnreachedSymbols) {
  EXPECT_FALSE(has(runStep(dropSymbols, caseWithCalls()), "@spare"));
}

TEST(ShrinkStep, ReturnsAnOperand) {
  EXPECT_FALSE(has(runStep(returnOperands, caseWithCalls()), "@twice"));
}

TEST(ShrinkStep, MakesArgumentsWithoutInputs) {
  Case start = caseWithCalls();
  start.inputSets.clear();
  EXPECT_EQ(countOps(*runStep(replaceByArgument, start).module), 0);
}

TEST(ShrinkStep, TurnsTheArgumentsOfMainIntoConstants) {
  Case start = caseWithCalls();
  start.function().setName("main");
  start.entry = "main";
  EXPECT_TRUE(has(runStep(inlineMainArguments, start), "@main()"));
}

static Case caseWithLoop() {
  return makeCase(R"(
    func.func @kernel(%a: i32 {my.note}) -> (i32 {my.note}, i32) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%x = %a, %y = %a) -> (i32, i32) {
        %z = arith.muli %x, %y {my.note} : i32
        scf.yield %z, %x : i32, i32
      }
      return %r#0, %r#1 : i32, i32
    })",
                  "", {number(3)});
}

TEST(ShrinkStep, UnwrapsALoop) {
  EXPECT_TRUE(has(runStep(unwrapRegions, caseWithLoop()), "muli %arg0, %arg0"));
}

TEST(ShrinkStep, DropsCarriedValues) {
  EXPECT_FALSE(has(runStep(dropRegionResults, caseWithLoop()), "iter_args"));
}

TEST(ShrinkStep, DropsAttributes) {
  EXPECT_FALSE(has(runStep(dropAttributes, caseWithLoop()), "my.note"));
}

TEST(ShrinkStep, DropsAResultWithItsAttributes) {
  EXPECT_EQ(runStep(dropResults, caseWithLoop()).function().getNumResults(),
            1U);
}

TEST(ShrinkStep, FollowsBranches) {
  Case start = makeCase(R"(
    func.func @kernel(%a: i32) -> i32 {
      %c = arith.trunci %a : i32 to i1
      cf.cond_br %c, ^left, ^right(%a : i32)
    ^left:
      return %a : i32
    ^right(%b: i32):
      return %b : i32
    })",
                        "", {number(3)});
  EXPECT_FALSE(has(runStep(followBranches, start), "cf."));
}

TEST(ShrinkStep, MakesSizesStatic) {
  Case start = makeCase(
      R"(
    func.func @kernel(%a: memref<?xi32>, %n: index) -> i32 {
      %c0 = arith.constant 0 : index
      %v = memref.subview %a[%n] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
      %x = memref.load %v[%c0] : memref<?xi32, strided<[1], offset: ?>>
      return %x : i32
    })",
      "", {i32s({4}, {5, 6, 7, 8}), tensorOf(ElementType::index(), {}, {2})});
  EXPECT_FALSE(has(runStep(makeStatic, start), "?"));
  EXPECT_FALSE(has(runStep(makeEachStatic, start), "?"));
}

TEST(ShrinkStep, ShrinksAProductWithItsFactors) {
  Case start = makeCase(R"(
    func.func @kernel(%a: tensor<3x40xi32>) -> tensor<120xi32> {
      %b = tensor.collapse_shape %a [[0, 1]] : tensor<3x40xi32> into tensor<120xi32>
      %k = arith.constant dense<7> : tensor<120xi32>
      %c = arith.addi %b, %k : tensor<120xi32>
      return %c : tensor<120xi32>
    })",
                        "", {i32s({3, 40}, std::vector(120, 1.0))});
  EXPECT_TRUE(has(runStep(shrinkLargeSizes, start), "-> tensor<3xi32>"));
  EXPECT_TRUE(has(runStep(shrinkSizes, start), "-> tensor<1xi32>"));
}

TEST(ShrinkStep, MakesDataCastsAndMapsPlain) {
  Case start = makeCase(R"(
    func.func @kernel(%a: tensor<2xi32>) -> tensor<2xi32> {
      %k = arith.constant dense<[77, -9]> : tensor<2xi8>
      %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1 - i)>, affine_map<(i) -> (i)>],
          iterator_types = ["parallel"]} ins(%k : tensor<2xi8>) outs(%a : tensor<2xi32>) {
      ^bb0(%x: i8, %y: i32):
        %wide = arith.extui %x : i8 to i32
        linalg.yield %wide : i32
      } -> tensor<2xi32>
      return %r : tensor<2xi32>
    })",
                        "", {i32s({2}, {1, 2})});
  EXPECT_TRUE(has(runStep(simplifyData, start), "dense<[1, 2]>"));
  EXPECT_TRUE(has(runStep(makeSigned, start), "extsi"));
  EXPECT_FALSE(has(runStep(simplifyMaps, start), "-d0"));
}

TEST(ShrinkStep, IsolatesNoOpOfTheEvaluatorsOwnCopy) {
  Case start = makeCase(R"(
    func.func @kernel(%a: i32) -> i32 {
      %v = vector.broadcast %a : i32 to vector<[2]xi32>
      %w = arith.addi %v, %v : vector<[2]xi32>
      %r = vector.extract %w[0] : i32 from vector<[2]xi32>
      return %r : i32
    })",
                        "", {number(3)});
  Reduction r(testCompilers(), start.clone(), 0, INT_MAX);
  isolateOp(r);
  EXPECT_EQ(r.opportunities(), 0);
}

TEST(ShrinkStep, WidensSmallFloats) {
  Case start = makeCase(R"(
    func.func @kernel(%a: f32) -> f32 {
      %b = arith.truncf %a : f32 to f8E5M2
      %c = arith.constant 1.5 : f8E5M2
      %d = arith.addf %b, %c : f8E5M2
      %e = arith.extf %d : f8E5M2 to f32
      return %e : f32
    })",
                        "", {tensorOf(ElementType::f32(), {}, {2})});
  EXPECT_TRUE(has(runStep(widenSmallFloats, start), "addf %arg0, %cst : f32"));
}

TEST(ShrinkStep, MergesConstants) {
  Case start = makeCase(R"(
    func.func @kernel() -> (i32, i32) {
      %a = arith.constant 5 : i32
      %b = arith.constant 5 : i32
      return %a, %b : i32, i32
    })",
                        "");
  EXPECT_TRUE(has(runStep(mergeConstants, start), "return %c5_i32, %c5_i32 :"));
}

TEST(ShrinkStep, DropsOneOption) {
  Case start = caseWithCalls();
  start.recipe = {{"pass", "a={b=1 c=2} d='e f'"}};
  EXPECT_EQ(runStep(dropOptions, start, 1).recipe.front().options,
            "a={b=1 c=2}");
}
