//===- GeneratorTest.cpp - Properties of all generated cases --------------===//

#include "generators/Generator.h"
#include "core/Constants.h"
#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

#include <map>

using namespace misfold;

static Generated generateFrom(const Family &family, const Bytes &choices) {
  return generate(testCompiler().context(), family, choices);
}

/// Random choices, then the same damaged, then bytes of no structure at all.
static Bytes someChoices(uint64_t index) {
  Bytes choices = randomChoices(7, index);
  Random random(8, index);
  if (index % 3 == 1) {
    for (uint8_t &byte : choices)
      if (random.chance(20))
        byte = random.chance(50) ? 0 : 255;
    choices.resize(random.range(0, choices.size()));
  } else if (index % 3 == 2) {
    for (uint8_t &byte : choices)
      byte = random.next();
  }
  return choices;
}

static void expectSound(const Case &testCase) {
  std::string text = printProgram(*testCase.module);
  std::optional<Failure> invalid = testCompiler().verify(*testCase.module);
  ASSERT_FALSE(invalid) << invalid->reason << "\n" << text;
  // What is judged must be what a lit test would say.
  Case reread = makeCase(text, "");
  for (const Tensors &inputs : testCase.inputSets) {
    Outcome outcome =
        evaluateExpected(*testCase.module, testCase.entry, inputs, {});
    ASSERT_FALSE(outcome.failure) << outcome.failure->reason << "\n" << text;
    ASSERT_FALSE(outcome.outputs.empty()) << text;
    ASSERT_EQ(evaluateExpected(*reread.module, "kernel", inputs, {}).outputs,
              outcome.outputs)
        << text;
  }
  EXPECT_FALSE(testCase.recipe.empty());
}

TEST(Generator, AnyBytesGiveAValidAndDefinedProgram) {
  for (const Family &family : allFamilies()) {
    for (uint64_t index = 0; index < 450; ++index)
      expectSound(generateFrom(family, someChoices(index)).testCase);
    for (uint8_t byte : {0, 1, 100, 128, 255})
      for (size_t size : {0, 1, 5000})
        expectSound(generateFrom(family, Bytes(size, byte)).testCase);
  }
}

TEST(Generator, TheBytesThatWereReadGiveTheSameCase) {
  for (uint64_t index = 0; index < 150; ++index) {
    const Family &family = allFamilies()[index / 50];
    Generated first = generateFrom(family, someChoices(index));
    Case second = generateFrom(family, joinRecords(first.records)).testCase;
    ASSERT_EQ(printProgram(*first.testCase.module),
              printProgram(*second.module));
    ASSERT_EQ(first.testCase.inputSets, second.inputSets);
    ASSERT_EQ(first.testCase.recipe, second.recipe);
  }
}

TEST(Generator, ReachesEveryOpTypeRankAndPass) {
  std::set<std::string> seen;
  std::map<StringRef, std::pair<int, int>> keptAndTried;
  for (uint64_t index = 0; index < 1500; ++index) {
    Generated generated =
        generateFrom(allFamilies()[index % 3], randomChoices(9, index));
    for (RuleUse use : generated.ruleUses) {
      keptAndTried[use.rule].first += use.isKept;
      ++keptAndTried[use.rule].second;
    }
    for (const Step &step : generated.testCase.recipe)
      seen.insert(step.name);
    generated.testCase.module->walk([&](Operation *op) {
      seen.insert(op->getName().getStringRef().str());
      for (Type result : op->getResultTypes()) {
        auto type = dyn_cast<mlir::RankedTensorType>(result);
        if (!type)
          continue;
        seen.insert({elementTypeOf(type)->str(),
                     "rank " + std::to_string(type.getRank())});
        for (int64_t size : type.getShape())
          seen.insert(size < 0 ? "size ?" : "size " + std::to_string(size));
      }
    });
  }

  StringRef wanted = "f32,f16,bf16,f64,i1,i8,i16,i32,i64,index,rank 0,rank "
                     "5,size ?,size 0,size 1,size 17,"
                     "tensor.cast,tensor.dim,tensor.empty,tensor.pad,tensor."
                     "concat,tensor.extract_slice,"
                     "tensor.insert_slice,tensor.expand_shape,tensor.collapse_"
                     "shape,tensor.extract,"
                     "tensor.insert,tensor.splat,tensor.generate,tensor.from_"
                     "elements,linalg.generic,"
                     "linalg.map,linalg.reduce,linalg.fill,linalg.copy,linalg."
                     "transpose,linalg.broadcast,"
                     "linalg.matmul,linalg.batch_matmul,linalg.pack,linalg."
                     "unpack,linalg.softmax,cf.assert,"
                     "scf.for,affine.apply,affine.min,math.exp,arith."
                     "floordivsi,canonicalize,cse,"
                     "linalg-generalize-named-ops,linalg-specialize-generic-"
                     "ops,linalg-fuse-elementwise-ops,"
                     "linalg-fold-unit-extent-dims,fold-tensor-subset-ops";
  for (StringRef feature : llvm::split(wanted, ','))
    EXPECT_TRUE(seen.contains(feature.str())) << feature.str();

  // Taking a rule's ops back must not hide a rule that is simply wrong.
  for (StringRef rule : ruleNames()) {
    auto [kept, tried] = keptAndTried[rule];
    EXPECT_GT(kept, tried * 3 / 4) << rule.str();
  }
}
