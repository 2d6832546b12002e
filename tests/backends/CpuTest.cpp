//===- CpuTest.cpp - Values into and out of compiled code -----------------===//

#include "backends/Targets.h"
#include "tests/Support.h"

using namespace misfold;

static Judgement onCpu(const Case &testCase) {
  return judge({testCompiler(), cpuTarget()}, testCase);
}

TEST(Cpu, PassesAndReturnsEveryTypeInAnyMix) {
  using T = ElementType;
  for (T type :
       {T::integer(1), T::integer(8), T::integer(16), T::integer(32),
        T::integer(64), T::index(), T::f16(), T::bf16(), T::f32(), T::f64()}) {
    // The i8 upsets the alignment of the results that follow it.
    std::string text = formatv(R"(
      func.func @kernel(%a: {0}, %b: i8, %c: tensor<?x2x{0}>, %d: tensor<{0}>)
          -> (i8, {0}, tensor<?x2x{0}>, {0}, tensor<{0}>) {{
        %c1 = arith.constant 1 : index
        %e = tensor.insert %a into %c[%c1, %c1] : tensor<?x2x{0}>
        return %b, %a, %e, %a, %d : i8, {0}, tensor<?x2x{0}>, {0}, tensor<{0}>
      })",
                               type.str());
    Judgement judgement = onCpu(makeCase(
        text, "",
        {tensorOf(type, {}, {-3}), tensorOf(T::integer(8), {}, {-7}),
         tensorOf(type, {3, 2}, {1, 2, 3, 4, 5, 6}), tensorOf(type, {}, {9})}));
    EXPECT_EQ(judgement.verdict, Verdict::Pass)
        << type.str() << ": " << judgement.reason;
  }
}

TEST(Cpu, SeesAWrongValue) {
  Judgement judgement =
      onCpu(makeCase(R"(
    func.func @kernel(%a: i32, %b: i32) -> i32 {
      %d = arith.subi %a, %b : i32
      return %d : i32
    })",
                     "--plant=fault=swap", {i32s({}, {5}), i32s({}, {3})}));
  EXPECT_EQ(judgement.verdict, Verdict::WrongResult);
  EXPECT_EQ(judgement.reason, "result 0 differs: expected 2, got -2");
}

TEST(Cpu, AStepIsNotRunAgainstItsPrecondition) {
  // With no operands the generic is not turned into loops.
  Judgement judgement =
      onCpu(makeCase(R"(
    func.func @kernel(%a: i1) -> i1 {
      "linalg.generic"() <{indexing_maps = [], iterator_types = [], operandSegmentSizes = array<i32: 0, 0>}> ({
        cf.assert %a, "holds"
        linalg.yield
      }) : () -> ()
      return %a : i1
    })",
                     "", {tensorOf(ElementType::integer(1), {}, {1})}));
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  EXPECT_EQ(judgement.reason, "convert-cf-to-llvm does not apply: an assert is "
                              "still inside a linalg.generic");
}

TEST(Cpu, WhatTheLoweringDeclinesIsUnsupported) {
  Judgement judgement = onCpu(makeCase(
      R"(
    func.func @kernel(%a: tensor<2xi32>, %tile: index) -> tensor<?x?xi32> {
      %c2 = arith.constant 2 : index
      %e = tensor.empty(%c2, %tile) : tensor<?x?xi32>
      %p = linalg.pack %a  inner_dims_pos = [0] inner_tiles = [%tile]
          into %e : tensor<2xi32> -> tensor<?x?xi32>
      return %p : tensor<?x?xi32>
    })",
      "", {i32s({2}, {1, 2}), tensorOf(ElementType::index(), {}, {1})}));
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  EXPECT_TRUE(judgement.reason.starts_with("lower_pack declined"))
      << judgement.reason;
}
