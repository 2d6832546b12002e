//===- MutateTest.cpp - Properties of all mutants -------------------------===//

#include "generators/mutate/Mutate.h"
#include "campaign/fuzz/Corpus.h"
#include "generators/mutate/Trial.h"
#include "ir/values/Compare.h"
#include "ir/verdict/Validity.h"
#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

#include <map>

using namespace misfold;

static const std::vector<Seed> &corpus() {
  static const std::vector<Seed> seeds =
      unwrap(loadCorpus(testCompilers(), {MISFOLD_CORPUS "/programs"}, 1,
                        llvm::nulls()))
          .seeds;
  EXPECT_FALSE(seeds.empty());
  return seeds;
}

static std::vector<Bytes> randomRecords(size_t count, Random random) {
  std::vector<Bytes> records(count, Bytes(64));
  for (Bytes &record : records)
    for (uint8_t &byte : record)
      byte = random.next();
  return records;
}

static Mutant mutateBy(const Seed &seed, std::vector<Bytes> &records) {
  std::vector<Choices> choices(records.begin(), records.end());
  Mutant mutant = mutate(testCompilers().context(), seed, choices);
  for (auto [record, draw] : llvm::zip_equal(records, choices))
    record.resize(draw.bytesRead());
  return mutant;
}

static void expectSoundMutant(const Case &testCase) {
  std::string text = printProgram(*testCase.module);
  std::optional<Failure> invalid = findInvalidIR(*testCase.module);
  ASSERT_FALSE(invalid) << invalid->reason << "\n" << text;
  // The printed program must evaluate to the same outputs, since a lit test
  // holds only the text.
  Case reread = makeCase(text, "");
  ASSERT_FALSE(testCase.inputSets.empty());
  for (auto [set, inputs] : llvm::enumerate(testCase.inputSets)) {
    Outcome outcome =
        evaluateExpected(*testCase.module, testCase.entry, inputs, {});
    ASSERT_FALSE(outcome.failure) << outcome.failure->reason << "\n" << text;
    ASSERT_TRUE(set > 0 ||
                measureCheckStrength(outcome.outputs).isEnoughWithoutNaNs())
        << text;
    ASSERT_EQ(
        evaluateExpected(*reread.module, testCase.entry, inputs, {}).outputs,
        outcome.outputs)
        << text;
  }
}

TEST(Mutate, AnyBytesGiveAValidAndDefinedProgram) {
  for (auto [number, seed] : llvm::enumerate(corpus())) {
    SCOPED_TRACE(seed.origin);
    for (uint64_t round = 0; round < 15; ++round) {
      std::vector<Bytes> records = randomRecords(round, Random(number, round));
      expectSoundMutant(mutateBy(seed, records).testCase);
    }
    for (uint8_t byte : {0, 100, 128, 200, 255}) {
      std::vector<Bytes> records(4, Bytes(64, byte));
      expectSoundMutant(mutateBy(seed, records).testCase);
    }
  }
}

TEST(Mutate, TheBytesThatWereReadGiveTheSameMutant) {
  for (auto [number, seed] : llvm::enumerate(corpus())) {
    std::vector<Bytes> records = randomRecords(8, Random(number));
    Mutant first = mutateBy(seed, records), second = mutateBy(seed, records);
    EXPECT_EQ(printProgram(*first.testCase.module),
              printProgram(*second.testCase.module));
    EXPECT_EQ(first.testCase.inputSets, second.testCase.inputSets);
    EXPECT_EQ(first.uses, second.uses);
  }
}

TEST(Mutate, EachMutationIsOftenKeptAndOtherwiseLeavesNoTrace) {
  std::map<StringRef, int> tried, kept;
  for (uint64_t round = 0; round < 2000; ++round) {
    const Seed &seed = corpus()[round % corpus().size()];
    std::vector<Bytes> records = randomRecords(1, Random(round));
    Mutant mutant = mutateBy(seed, records);
    auto [name, isKept] = mutant.uses.front();
    bool isSame = printProgram(*mutant.testCase.module) == seed.text &&
                  mutant.testCase.inputSets == seed.inputSets;
    ASSERT_TRUE(isKept || isSame) << name.str() << " on " << seed.origin;
    ++tried[name];
    kept[name] += isKept && !isSame;
  }
  // A broken mutation would always be discarded and so go unnoticed. Require
  // each to be kept more than one time in eight.
  for (StringRef name : mutationNames())
    EXPECT_GT(8 * kept[name], tried[name]) << name.str();
}

/// The program's flaw as "kind: detail"; empty if it has none.
static std::string flawOf(StringRef text, const Tensors &inputs) {
  Trial trial(makeCase(text, ""), inputs, maxSeedSteps);
  return trial.flaw() ? trial.flaw()->kind + ": " + trial.flaw()->detail : "";
}

static testing::AssertionResult startsWith(StringRef text, StringRef prefix) {
  return testing::AssertionResult(text.starts_with(prefix)) << text.str();
}

TEST(Trial, RefusesWhatDependsOnTheOrderOfAParallelLoop) {
  auto sumBy = [](StringRef iterator) {
    return (R"(
      func.func @kernel(%x: tensor<2xi32>, %y: tensor<i32>) -> tensor<i32> {
        %r = linalg.generic {
            indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
            iterator_types = [")" +
            iterator + R"("]} ins(%x : tensor<2xi32>) outs(%y : tensor<i32>) {
        ^bb0(%a: i32, %b: i32):
          %sum = arith.addi %a, %b : i32
          linalg.yield %sum : i32
        } -> tensor<i32>
        return %r : tensor<i32>
      })")
        .str();
  };
  Tensors inputs = {i32s({2}, {1, 2}), i32s({}, {3})};
  EXPECT_EQ(flawOf(sumBy("reduction"), inputs), "");
  EXPECT_TRUE(startsWith(flawOf(sumBy("parallel"), inputs),
                         "open to several readings: linalg.generic:"));
}

TEST(Trial, RefusesAnOutputThatIsAlsoReadElsewhere) {
  auto apply = [](StringRef op) {
    return ("func.func @kernel(%x: memref<2x2xi32>) {\n" + op +
            " ins(%x, %x : memref<2x2xi32>, memref<2x2xi32>)"
            " outs(%x : memref<2x2xi32>)\n return\n}")
        .str();
  };
  Tensors inputs = {i32s({2, 2}, {1, 2, 3, 4})};
  EXPECT_EQ(flawOf(apply("linalg.add"), inputs), "");
  EXPECT_TRUE(startsWith(flawOf(apply("linalg.matmul"), inputs),
                         "open to several readings: linalg.matmul:"));
}

TEST(Trial, RefusesAnUnsignedStepThatLooksNegative) {
  StringRef count = R"(
    func.func @kernel(%first: i32, %last: i32, %step: i32) -> i32 {
      %r = scf.for unsigned %i = %first to %last step %step
          iter_args(%a = %step) -> i32 : i32 {
        scf.yield %i : i32
      }
      return %r : i32
    })";
  auto from1 = [&](double last, double step) {
    return flawOf(count, {i32s({}, {1}), i32s({}, {last}), i32s({}, {step})});
  };
  EXPECT_EQ(from1(5, 2), "");
  EXPECT_TRUE(startsWith(from1(5, -2), "undefined: scf.for: the step"));
  // -1 is a huge unsigned bound, and the empty body has no op at which the step
  // limit would be checked.
  EXPECT_TRUE(startsWith(from1(-1, 1), "too large:"));
}

TEST(Trial, CutsALongRunShort) {
  StringRef count = R"(
    func.func @kernel(%n: i32) -> i32 {
      %c0 = arith.constant 0 : i32
      %c1 = arith.constant 1 : i32
      %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> i32 : i32 {
        %b = arith.addi %a, %i : i32
        scf.yield %b : i32
      }
      return %r : i32
    })";
  EXPECT_EQ(flawOf(count, {i32s({}, {100})}), "");
  EXPECT_TRUE(startsWith(flawOf(count, {i32s({}, {2e9})}), "too large:"));
}
