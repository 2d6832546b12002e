//===- CorpusTest.cpp - Loading programs to mutate ------------------------===//

#include "campaign/fuzz/Corpus.h"
#include "backends/Targets.h"
#include "support/io/Files.h"
#include "tests/Support.h"

using namespace misfold;

namespace {
struct Seeds : testing::Test {
  void write(StringRef name, StringRef text) {
    llvm::cantFail(writeFile(folder / name, text));
  }
  std::vector<Seed> load(const std::string &directory, unsigned jobs = 2) {
    notes.clear();
    llvm::raw_string_ostream os(notes);
    return unwrap(loadCorpus(testCompilers(), {directory}, jobs, os)).seeds;
  }
  bool says(StringRef text) const { return StringRef(notes).contains(text); }

  TemporaryDirectory folder;
  std::string notes;
};
} // namespace

static constexpr llvm::StringLiteral negate = R"(
func.func @negate(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %y = arith.negf %x : tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}
)";

TEST_F(Seeds, EveryShippedProgramIsTakenAndPasses) {
  std::vector<Seed> seeds = load(MISFOLD_CORPUS "/programs");
  ASSERT_FALSE(seeds.empty()) << notes;
  EXPECT_EQ(seeds.size(),
            unwrap(findPrograms(MISFOLD_CORPUS "/programs")).size())
      << notes;
  for (const Seed &seed : seeds) {
    Case testCase = mutate(testCompilers().context(), seed, {}).testCase;
    testCase.recipe = unwrap(testCompilers().readRecipe("--canonicalize"));
    Judgement judgement = judge({testCompilers(), rewriteTarget()}, testCase);
    EXPECT_EQ(judgement.verdict, Verdict::Pass)
        << seed.origin << ": " << judgement.reason;
  }
}

TEST_F(Seeds, TakesEachFunctionAloneAndWithoutItsSchedule) {
  write("a.mlir", negate.str() + R"(
    func.func @twice(%x: i32) -> i32 {
      %y = arith.addi %x, %x : i32
      return %y : i32
    }
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        transform.yield
      }
    })");
  write("0123abcd", "\x01\xff bytes from a fuzzer");
  std::vector<Seed> seeds = load(folder / "");
  ASSERT_EQ(seeds.size(), 2U) << notes;
  // The file of bytes is not counted, and nothing is listed as left out.
  EXPECT_TRUE(says("2 functions") && says("1 file\n")) << notes;
  EXPECT_EQ(seeds[0].origin, folder / "a.mlir:2: @negate");
  EXPECT_EQ(seeds[0].inputSets.size(), 3U);
  EXPECT_EQ(seeds[1].entry, "twice");
  for (StringRef leftOut : {"transform", "module", "@twice"})
    EXPECT_FALSE(StringRef(seeds[0].text).contains(leftOut)) << seeds[0].text;
}

TEST_F(Seeds, SaysWhyEachFunctionIsLeftOut) {
  write("a.mlir", R"(func.func @broken( {
    // -----
    func.func @large(%x: tensor<999x999xf32>) -> tensor<999x999xf32> {
      return %x : tensor<999x999xf32>
    }
    func.func @blank() -> tensor<4xf32> {
      %e = tensor.empty() : tensor<4xf32>
      return %e : tensor<4xf32>
    }
    func.func @poison() -> i32 {
      %p = ub.poison : i32
      return %p : i32
    }
    func.func @wide(%x: f128) -> f128 {
      return %x : f128
    })" + negate.str());
  write("b.mlir", "\xFF\xFE");
  write("c.mlir", "func.func private @declared()");
  EXPECT_EQ(load(folder / "").size(), 1U);
  for (StringRef part :
       {"1 function", "3 files", "1 with no function: ", "c.mlir:1",
        "1 not parsed: ", "a.mlir:1:", "1 not read: ", "1 too large: ",
        "a.mlir:3: @large: ", "tensor<999x999xf32>",
        "1 inconclusive: ", "1 undefined: ", "1 unsupported: "})
    EXPECT_TRUE(says(part)) << part.str() << "\n" << notes;
}

TEST_F(Seeds, AChunkThatCrashesTheParserDoesNotLoseTheOthers) {
  // The parser recurses for each minus sign and overflows its stack. The limit
  // on nesting counts only brackets, so it does not prevent that.
  write("a.mlir", negate.str() + "// -----\n#map = affine_map<(i) -> (" +
                      std::string(2'000'000, '-') + "i)>\n// -----" +
                      negate.str());
  EXPECT_EQ(load(folder / "", /*jobs=*/1).size(), 2U);
  EXPECT_TRUE(says("a.mlir:7: the parser died")) << notes;
}

TEST_F(Seeds, AnEmptyFolderGivesNoNoteAndAMissingOneIsAnError) {
  EXPECT_TRUE(load(folder / "").empty());
  EXPECT_EQ(notes, "");
  auto seeds = loadCorpus(testCompilers(), {folder / "no"}, 1, llvm::nulls());
  ASSERT_FALSE(seeds);
  EXPECT_EQ(llvm::toString(seeds.takeError()),
            folder / "no: No such file or directory");
}
