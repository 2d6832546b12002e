//===- CaseFileTest.cpp - Cases to and from files -------------------------===//

#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

using namespace misfold;

TEST(CaseFile, TheHeaderEndsAtTheFirstOp) {
  CaseHeader header =
      CaseFile::fromText("a", "// passes: --cse\r\n\r// XFAIL: *\r"
                              "module {}\r\n// target: cpu\r\n")
          .header;
  EXPECT_EQ(header.passes, "--cse");
  EXPECT_TRUE(header.expectedToFail);
  EXPECT_EQ(header.target, "");
}

TEST(CaseFile, ACaseIsMainAndWhatItCalls) {
  Case testCase = unwrap(CaseFile::fromText("a", R"(
    func.func @called() { return }
    func.func @other() { return }
    func.func @main() { call @called() : () -> ()
      return })")
                             .parseMain(testCompilers().context()));
  EXPECT_TRUE(testCase.module->lookupSymbol("called"));
  EXPECT_FALSE(testCase.module->lookupSymbol("other"));
}

TEST(CaseFile, InputsSurviveBeingWrittenOut) {
  Tensors inputs = {
      tensorOf(ElementType::bf16(), {4}, {-0.0, NAN, INFINITY, 0x1p-133}),
      tensorOf(ElementType::integer(1), {}, {1}),
      tensorOf(ElementType::f64(), {0, 2}, {})};
  Case testCase = makeCase(R"(
    func.func @kernel(%a: tensor<?xbf16>, %b: i1, %c: tensor<0x2xf64>)
        -> (tensor<?xbf16>, i1, tensor<0x2xf64>) {
      return %a, %b, %c : tensor<?xbf16>, i1, tensor<0x2xf64>
    })",
                           "", inputs);
  Case read = makeCase(printProgram(*testCase.withMain(0).module), "");
  EXPECT_EQ(evaluateConcrete(*read.module, "main", {}).outputs, inputs);
}

TEST(CaseFile, SizeLeavesOutConstantsTerminatorsAndEmpty) {
  EXPECT_EQ(countOps(*makeCase(R"(
    func.func @kernel() -> tensor<2xindex> {
      %c = arith.constant 1 : index
      %e = tensor.empty() : tensor<2xindex>
      %g = tensor.generate {
      ^bb0(%i: index):
        %s = arith.addi %i, %c : index
        tensor.yield %s : index
      } : tensor<2xindex>
      return %g : tensor<2xindex>
    })",
                               "")
                          .module),
            2);
}
