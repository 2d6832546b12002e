//===- ContextTest.cpp - The compiler works in a context of its own -------===//

#include "generators/engine/Generator.h"
#include "tests/Support.h"

using namespace misfold;

static std::string inGenericForm(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os,
               mlir::OpPrintingFlags().printGenericOpForm().enableDebugInfo());
  return text;
}

/// For each result in `module`, the names of its users in use-list order, which
/// some patterns depend on.
static std::string useLists(ModuleOp module) {
  std::string text;
  module.walk([&](Operation *op) {
    for (Operation *user : op->getUsers())
      text += user->getName().getStringRef().str() + " ";
    text += "\n";
  });
  return text;
}

TEST(Context, ALoadedProgramIsTheSameAsAClone) {
  CompilerSet &compilers = testCompilers();
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Case testCase = generate(compilers.context(),
                             randomChoices(allFamilies().back(), Random(seed)))
                        .testCase;
    OwningOpRef<ModuleOp> clone = testCase.module->clone(),
                          loaded = compilers.load(*testCase.module);
    ASSERT_NE(loaded->getContext(), clone->getContext());
    ASSERT_EQ(inGenericForm(*loaded), inGenericForm(*clone)) << seed;
    ASSERT_EQ(useLists(*loaded), useLists(*clone)) << seed;
  }
}

TEST(Context, LoadingKeepsBranchesResourcesAndOtherDialects) {
  Case testCase = makeCase(R"(
    func.func @kernel(%c: i1) -> tensor<2xi32> {
      cf.br ^define
    ^use:
      %y = "util.optimization_barrier"(%x) <{note = #flow.tag<"a">}>
          : (tensor<2xi32>) -> tensor<2xi32>
      return %y : tensor<2xi32>
    ^define:
      %x = arith.constant dense_resource<weights> : tensor<2xi32>
      %flags = arith.constant dense<[true, false, true]> : tensor<3xi1>
      cf.cond_br %c, ^use, ^define
    }
    {-# dialect_resources: {builtin: {weights: "0x040000000100000002000000"}} #-}
  )",
                           "");
  std::string text = inGenericForm(*testCompilers().load(*testCase.module));
  EXPECT_EQ(text, inGenericForm(*testCase.module));
  EXPECT_NE(text.find("0x040000000100000002000000"), std::string::npos);
}

TEST(Context, APassLeavesNoTraceInTheContextOfTheProgram) {
  CompilerSet compilers;
  OwningOpRef<ModuleOp> program = unwrap(
      compilers.parse(CaseFile::fromText("test", "func.func @f() { return }")));
  OwningOpRef<ModuleOp> copy = compilers.load(*program);
  ASSERT_FALSE(compilers.run({"convert-func-to-emitc"}, *copy));
  EXPECT_TRUE(copy->getContext()->getLoadedDialect("emitc"));
  EXPECT_FALSE(compilers.context().getLoadedDialect("emitc"));
}
