//===- GeneratorTest.cpp - Properties of all generated cases --------------===//

#include "generators/engine/Generator.h"
#include "backends/Targets.h"
#include "generators/dialects/memref/Buffers.h"
#include "generators/recipes/Recipes.h"
#include "ir/case/Constants.h"
#include "ir/verdict/Validity.h"
#include "oracles/evaluator/Evaluator.h"
#include "tests/Support.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <map>

using namespace misfold;

static Generated generateFrom(const Bytes &choices) {
  return generate(testCompilers().context(), choices);
}

/// Random choices, then the same damaged, then bytes of no structure at all.
static Bytes someChoices(uint64_t index) {
  Bytes choices = randomChoices(
      allFamilies()[std::min<size_t>(index / 3 % 8, 2)], Random(7, index));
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
  std::optional<Failure> invalid = findInvalidIR(*testCase.module);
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
  for (uint64_t index = 0; index < 1500; ++index)
    expectSound(generateFrom(someChoices(index)).testCase);
  for (uint8_t byte : {0, 1, 100, 128, 255})
    for (size_t size : {0, 1, 5000})
      expectSound(generateFrom(Bytes(size, byte)).testCase);
}

TEST(Generator, EachProjectGetsDefinedProgramsFromAllItsRules) {
  for (const char *target : {"iree-cpu", "torch-linalg", "triton", "xla-cpu"}) {
    const ProjectRules *project = findTarget(target)->target.rules({});
    std::set<StringRef> kept;
    for (uint64_t index = 0; index < 200; ++index) {
      Generated generated = generate(
          testCompilers().context(),
          randomChoices(allFamilies()[index % 3], Random(7, index), project),
          {}, {}, project);
      expectSound(generated.testCase);
      for (RuleUse use : generated.ruleUses)
        if (use.isKept)
          kept.insert(use.rule);
    }
    for (const Rule &rule : project->table)
      EXPECT_TRUE(kept.contains(rule.name)) << rule.name.str();
  }
}

TEST(Generator, TheBytesThatWereReadGiveTheSameCase) {
  for (uint64_t index = 0; index < 150; ++index) {

    Generated first = generateFrom(someChoices(index));
    Case second = generateFrom(joinRecords(first.records)).testCase;
    ASSERT_EQ(printProgram(*first.testCase.module),
              printProgram(*second.module));
    ASSERT_EQ(first.testCase.inputSets, second.inputSets);
    ASSERT_EQ(first.testCase.recipe, second.recipe);
  }
}

TEST(Generator, ARuleThatIsTakenBackLeavesNoStore) {
  Program program(testCompilers().context(), {ElementType::integer(32)});
  Value buffer;
  ASSERT_TRUE(program.attempt([&](Program &p) {
    buffer = heapBuffer(p, {}, p.builder.getI32Type());
    p.share(buffer);
    p.offer(constantIndex(p, 1));
  }));
  auto store = [&](Program &p) {
    p.emit<mlir::memref::StoreOp>(constant(p, elementOf(buffer), 1.0), buffer);
  };
  auto load = [&](Program &p) {
    p.offer(p.emit<mlir::memref::LoadOp>(buffer));
  };
  EXPECT_FALSE(program.attempt([&](Program &p) {
    store(p);
    Value zero = constantIndex(p, 0);
    p.offer(p.emit<mlir::arith::DivUIOp>(zero, zero));
  }));
  // The element is uninitialised again, so it tells nothing.
  EXPECT_FALSE(program.attempt(load));
  EXPECT_TRUE(program.attempt([&](Program &p) {
    store(p);
    load(p);
  }));
}

TEST(Generator, EachRuleIsSoundAndMostlyKept) {
  for (const Rule &rule : allRules()) {
    int kept = 0;
    for (uint64_t seed = 0; seed < 40; ++seed) {
      Random random(seed);
      Bytes header = randomHeader(random);
      Generated generated =
          generateFrom(joinRecords({header, randomOpRecord(rule, random)}));
      // No two rules have the same two bytes for a name.
      ASSERT_EQ(generated.ruleUses.front().rule, rule.name);
      kept += generated.ruleUses.front().isKept;
      expectSound(generated.testCase);
    }
    // Taking a rule's ops back must not hide a rule that is simply wrong.
    EXPECT_GE(kept, 26) << rule.name.str();
  }
}

TEST(Generator, ASparseProgramIsSparsifiedFirst) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Case testCase = generateFrom(randomSparseChoices(Random(seed))).testCase;
    EXPECT_EQ(
        testCase.recipe.front()
            .settledOn({*testCase.module, testCase.entry, testCase.inputSets})
            .name,
        "sparsification-and-bufferization");
  }
}

TEST(Generator, ReachesEveryOpTypeAndRank) {
  std::set<std::string> seen;
  for (uint64_t index = 0; index < 1500; ++index) {
    Generated generated =
        generateFrom(randomChoices(allFamilies()[index % 3], Random(9, index)));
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
                     "floordivsi";
  for (StringRef feature : llvm::split(wanted, ','))
    EXPECT_TRUE(seen.contains(feature.str())) << feature.str();
}

TEST(Generator, PassesThatCopyAResultAvoidHelpersThatReturnAnAlias) {
  auto isAllowed = [](StringRef pass, StringRef returned) {
    Case testCase = makeCase(formatv(R"(
      func.func private @helper(%given: memref<4xi32>) -> memref<4xi32> {{
        %new = memref.alloc() : memref<4xi32>
        return {0} : memref<4xi32>
      }
      func.func @kernel() {{ return })",
                                     returned)
                                 .str(),
                             pass);
    return !withPreconditions(testCase.recipe)
                .front()
                .precondition(*testCase.module);
  };
  for (StringRef pass : {"--ownership-based-buffer-deallocation",
                         "--buffer-results-to-out-params"}) {
    EXPECT_TRUE(isAllowed(pass, "%new"));
    EXPECT_FALSE(isAllowed(pass, "%given"));
  }
}
