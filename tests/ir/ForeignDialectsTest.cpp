//===- ForeignDialectsTest.cpp - Other projects' text, types and dumps ----===//

#include "ir/case/ForeignDialects.h"
#include "compiler/tool/Dumps.h"
#include "tests/Support.h"

using namespace misfold;

TEST(Projects, AreToldByTheirOpsAndTypes) {
  EXPECT_EQ(projectOfText("%0 = iree_linalg_ext.gather"), Project::Iree);
  EXPECT_EQ(projectOfText("%0 = \"tt.load\"(%p)"), Project::Triton);
  EXPECT_EQ(projectOfText("(%a: !torch.int)"), Project::Torch);
  for (const char *text : {"// tt.load", "call @torch.aten.gather()",
                           "%flow.x = a.b", "my.util.op"})
    EXPECT_EQ(projectOfText(text), std::nullopt) << text;
}

TEST(Dialects, GiveTorchTypesTheirBuiltinOnes) {
  mlir::MLIRContext &context = testCompiler().context();
  context.allowUnregisteredDialects();
  auto builtin = [&](StringRef body) {
    return formatv("{0}", builtinTypeOf(foreignType(&context, "torch", body)))
        .str();
  };
  EXPECT_EQ(builtin("vtensor<[2,?],si64>"), "tensor<2x?xi64>");
  EXPECT_EQ(builtin("vtensor<[],bf16>"), "tensor<bf16>");
  EXPECT_EQ(builtin("float"), "f64");
  // Neither has a rank and an element type.
  EXPECT_EQ(builtin("vtensor<*,f32>"), "!torch.vtensor<*,f32>");
  EXPECT_EQ(builtin("vtensor<[2],unk>"), "!torch.vtensor<[2],unk>");
}

TEST(Dialects, PrintAKernelAsTritonReadsIt) {
  std::string text = "tt.func @kernel(%arg0: !tt.ptr<f32>) {\n  tt.return\n}\n";
  Case kernel = makeCase(text, "");
  EXPECT_TRUE(isKernel(kernel.function()));
  EXPECT_EQ(printProgram(*kernel.module), text);
}

TEST(Dumps, NameThePassesThatChangeTheIR) {
  DumpedRun run({"cat"},
                "// -----// IR Dump Before A (idle) //----- //\none\n"
                "// -----// IR Dump Before B: busy{x=1} //----- //\none\n"
                "// -----// IR Dump Before C (last) //----- //\ntwo\n",
                /*seconds=*/10);
  EXPECT_EQ(run.lastPass(), "last");
  std::vector<Snapshot> changes = run.changes();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].pass, "busy");
  EXPECT_EQ(changes[0].ir, "two");
}
