//===- CpuTest.cpp - Lowering, compiling and watching code ----------------===//

#include "backends/Targets.h"
#include "ir/case/Codegen.h"
#include "oracles/lit/Confirm.h"
#include "tests/Support.h"

using namespace misfold;

static Judgement onCpu(const Case &testCase) {
  return judge({testCompilers(), cpuTarget()}, testCase);
}

/// Expects the verdict Unsupported, with each of `words` in its reason.
static void expectUnsupported(const Judgement &judgement,
                              ArrayRef<const char *> words) {
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  for (const char *word : words)
    EXPECT_PRED_FORMAT2(testing::IsSubstring, word, judgement.reason);
}

TEST(Cpu, PassesAndReturnsEveryTypeInAnyMix) {
  using T = ElementType;
  for (T type :
       {T::integer(1), T::integer(8), T::integer(16), T::integer(32),
        T::integer(64), T::index(), T::f16(), T::bf16(), T::f32(), T::f64()}) {
    // The i8 upsets the alignment of the results that follow it.
    std::string text = formatv(R"(
      func.func @kernel(%a: {0}, %b: i8, %c: tensor<?x2x{0}>, %d: tensor<{0}>)
          -> (i8, {0}, tensor<?x2x{0}>, {0}, tensor<{0}>) {{
        %c1 = arith.constant 1 : index
        %e = tensor.insert %a into %c[%c1, %c1] : tensor<?x2x{0}>
        return %b, %a, %e, %a, %d : i8, {0}, tensor<?x2x{0}>, {0}, tensor<{0}>
      })",
                               type.str());
    Judgement judgement = onCpu(makeCase(
        text, "",
        {tensorOf(type, {}, {-3}), tensorOf(T::integer(8), {}, {-7}),
         tensorOf(type, {3, 2}, {1, 2, 3, 4, 5, 6}), tensorOf(type, {}, {9})}));
    EXPECT_EQ(judgement.verdict, Verdict::Pass)
        << type.str() << ": " << judgement.reason;
  }
}

TEST(Cpu, SeesAWrongValue) {
  Judgement judgement =
      onCpu(makeCase(R"(
    func.func @kernel(%a: i32, %b: i32) -> i32 {
      %d = arith.subi %a, %b : i32
      return %d : i32
    })",
                     "--plant=fault=swap", {i32s({}, {5}), i32s({}, {3})}));
  EXPECT_EQ(judgement.verdict, Verdict::WrongResult);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "expected 2, got -2",
                      judgement.reason);
}

TEST(Cpu, AStepIsNotRunAgainstItsPrecondition) {
  // With no operands the generic is not turned into loops.
  Judgement judgement =
      onCpu(makeCase(R"(
    func.func @kernel(%a: i1) -> i1 {
      "linalg.generic"() <{indexing_maps = [], iterator_types = [], operandSegmentSizes = array<i32: 0, 0>}> ({
        cf.assert %a, "holds"
        linalg.yield
      }) : () -> ()
      return %a : i1
    })",
                     "", {tensorOf(ElementType::integer(1), {}, {1})}));
  expectUnsupported(judgement, {"convert-cf-to-llvm", "linalg.generic"});
}

TEST(Cpu, WhatTheLoweringDeclinesIsUnsupported) {
  Judgement judgement = onCpu(makeCase(
      R"(
    func.func @kernel(%a: tensor<2xi32>, %tile: index) -> tensor<?x?xi32> {
      %c2 = arith.constant 2 : index
      %e = tensor.empty(%c2, %tile) : tensor<?x?xi32>
      %p = linalg.pack %a  inner_dims_pos = [0] inner_tiles = [%tile]
          into %e : tensor<2xi32> -> tensor<?x?xi32>
      return %p : tensor<?x?xi32>
    })",
      "", {i32s({2}, {1, 2}), tensorOf(ElementType::index(), {}, {1})}));
  expectUnsupported(judgement, {"lower_pack declined"});
}

static Case tuned(Case testCase, StringRef tuning) {
  testCase.tuning = unwrap(testCompilers().readTuning(tuning));
  return testCase;
}

static constexpr const char *codegens[] = {"", "--llvm-codegen=fast-isel",
                                           "--llvm-codegen=O3"};

/// Expects the verdict Pass with each of `codegens`.
static void expectPass(const Case &testCase) {
  for (StringRef tuning : codegens) {
    Judgement judgement = onCpu(tuned(testCase.clone(), tuning));
    EXPECT_EQ(judgement.verdict, Verdict::Pass)
        << toString(testCase.recipe) << " " << tuning.str() << ": "
        << judgement.reason;
  }
}

/// Compiles and runs the case without the evaluator, so that it may have
/// undefined behaviour or unsupported ops.
static Outcome compiledAndRun(const Case &testCase) {
  misfold::Setup setup{testCompilers(), cpuTarget()};
  Compilation compilation(setup, testCase);
  while (compilation.next())
    if (std::optional<Judgement> failure = compilation.advance())
      return {{}, Failure{failure->verdict, failure->reason}};
  return cpuTarget()
      .execute(testCase, compilation.module(), testCase.inputSets,
               testCompilers())
      .front();
}

TEST(Cpu, CallsAnEntryThatTheRecipeHasBufferized) {
  std::string all = "--one-shot-bufferize='bufferize-function-boundaries ";
  std::string layout = all + "function-boundary-type-conversion=";
  for (const std::string &passes :
       {std::string("--one-shot-bufferize"), layout + "infer-layout-map'",
        layout + "fully-dynamic-layout-map'",
        all + "' --buffer-deallocation-pipeline --convert-linalg-to-loops "
              "--convert-scf-to-cf"})
    expectPass(makeCase(R"(
      func.func @kernel(%a: tensor<?x3xi32>) -> (tensor<2xi32>, i32, tensor<?x3xi32>) {
        %c1 = arith.constant 1 : index
        %column = tensor.extract_slice %a[0, 1] [2, 1] [1, 1] : tensor<?x3xi32> to tensor<2xi32>
        %x = tensor.extract %a[%c1, %c1] : tensor<?x3xi32>
        %b = tensor.insert %x into %a[%c1, %c1] : tensor<?x3xi32>
        return %column, %x, %b : tensor<2xi32>, i32, tensor<?x3xi32>
      })",
                        passes, {i32s({2, 3}, {1, 2, 3, 4, 5, 6})}));
}

TEST(Cpu, DoesNotCallAFunctionThatHasLostAResult) {
  Judgement judgement = onCpu(makeCase(
      R"(
    func.func private @kernel(%a: tensor<2xi32>, %x: i32) -> (tensor<2xi32>, i32, i32) {
      return %a, %x, %x : tensor<2xi32>, i32, i32
    })",
      "--one-shot-bufferize=bufferize-function-boundaries "
      "--drop-equivalent-buffer-results",
      {i32s({2}, {1, 2}), i32s({}, {3})}));
  expectUnsupported(judgement, {"entry"});
}

TEST(Cpu, LowersScansAndLibraryCallsOnVectorsInAffineLoops) {
  expectPass(makeCase(
      R"(
    func.func @kernel(%a: tensor<2x3xf32>) -> tensor<2x3xf32> {
      %c0 = arith.constant 0 : index
      %pad = arith.constant 0.0 : f32
      %start = arith.constant dense<0.0> : vector<2xf32>
      %r = affine.for %i = 0 to 2 iter_args(%t = %a) -> tensor<2x3xf32> {
        %v = vector.transfer_read %t[%c0, %c0], %pad : tensor<2x3xf32>, vector<2x3xf32>
        %s:2 = vector.scan <add>, %v, %start {inclusive = true, reduction_dim = 1}
            : vector<2x3xf32>, vector<2xf32>
        %e = math.erf %s#0 : vector<2x3xf32>
        %w = vector.transfer_write %e, %t[%c0, %c0] : vector<2x3xf32>, tensor<2x3xf32>
        affine.yield %w : tensor<2x3xf32>
      }
      return %r : tensor<2x3xf32>
    })",
      "",
      {tensorOf(ElementType::f32(), {2, 3}, {0.25, 0.5, 1, -0.5, 0.75, 2})}));
}

TEST(Cpu, LowersTosaWithShapesAndLoops) {
  Case scatter = makeCase(
      R"(
    func.func @kernel(%a: tensor<1x3x1xi32>, %at: tensor<1x1xi32>, %x: tensor<1x1x1xi32>) -> tensor<3xi32> {
      %b = tosa.scatter %a, %at, %x
          : (tensor<1x3x1xi32>, tensor<1x1xi32>, tensor<1x1x1xi32>) -> tensor<1x3x1xi32>
      %shape = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
      %r = tosa.reshape %b, %shape : (tensor<1x3x1xi32>, !tosa.shape<1>) -> tensor<3xi32>
      return %r : tensor<3xi32>
    })",
      "",
      {i32s({1, 3, 1}, {1, 2, 3}), i32s({1, 1}, {2}), i32s({1, 1, 1}, {9})});
  Outcome outcome = compiledAndRun(scatter);
  ASSERT_FALSE(outcome.failure) << outcome.failure->reason;
  EXPECT_EQ(outcome.outputs, Tensors{i32s({3}, {1, 2, 9})});
}

TEST(Cpu, DeclinesALoopInASingleBlockRegion) {
  Judgement judgement =
      onCpu(makeCase(R"(
    func.func @kernel(%a: index) -> index {
      memref.alloca_scope {
        %m = memref.alloca() : memref<index>
        scf.for %i = %a to %a step %a {
          memref.store %i, %m[] : memref<index>
        }
      }
      return %a : index
    })",
                     "", {tensorOf(ElementType::index(), {}, {1})}));
  expectUnsupported(judgement, {"convert-scf-to-cf", "memref.alloca_scope"});
}

TEST(Cpu, InvalidLLVMIRIsAFindingThatTheStockToolsConfirm) {
  // The lowering truncates the case values to 32 bits, which makes them equal.
  Case whole = makeCase(R"(
    func.func @kernel(%a: index) -> index {
      %c0 = arith.constant 0 : index
      %r = scf.index_switch %a -> index
      case 1 { scf.yield %a : index }
      case 4294967297 { scf.yield %a : index }
      default { scf.yield %c0 : index }
      return %r : index
    })",
                        "", {tensorOf(ElementType::index(), {}, {1})})
                   .withMain(0);
  Judgement judgement = onCpu(whole);
  EXPECT_EQ(judgement.verdict, Verdict::InvalidIR) << judgement.reason;
  EXPECT_EQ(judgement.culprit.op, "Duplicate integer as switch case");
  EXPECT_EQ(unwrap(runWithStockTools(
                *runningTest({testCompilers(), cpuTarget()}, whole))),
            StockResult::Fails);
}

TEST(Cpu, EachRunStartsWithFreshGlobals) {
  expectPass(makeCase(R"(
    memref.global "private" @total : memref<i32> = dense<10>
    func.func @kernel(%a: i32) -> (i32, memref<i32>) {
      %m = memref.get_global @total : memref<i32>
      %old = memref.load %m[] : memref<i32>
      %new = arith.addi %old, %a : i32
      memref.store %new, %m[] : memref<i32>
      return %new, %m : i32, memref<i32>
    })",
                      "", {i32s({}, {5})}));
}

TEST(CpuTuning, RejectsWhatItDoesNotKnow) {
  for (StringRef options : {"O4", "mattr=+avx512f", "quick"})
    EXPECT_TRUE(
        llvm::errorToBool(testCompilers()
                              .readTuning("--llvm-codegen=" + options.str())
                              .takeError()))
        << options.str();
}

TEST(CpuTuning, VectorOptionsAreOnlyForVectors) {
  Recipe tuning = {{"convert-vector-to-llvm", "reassociate-fp-reductions"}};
  auto isTuned = [&](StringRef body) {
    Case testCase =
        makeCase("func.func @kernel() {" + body.str() + " return }", "");
    return llvm::is_contained(cpuTarget().lowering(*testCase.module, tuning),
                              tuning.front());
  };
  EXPECT_TRUE(isTuned("%v = vector.step : vector<2xindex>"));
  EXPECT_FALSE(isTuned(""));
}

TEST(CpuTuning, ARandomTuningIsParsedBackFromItsText) {
  uint64_t state = 1;
  auto below = [&](unsigned count) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return unsigned(state >> 33) % count;
  };
  std::set<unsigned> levels;
  for (int i = 0; i < 1000; ++i) {
    Recipe tuning = cpuTarget().drawTuning(below);
    EXPECT_EQ(unwrap(testCompilers().readTuning(toString(tuning))), tuning);
    levels.insert(Codegen::of(tuning).level);
  }
  EXPECT_EQ(levels.size(), 4U);
}

#ifdef __x86_64__
TEST(CpuTuning, CpuFeaturesReachTheJitAndTheStockRunner) {
  if (!__builtin_cpu_supports("fma"))
    GTEST_SKIP() << "this machine has no FMA to take away";
  // vector.fma is lowered to llvm.fmuladd, which LLVM fuses only if the CPU has
  // FMA. Unfused, 4097 * 4097 is rounded, and the result is wrong.
  Case fma = makeCase(R"(
    func.func @kernel(%a: f32, %c: f32) -> f32 {
      %v = vector.broadcast %a : f32 to vector<4xf32>
      %w = vector.broadcast %c : f32 to vector<4xf32>
      %r = vector.fma %v, %v, %w : vector<4xf32>
      %x = vector.extract %r[0] : f32 from vector<4xf32>
      return %x : f32
    })",
                      "",
                      {tensorOf(ElementType::f32(), {}, {4097}),
                       tensorOf(ElementType::f32(), {}, {-0x1p24})});
  for (std::string level : codegens) {
    for (bool hasFma : {true, false}) {
      Case whole = tuned(fma.withMain(0),
                         level + (hasFma ? "" : " --llvm-codegen=mattr=-fma"));
      SCOPED_TRACE(toString(whole.tuning));
      EXPECT_EQ(onCpu(whole).verdict,
                hasFma ? Verdict::Pass : Verdict::WrongResult);
      EXPECT_EQ(unwrap(runWithStockTools(
                    *runningTest({testCompilers(), cpuTarget()}, whole))),
                hasFma ? StockResult::Passes : StockResult::Fails);
    }
  }
}
#endif

/// Runs a program that copies its argument `%a`, of three i32, to `%b` and
/// returns `%b`, and compares the result with `%a`. `fault` is IR that is
/// inserted before the return, as if by a miscompile.
static Comparison withFault(const Twine &fault) {
  Case faulty = makeCase(formatv(R"(
    func.func @kernel(%a: memref<3xi32>) -> memref<3xi32> {{
      %before = arith.constant -1 : index
      %first = arith.constant 0 : index
      %after = arith.constant 3 : index
      %x = arith.constant 7 : i32
      %b = memref.alloc() : memref<3xi32>
      memref.copy %a, %b : memref<3xi32> to memref<3xi32>
      {0}
      return %b : memref<3xi32>
    })",
                                 fault)
                             .str(),
                         "", {i32s({3}, {1, 2, 3})});
  Outcome outcome =
      compiledAndRun(tuned(faulty.clone(), "--llvm-codegen=fast-isel"));
  return compareOutcomes(faulty.inputSets, {&outcome, 1});
}

static void expectCaught(const Twine &fault, StringRef what) {
  SCOPED_TRACE(fault.str());
  Comparison caught = withFault(fault);
  EXPECT_EQ(caught.verdict, Verdict::WrongResult);
  EXPECT_TRUE(caught.onlyUndefined);
  EXPECT_TRUE(StringRef(caught.reason).ends_with(what)) << caught.reason;
  // The fault must not affect the next program.
  EXPECT_EQ(withFault("").verdict, Verdict::Pass);
}

/// IR that loads from `place`, and stores the value so that the load stays.
static std::string loadFrom(StringRef place) {
  return "%y = memref.load " + place.str() + R"( : memref<3xi32>
      %sink = memref.alloc() : memref<i32>
      memref.store %y, %sink[] : memref<i32>)";
}

#ifdef __x86_64__
#define READS "reads"
#define WRITES "writes"
#else
#define READS "accesses"
#define WRITES "accesses"
#endif

TEST(CpuGuards, SeeReadsAtBothEnds) {
  expectCaught(loadFrom("%a[%after]"),
               READS " at offset 12 of an argument of 12 bytes");
  expectCaught(loadFrom("%b[%before]"),
               READS " at offset -4 of an allocation of 12 bytes");
}

TEST(CpuGuards, SeeWritesAtBothEnds) {
  expectCaught("memref.store %x, %b[%after] : memref<3xi32>",
               WRITES " at offset 12 of an allocation of 12 bytes");
  expectCaught("memref.store %x, %a[%before] : memref<3xi32>",
               "writes at offset -4 of an argument of 12 bytes");
}

TEST(CpuGuards, SeeThroughThePaddingOfAnAlignedBuffer) {
  std::string aligned =
      "%c = memref.alloc() {alignment = 64} : memref<3xi32>\n";
  expectCaught(aligned + "memref.store %x, %c[%after] : memref<3xi32>",
               "writes at offset 12 of an allocation of 12 bytes");
  expectCaught(aligned + loadFrom("%c[%before]"),
               READS " at offset -4 of an allocation of 12 bytes");
}

TEST(CpuGuards, SeeAWritePastALargeBlock) {
  expectCaught(R"(
      %size = arith.constant 100000 : index
      %large = memref.alloc(%size) : memref<?xi32>
      memref.store %x, %large[%size] : memref<?xi32>)",
               "writes at offset 400000 of an allocation of 400000 bytes");
}

TEST(CpuGuards, SeeUninitialisedHeapAndStack) {
  for (StringRef op : {"alloc", "alloca"})
    expectCaught("%new = memref." + op + R"(() : memref<i32>
        %y = memref.load %new[] : memref<i32>
        memref.store %y, %b[%first] : memref<3xi32>)",
                 "expected 1, got uninitialised");
}

TEST(CpuGuards, SeeFreedMemory) {
  std::string freeA = "memref.dealloc %a : memref<3xi32>\n";
  expectCaught(freeA + freeA, "frees an argument of 12 bytes twice");
  expectCaught(freeA + loadFrom("%a[%first]"),
               READS " an argument of 12 bytes that has been freed");
  expectCaught(
      "memref.dealloc %b : memref<3xi32>",
      "returns memory of an allocation of 12 bytes that has been freed");
  expectCaught(R"(
      %stack = memref.alloca() : memref<i32>
      memref.dealloc %stack : memref<i32>)",
               "frees memory that is not allocated");
}

TEST(CpuGuards, AllowManyAllocationsThatAreFreed) {
  EXPECT_EQ(withFault(R"(
      %count = arith.constant 3000 : index
      scf.for %i = %first to %count step %after {
        %new = memref.alloc() {alignment = 64} : memref<3xi32>
        memref.copy %b, %new : memref<3xi32> to memref<3xi32>
        memref.copy %new, %b : memref<3xi32> to memref<3xi32>
        memref.dealloc %new : memref<3xi32>
      })")
                .verdict,
            Verdict::Pass);
}

TEST(CpuGuardsDeathTest, StopALoopThatWritesFarOutOfBounds) {
  EXPECT_DEATH(withFault(R"(
      %far = arith.constant 1000000000 : index
      scf.for %i = %first to %far step %after {
        memref.store %x, %b[%i] : memref<3xi32>
      })"),
               "the kernel " WRITES " at offset 12 of an allocation");
}

TEST(Cpu, SkipsADynamicExtractThatCannotBeLowered) {
  auto hasWork = [](StringRef position) {
    std::string text = formatv(R"(
      func.func @kernel(%v: vector<2x2xi32>, %i: index) -> i32 {{
        %e = vector.extract %v[{0}] : i32 from vector<2x2xi32>
        return %e : i32
      })",
                               position);
    return cpuTarget().hasWorkFor(*makeCase(text, "", {}).module);
  };
  EXPECT_TRUE(hasWork("0, %i"));
  EXPECT_FALSE(hasWork("%i, 0"));
}

TEST(Cpu, CompilesACaseWithAHelperFunctionTwice) {
  Case testCase = makeCase(R"(
    func.func @kernel(%a: i32, %b: i32) -> i32 {
      %p = math.ipowi %a, %b : i32
      return %p : i32
    })",
                           "", {i32s({}, {5}), i32s({}, {3})});
  for (int run = 0; run < 2; ++run) {
    Judgement judgement = onCpu(testCase);
    EXPECT_EQ(judgement.verdict, Verdict::Pass) << judgement.reason;
  }
}
