//===- StepsTest.cpp - Each shrink step on a program of its own -----------===//

#include "oracles/evaluator/Evaluator.h"
#include "oracles/shrink/Reduction.h"
#include "oracles/shrink/Shrink.h"
#include "tests/Support.h"

using namespace misfold;

static Tensor number(double value) { return i32s({}, {value}); }

/// Takes the opportunities from `begin` on, which must give a smaller case that
/// verifies and can be run.
static Case after(void (*step)(Reduction &), const Case &start, int begin = 0) {
  Reduction r(testCompiler(), start.clone(), begin, INT_MAX);
  step(r);
  const Case &result = r.testCase;
  EXPECT_FALSE(testCompiler().verify(*result.module))
      << printProgram(*result.module);
  EXPECT_TRUE(Size::of(result) < Size::of(start));
  for (const Tensors &inputs : result.inputSets)
    EXPECT_FALSE(
        evaluateConcrete(*result.module, result.entry, inputs).failure);
  return std::move(r.testCase);
}

static bool has(const Case &testCase, StringRef text) {
  return StringRef(printProgram(*testCase.module)).contains(text);
}

static Case calling() {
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
  Case small = after(enterCallee, calling());
  EXPECT_EQ(small.entry, "twice");
  EXPECT_EQ(small.inputSets.front(), (Tensors{number(9), number(3)}));
  EXPECT_FALSE(has(small, "@kernel"));
}

TEST(ShrinkStep, InlinesCalls) {
  EXPECT_FALSE(has(after(inlineCalls, calling()), "@twice"));
}

TEST(ShrinkStep, NarrowsACalleesSignature) {
  EXPECT_TRUE(
      has(after(dropCalleeArguments, calling()), ": (i32) -> (i32, i32)"));
  EXPECT_TRUE(has(after(dropCalleeResults, calling()), ": (i32, i32) -> i32"));
}

TEST(ShrinkStep, DropsUnreachedSymbols) {
  EXPECT_FALSE(has(after(dropSymbols, calling()), "@spare"));
}

TEST(ShrinkStep, ReturnsAnOperand) {
  EXPECT_FALSE(has(after(returnOperands, calling()), "@twice"));
}

TEST(ShrinkStep, MakesArgumentsWithoutInputs) {
  Case start = calling();
  start.inputSets.clear();
  EXPECT_EQ(countOps(*after(replaceByArgument, start).module), 0);
}

TEST(ShrinkStep, TurnsTheArgumentsOfMainIntoConstants) {
  Case start = calling();
  start.function().setName("main");
  start.entry = "main";
  EXPECT_TRUE(has(after(closeMain, start), "@main()"));
}

static Case looping() {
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
  EXPECT_TRUE(has(after(unwrapRegions, looping()), "muli %arg0, %arg0"));
}

TEST(ShrinkStep, DropsCarriedValues) {
  EXPECT_FALSE(has(after(dropRegionResults, looping()), "iter_args"));
}

TEST(ShrinkStep, DropsAttributes) {
  EXPECT_FALSE(has(after(dropAttributes, looping()), "my.note"));
}

TEST(ShrinkStep, DropsAResultWithItsAttributes) {
  EXPECT_EQ(after(dropResults, looping()).function().getNumResults(), 1U);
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
  EXPECT_FALSE(has(after(followBranches, start), "cf."));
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
  EXPECT_FALSE(has(after(makeStatic, start), "?"));
  EXPECT_FALSE(has(after(makeEachStatic, start), "?"));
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
  EXPECT_TRUE(has(after(shrinkLargeSizes, start), "-> tensor<3xi32>"));
  EXPECT_TRUE(has(after(shrinkSizes, start), "-> tensor<1xi32>"));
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
  EXPECT_TRUE(has(after(simplifyData, start), "dense<[1, 2]>"));
  EXPECT_TRUE(has(after(makeSigned, start), "extsi"));
  EXPECT_FALSE(has(after(simplifyMaps, start), "-d0"));
}

TEST(ShrinkStep, MergesConstants) {
  Case start = makeCase(R"(
    func.func @kernel() -> (i32, i32) {
      %a = arith.constant 5 : i32
      %b = arith.constant 5 : i32
      return %a, %b : i32, i32
    })",
                        "");
  EXPECT_TRUE(has(after(mergeConstants, start), "return %c5_i32, %c5_i32 :"));
}

TEST(ShrinkStep, DropsOneOption) {
  Case start = calling();
  start.recipe = {{"pass", "a={b=1 c=2} d='e f'"}};
  EXPECT_EQ(after(dropOptions, start, 1).recipe.front().options, "a={b=1 c=2}");
}
