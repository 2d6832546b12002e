//===- StepsTest.cpp - Recipe steps are chosen only where they are legal --===//

#include "backends/Targets.h"
#include "generators/recipes/StepRule.h"
#include "ir/case/Constants.h"
#include "tests/Support.h"

#include "llvm/Support/Regex.h"

#include <set>

using namespace misfold;

/// A case whose tensor and memref arguments hold 1, 2, 3 and so on. Each
/// dynamic dimension gets the size `dynamic`.
static Case caseOf(StringRef text, int64_t dynamic = 5) {
  Case testCase = makeCase(text, "");
  for (Type type : testCase.function().getArgumentTypes()) {
    Shape shape = cast<mlir::ShapedType>(type).getShape().vec();
    std::ranges::replace(shape, mlir::ShapedType::kDynamic, dynamic);
    std::vector<double> values(numElements(shape));
    std::iota(values.begin(), values.end(), 1);
    testCase.inputSets[0].push_back(
        tensorOf(*elementTypeOf(type), shape, values));
  }
  return testCase;
}

/// The distinct scripts or option strings that the rule `name` produces for
/// `testCase`, from 30 random records.
static std::set<std::string> textsOf(StringRef name, const Case &testCase) {
  auto rules = llvm::to_vector(
      llvm::concat<const StepRule>(scheduleSteps().rules, loopSteps().rules));
  const StepRule *rule = std::ranges::find(rules, name, &StepRule::name);
  EXPECT_NE(rule, rules.end()) << name.str();
  std::set<std::string> texts;
  Payload payload{*testCase.module, testCase.entry, testCase.inputSets};
  for (uint64_t seed = 0; seed < 30 && rule != rules.end(); ++seed) {
    Bytes record(28);
    std::ranges::generate(record, [random = Random(seed)]() mutable {
      return uint8_t(random.next());
    });
    StepContext context{payload, Choices(record)};
    if (std::optional<std::string> text = rule->draw(context))
      texts.insert(*text);
  }
  return texts;
}

/// Succeeds if the rule `name` applies to `testCase`, and every script or
/// option string that it produces preserves the program's results.
static testing::AssertionResult preservesResults(StringRef name,
                                                 const Case &testCase) {
  std::set<std::string> texts = textsOf(name, testCase);
  if (texts.empty())
    return testing::AssertionFailure() << name.str() << " is never drawn";
  for (const std::string &text : texts) {
    Case scheduled = testCase.clone();
    scheduled.recipe = {{.name = name.str()}};
    Step &step = scheduled.recipe.front();
    (name.contains('_') ? step.script : step.options) = text;
    Judgement judgement = judge({testCompilers(), rewriteTarget()}, scheduled);
    if (judgement.verdict != Verdict::Pass)
      return testing::AssertionFailure() << judgement.reason << "\n" << text;
  }
  return testing::AssertionSuccess();
}

/// Whether the rule `name` produces any text that matches the regex `pattern`.
static bool everDraws(StringRef name, const Case &testCase,
                      StringRef pattern = ".") {
  return llvm::any_of(textsOf(name, testCase), [&](const std::string &text) {
    return llvm::Regex(pattern).match(text);
  });
}

/// A reduction of each row of a 3 x `columns` tensor. `body` computes %r from
/// the element %x and the row's accumulator %o.
static Case rowReduction(StringRef body, StringRef columns = "5",
                         StringRef type = "i32", int64_t dynamic = 5) {
  return caseOf(formatv(R"(
func.func @kernel(%a: tensor<3x{1}x{2}>, %b: tensor<3x{2}>) -> tensor<3x{2}> {{
  %0 = linalg.generic {{
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x{1}x{2}>) outs(%b : tensor<3x{2}>) {{
  ^bb0(%x: {2}, %o: {2}):
    {0} : {2}
    linalg.yield %r : {2}
  } -> tensor<3x{2}>
  return %0 : tensor<3x{2}>
})",
                        body, columns, type)
                    .str(),
                dynamic);
}

/// A reduction of a whole 3x4 tensor to one element, with `body` as in
/// rowReduction(). `iterator` is the iterator type of the outer loop.
static Case fullReduction(StringRef body, StringRef iterator = "reduction") {
  return caseOf(formatv(R"(
func.func @kernel(%a: tensor<3x4xi32>, %b: tensor<i32>) -> tensor<i32> {{
  %0 = linalg.generic {{
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["{1}", "reduction"]}
      ins(%a : tensor<3x4xi32>) outs(%b : tensor<i32>) {{
  ^bb0(%x: i32, %o: i32):
    {0} : i32
    linalg.yield %r : i32
  } -> tensor<i32>
  return %0 : tensor<i32>
})",
                        body, iterator)
                    .str());
}

static constexpr const char *sum = "%r = arith.addi %o, %x",
                            *alternating = "%r = arith.subi %x, %o";

TEST(Steps, TwoReductionLoopsAreReorderedOnlyUnderACombiner) {
  for (StringRef name : {"tile_using_for", "interchange_loops", "split_loop"}) {
    EXPECT_TRUE(preservesResults(name, fullReduction(sum)));
    EXPECT_TRUE(preservesResults(name, rowReduction(alternating)));
    EXPECT_FALSE(everDraws(name, fullReduction(alternating))) << name.str();
  }
}

TEST(Steps, VectorsDivideTheAffineLoopsOfACallee) {
  Case testCase = caseOf(R"(
func.func @kernel(%a: memref<3xi32>) {
  func.call @square(%a) : (memref<3xi32>) -> ()
  return
}
func.func private @square(%a: memref<3xi32>) {
  affine.for %i = 0 to 3 {
    %x = affine.load %a[%i] : memref<3xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %a[%i] : memref<3xi32>
  }
  return
})");
  EXPECT_TRUE(everDraws("affine-super-vectorize", testCase, "size=3"));
  EXPECT_FALSE(everDraws("affine-super-vectorize", testCase, "size=[^3]"));
}

TEST(Steps, EmptyLoopsAreTiledOnlyByTheirOwnRule) {
  EXPECT_TRUE(everDraws("tile_empty_loops", rowReduction(sum, "0")));
  EXPECT_FALSE(everDraws("tile_using_for", rowReduction(sum, "0")));
  EXPECT_FALSE(everDraws("tile_empty_loops", rowReduction(sum)));
}

TEST(Steps, ForallIsOnlyOverLoopsThatAreParallel) {
  EXPECT_TRUE(preservesResults("tile_using_forall", rowReduction(alternating)));
  EXPECT_FALSE(everDraws("tile_using_forall", rowReduction(sum), ", [1-9]\\]"));
  EXPECT_FALSE(everDraws("tile_using_forall", fullReduction(sum)));
  EXPECT_FALSE(everDraws("tile_using_forall", fullReduction(sum, "parallel")));
}

TEST(Steps, PartialReductionsNeedACombiner) {
  for (StringRef name :
       {"tile_reduction_using_for", "tile_reduction_using_forall",
        "split_reduction", "split_reduction_by_scaling"}) {
    EXPECT_TRUE(everDraws(name, rowReduction(sum, "6"))) << name.str();
    EXPECT_FALSE(everDraws(name, rowReduction(alternating, "6"))) << name.str();
    EXPECT_FALSE(everDraws(
        name, rowReduction("%r = arith.addi %o, %x overflow<nsw>", "6")));
  }
  EXPECT_TRUE(
      preservesResults("tile_reduction_using_for", rowReduction(sum, "?")));
  EXPECT_TRUE(preservesResults("split_reduction", rowReduction(sum, "6")));
}

TEST(Steps, EmptyFloatReductionsAreNotSplitOrPadded) {
  for (StringRef name : {"tile_reduction_using_for", "pad_tiling_interface"}) {
    StringRef body = "%r = arith.addf %o, %x";
    EXPECT_TRUE(preservesResults(name, rowReduction(body, "?", "f32", 3)));
    EXPECT_FALSE(everDraws(name, rowReduction(body, "?", "f32", 0)))
        << name.str();
  }
}

TEST(Steps, PaddingOfAReductionIsNeutral) {
  for (StringRef name : {"pad_operands", "pad_tiling_interface"}) {
    for (StringRef op : {"addi", "muli", "andi", "minsi", "maxsi", "minui"})
      EXPECT_TRUE(preservesResults(
          name, rowReduction("%r = arith." + op.str() + " %o, %x")));
    for (StringRef op : {"mulf", "minimumf", "maximumf", "minnumf"})
      EXPECT_TRUE(preservesResults(
          name,
          rowReduction("%r = arith." + op.str() + " %o, %x", "5", "f32")));
  }
  StringRef padsColumns = "padding_dimensions = \\[(0, )?1\\]";
  EXPECT_TRUE(everDraws("pad_operands", rowReduction(sum), padsColumns));
  EXPECT_FALSE(
      everDraws("pad_operands", rowReduction(alternating), padsColumns));
  EXPECT_FALSE(
      everDraws("pad_operands",
                rowReduction("%e = math.exp %x : f32\n%r = arith.addf %o, %e",
                             "5", "f32"),
                padsColumns));
}

TEST(Steps, BodiesThatDivideAreNotPadded) {
  Case divides = rowReduction("%r = arith.divsi %o, %x");
  EXPECT_FALSE(everDraws("pad_operands", divides));
  EXPECT_FALSE(everDraws("pad_tiling_interface", divides));
  EXPECT_TRUE(preservesResults("pack_operands", divides));
}

TEST(Steps, PackingPadsOnlyWhereZeroIsNeutral) {
  StringRef least = "%r = arith.minsi %o, %x", byTwo = "sizes = \\[., 2\\]";
  EXPECT_TRUE(everDraws("pack_operands", rowReduction(sum), byTwo));
  EXPECT_TRUE(
      everDraws("pack_operands", rowReduction(least, "?", "i32", 4), byTwo));
  EXPECT_FALSE(everDraws("pack_operands", rowReduction(least, "?"), byTwo));
  EXPECT_TRUE(preservesResults("pack_operands", rowReduction(least)));
}

TEST(Steps, VectorSizesCoverTheSizesOfEveryRun) {
  Case testCase = rowReduction(sum, "?", "i32", 2);
  EXPECT_TRUE(everDraws("vectorize_masked", testCase, "sizes \\[., 2\\]"));
  testCase.inputSets.push_back(rowReduction(sum, "?", "i32", 6).inputSets[0]);
  EXPECT_FALSE(everDraws("vectorize_masked", testCase, ", [0-5]\\]|assume"));
  EXPECT_TRUE(preservesResults("vectorize_masked", testCase));
  EXPECT_FALSE(everDraws("vectorize_static", testCase));
  EXPECT_TRUE(preservesResults("vectorize_static", rowReduction(sum)));
}

TEST(Steps, VectorSizesOfAPackAreThoseOfThePackedTensor) {
  Case testCase = caseOf(R"(
func.func @kernel(%a: tensor<6x3xi32>, %b: tensor<3x3x2xi32>) -> tensor<6x3xi32> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b
      : tensor<6x3xi32> -> tensor<3x3x2xi32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %a
      : tensor<3x3x2xi32> -> tensor<6x3xi32>
  return %1 : tensor<6x3xi32>
})");
  for (StringRef name : {"vectorize_pack", "vectorize_unpack"}) {
    EXPECT_TRUE(everDraws(name, testCase, "sizes .4, ., 2.")) << name.str();
    EXPECT_TRUE(preservesResults(name, testCase));
  }
}

TEST(Steps, OverlappingBuffersKeepTheirOrder) {
  auto transposeInto = [](StringRef target) {
    return caseOf(formatv(R"(
func.func @kernel(%a: memref<3x3xi32>, %b: memref<3x3xi32>) {{
  linalg.transpose ins(%a : memref<3x3xi32>) outs({0} : memref<3x3xi32>)
      permutation = [1, 0]
  return
})",
                          target)
                      .str());
  };
  for (StringRef name : {"tile_using_for", "tile_using_forall",
                         "vectorize_static", "vectorize_children"}) {
    EXPECT_TRUE(preservesResults(name, transposeInto("%b")));
    EXPECT_FALSE(everDraws(name, transposeInto("%a"))) << name.str();
  }
}

TEST(Steps, ASoftmaxKeepsItsRowsWhole) {
  EXPECT_TRUE(preservesResults("tile_softmax", caseOf(R"(
func.func @kernel(%a: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<3x4xf32>)
      outs(%a : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
})")));
}

static Case convolution(StringRef op, StringRef input, StringRef filter,
                        StringRef output) {
  return caseOf(formatv(R"(
func.func @kernel(%a: tensor<{1}xi32>, %b: tensor<{2}xi32>, %c: tensor<{3}xi32>)
    -> tensor<{3}xi32> {{
  %0 = linalg.{0} ins(%a, %b : tensor<{1}xi32>, tensor<{2}xi32>)
      outs(%c : tensor<{3}xi32>) -> tensor<{3}xi32>
  return %0 : tensor<{3}xi32>
})",
                        op, input, filter, output)
                    .str());
}

TEST(Steps, ConvolutionsHaveTheirSchedules) {
  Case plane =
      convolution("conv_2d_nhwc_fhwc", "1x3x4x2", "3x2x2x2", "1x2x3x3");
  for (StringRef name :
       {"tile_using_for", "transpose_conv2d", "convert_conv2d_to_img2col",
        "pad_operands", "pack_operands", "tile_reduction_using_for"})
    EXPECT_TRUE(preservesResults(name, plane));
  EXPECT_FALSE(everDraws("tile_affine_maps", plane));
  EXPECT_FALSE(everDraws("pad_tiling_interface", plane));
  EXPECT_FALSE(everDraws("vectorize_conv", plane));
  EXPECT_TRUE(preservesResults(
      "decompose_conv",
      convolution("conv_2d_nhwc_hwcf", "2x1x4x2", "1x2x2x3", "2x1x3x3")));
  EXPECT_TRUE(
      preservesResults("vectorize_conv", convolution("conv_1d_nwc_wcf", "1x4x2",
                                                     "2x2x3", "1x3x3")));
}

/// Transforms `testCase` with the first script of the rule `name` that matches
/// the regex `pattern`.
static void applyFirstMatch(Case &testCase, StringRef name, StringRef pattern) {
  std::set<std::string> texts = textsOf(name, testCase);
  auto text = llvm::find_if(texts, [&](const std::string &each) {
    return llvm::Regex(pattern).match(each);
  });
  ASSERT_NE(text, texts.end());
  testCase.module = testCompilers().load(*testCase.module);
  ASSERT_FALSE(testCompilers().run({.name = name.str(), .script = *text},
                                   *testCase.module));
}

TEST(Steps, SomeSchedulesFollowOthers) {
  Case packed = rowReduction(sum);
  EXPECT_FALSE(everDraws("pack_transpose", packed));
  applyFirstMatch(packed, "pack_operands", "\\[[2-4], [2-4]\\]");
  EXPECT_TRUE(preservesResults("pack_transpose", packed));

  Case padded = rowReduction(sum);
  applyFirstMatch(padded, "pad_operands", "multiple_of \\[2");
  EXPECT_FALSE(everDraws("fuse_into_containing_op", padded));
  EXPECT_TRUE(preservesResults("fuse_producers", padded));
  applyFirstMatch(padded, "tile_using_for", "\\[2, ");
  EXPECT_TRUE(preservesResults("fuse_into_containing_op", padded));
}

/// Doubles %a and sums its rows, starting from `init`: either the argument %b,
/// or %made, which has a producer.
static Case sumsOfProducer(StringRef init) {
  return caseOf(formatv(R"(
func.func @kernel(%a: tensor<3x5xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {{
  %terms = linalg.add ins(%a, %a : tensor<3x5xi32>, tensor<3x5xi32>)
      outs(%a : tensor<3x5xi32>) -> tensor<3x5xi32>
  %made = linalg.add ins(%b, %b : tensor<3xi32>, tensor<3xi32>)
      outs(%b : tensor<3xi32>) -> tensor<3xi32>
  %0 = linalg.reduce {{ arith.addi } ins(%terms : tensor<3x5xi32>)
      outs({0} : tensor<3xi32>) dimensions = [1]
  return %0 : tensor<3xi32>
})",
                        init)
                    .str());
}

TEST(Steps, NoInitIsFusedIntoAReductionLoop) {
  EXPECT_TRUE(preservesResults("fuse_along_reduction", sumsOfProducer("%b")));
  EXPECT_FALSE(everDraws("fuse_along_reduction", sumsOfProducer("%made")));
  EXPECT_TRUE(preservesResults("fuse_producers", sumsOfProducer("%made")));
}

/// An `scf.forall` over a 4-element tensor, in which each of `threads`
/// iterations copies one element from `source` into the shared output `init`.
static Case copyInForall(int threads, StringRef source, StringRef init) {
  return caseOf(formatv(R"(
func.func @kernel(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {{
  %made = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>)
      outs(%b : tensor<4xi32>) -> tensor<4xi32>
  %0 = scf.forall (%i) in ({0}) shared_outs(%shared = {2}) -> tensor<4xi32> {{
    %tile = tensor.extract_slice {1}[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
    scf.forall.in_parallel {{
      tensor.parallel_insert_slice %tile into %shared[%i] [1] [1]
          : tensor<1xi32> into tensor<4xi32>
    }
  }
  %1 = arith.addi %0, %made : tensor<4xi32>
  return %1 : tensor<4xi32>
})",
                        threads, source, init)
                    .str());
}

TEST(Steps, FusionIntoForallNeedsEveryTileOfTheProducer) {
  StringRef name = "fuse_into_containing_op";
  for (auto [source, init] : {std::pair("%shared", "%made"), {"%made", "%a"}}) {
    EXPECT_TRUE(preservesResults(name, copyInForall(4, source, init)));
    EXPECT_FALSE(everDraws(name, copyInForall(3, source, init))) << source;
  }
  Case tiled = sumsOfProducer("%made");
  applyFirstMatch(tiled, "tile_using_forall", "reduce(.|\n)*num_threads \\[2");
  EXPECT_TRUE(everDraws(name, tiled, "before_op"));
  EXPECT_TRUE(preservesResults(name, tiled));
}

TEST(Steps, OnlyTensorsAreBufferized) {
  Case testCase = rowReduction(sum);
  EXPECT_TRUE(preservesResults("one-shot-bufferize", testCase));
  EXPECT_TRUE(preservesResults("bufferize_to_allocation", testCase));
  EXPECT_FALSE(everDraws("convert_to_loops", testCase));
  testCase.module = testCompilers().load(*testCase.module);
  ASSERT_FALSE(testCompilers().run(
      {"one-shot-bufferize", "bufferize-function-boundaries"},
      *testCase.module));
  EXPECT_FALSE(everDraws("one-shot-bufferize", testCase));
  EXPECT_TRUE(preservesResults("convert_to_loops", testCase));
}
