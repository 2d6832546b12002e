//===- RowSampleTest.cpp - Sampled rows match a full evaluation -----------===//

#include "oracles/evaluator/RowSample.h"
#include "oracles/perf/Workload.h"
#include "tests/Support.h"

namespace misfold {

/// Evaluates the kernel `text` in full and with a RowSample, and checks that
/// the sampled rows are computed and that every computed element agrees.
/// Returns the number of elements computed with the sample, or -1 if an
/// evaluation fails.
static int64_t countKnown(StringRef text) {
  Case kernel = makeCase(text, "");
  auto entry = cast<mlir::func::FuncOp>(*kernel.function());
  Tensors inputs = benchmarkInputs(entry);
  RowSample sample(entry);
  Outcome whole = evaluateExpected(*kernel.module, kernel.entry, inputs, {});
  Outcome rows =
      evaluateRows(*kernel.module, kernel.entry, inputs, {}, &sample, nullptr);
  if (whole.failure || rows.failure)
    return -1;
  const Tensor &all = whole.outputs.front(), &some = rows.outputs.front();
  EXPECT_EQ(sample.countSkipped(some),
            llvm::count(some.elements, Element::unknown()));
  int64_t known = 0;
  for (auto [wanted, got] : llvm::zip_equal(all.elements, some.elements)) {
    known += got != Element::unknown();
    EXPECT_TRUE(got == wanted || got == Element::unknown());
  }
  return known;
}

static std::string kernelWith(StringRef body) {
  return (R"(!t = tensor<12x12xf32>
    func.func @kernel(%a: !t, %b: !t, %c: !t) -> !t {
      %product = linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t
    )" + body +
          "\nreturn %r : !t }")
      .str();
}

TEST(RowSample, FollowsRowsThroughStructuredOps) {
  for (StringRef body : {"%r = linalg.softmax dimension(1) ins(%product : !t) "
                         "outs(%c : !t) -> !t",
                         "%r = linalg.softmax dimension(0) ins(%product : !t) "
                         "outs(%c : !t) -> !t",
                         "%r = linalg.transpose ins(%product : !t) outs(%c : "
                         "!t) permutation = [1, 0]",
                         "%r = linalg.matmul ins(%product, %product : !t, !t) "
                         "outs(%product : !t) -> !t"})
    EXPECT_EQ(countKnown(kernelWith(body)),
              StringRef(body).contains("dimension(0)") ? 144 : 4 * 12)
        << body.str();
}

TEST(RowSample, FollowsRowsIntoAFunctionWithOneCaller) {
  std::string square = R"(
    func.func private @square(%x: !t) -> !t {
      %y = linalg.matmul ins(%x, %x : !t, !t) outs(%x : !t) -> !t
      return %y : !t
    })";
  EXPECT_EQ(countKnown(kernelWith("%r = call @square(%product) : (!t) -> !t") +
                       square),
            4 * 12);
  EXPECT_EQ(countKnown(kernelWith("%s = call @square(%a) : (!t) -> !t\n"
                                  "%r = call @square(%s) : (!t) -> !t") +
                       square),
            144);
}

TEST(RowSample, SamplesTheQueriesOfAnAttention) {
  testCompilers().context().allowUnregisteredDialects();
  EXPECT_EQ(countKnown(kernelWith(R"(
    %scale = arith.constant 0.001 : f32
    %r = "iree_linalg_ext.attention"(%product, %a, %b, %scale, %c) <{indexing_maps = [
        affine_map<(i, d, j, e) -> (i, d)>, affine_map<(i, d, j, e) -> (j, d)>,
        affine_map<(i, d, j, e) -> (j, e)>, affine_map<(i, d, j, e) -> ()>,
        affine_map<(i, d, j, e) -> (i, e)>]}> ({
    ^bb0(%s: f32):
      "iree_linalg_ext.yield"(%s) : (f32) -> ()
    }) : (!t, !t, !t, f32, !t) -> !t)")),
            4 * 12);
  testCompilers().context().allowUnregisteredDialects(false);
}

TEST(RowSample, HasEachRowOfASmallTile) {
  Case kernel = makeCase(kernelWith("%r = arith.addf %a, %b : !t"), "");
  RowSample sample(cast<mlir::func::FuncOp>(*kernel.function()));
  EXPECT_EQ(sample.rows(128), (Shape{0, 33, 66, 127}));
  EXPECT_EQ(sample.rows(500), (Shape{0, 125, 250, 499}));
  EXPECT_EQ(sample.rows(5), (Shape{0, 1, 2, 4}));
  EXPECT_EQ(sample.rows(3), (Shape{0, 1, 2}));
}

TEST(RowSample, EvaluatesAllThatOtherOpsRead) {
  EXPECT_EQ(countKnown(kernelWith("%r = arith.addf %product, %a : !t")), 144);
  EXPECT_EQ(countKnown(kernelWith(R"(
    %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
        iterator_types = ["parallel", "parallel"]} outs(%product : !t) {
    ^bb0(%x: f32):
      %i = linalg.index 0 : index
      %j = linalg.index 1 : index
      %y = tensor.extract %product[%j, %i] : !t
      linalg.yield %y : f32
    } -> !t)")),
            4 * 12);
}

} // namespace misfold
