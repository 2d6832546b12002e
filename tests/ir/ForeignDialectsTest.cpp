//===- ForeignDialectsTest.cpp - Other projects' text, types and dumps ----===//

#include "ir/case/ForeignDialects.h"
#include "backends/Targets.h"
#include "tests/Support.h"

using namespace misfold;

static StringRef ownerOf(StringRef text) {
  const Project *project = projectOfText(text);
  return project ? StringRef(project->name) : "none";
}

TEST(Projects, AreRecognisedByTheirOpsAndTypes) {
  registerBackends();
  EXPECT_EQ(ownerOf("%0 = iree_linalg_ext.gather"), "iree");
  EXPECT_EQ(ownerOf("%0 = stream.tensor.import"), "iree");
  EXPECT_EQ(ownerOf("%0 = \"tt.load\"(%p)"), "triton");
  EXPECT_EQ(ownerOf("(%a: !torch.int)"), "torch");
  for (const char *text : {"// tt.load", "call @torch.aten.gather()",
                           "%flow.x = a.b", "my.util.op"})
    EXPECT_EQ(ownerOf(text), "none") << text;
}

TEST(Projects, DoNotClaimAUsersDialectOfTheSameName) {
  registerBackends();
  for (const char *text : {"stream.my_op", "\"util.log\"()", "!hal.register"})
    EXPECT_EQ(ownerOf(text), "none") << text;
}

TEST(Dialects, MapTorchTypesToBuiltinTypes) {
  mlir::MLIRContext &context = testCompilers().context();
  context.allowUnregisteredDialects();
  auto builtin = [&](StringRef body) {
    return formatv("{0}", builtinTypeOf(foreignType(&context, "torch", body)))
        .str();
  };
  EXPECT_EQ(builtin("vtensor<[2,?],si64>"), "tensor<2x?xi64>");
  EXPECT_EQ(builtin("vtensor<[],bf16>"), "tensor<bf16>");
  EXPECT_EQ(builtin("float"), "f64");
  // A type with no rank, or no element type, is left as it is.
  EXPECT_EQ(builtin("vtensor<*,f32>"), "!torch.vtensor<*,f32>");
  EXPECT_EQ(builtin("vtensor<[2],unk>"), "!torch.vtensor<[2],unk>");
}

TEST(Dialects, PrintAKernelAsTritonReadsIt) {
  std::string text = "tt.func @kernel(%arg0: !tt.ptr<f32>) {\n  tt.return\n}\n";
  Case kernel = makeCase(text, "");
  EXPECT_TRUE(isKernel(kernel.function()));
  EXPECT_EQ(printProgram(*kernel.module), text);
}
