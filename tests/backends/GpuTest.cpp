//===- GpuTest.cpp - Real PTX, right and corrupted ------------------------===//

#include "backends/gpu/Gpu.h"
#include "backends/Targets.h"
#include "backends/gpu/Ptxas.h"
#include "backends/gpu/Toolkit.h"
#include "compiler/isolation/Worker.h"
#include "oracles/blame/Blame.h"
#include "oracles/blame/Diagnose.h"
#include "tests/Skip.h"
#include "tests/Support.h"

#include "llvm/Support/Regex.h"

#include <csignal>

using namespace misfold;

namespace {
/// An emulated device that applies `edit` to each module's PTX before loading.
class Tampering : public Device {
public:
  using Edit = std::function<std::string(const std::string &)>;
  explicit Tampering(Edit edit) : edit(std::move(edit)) {}

  std::string description() const override { return "tampering"; }
  Arena &memory() override { return emulator->memory(); }
  std::unique_ptr<DeviceModule> load(const DeviceCode &code) override {
    return emulator->load({edit(code.ptx)});
  }

private:
  Edit edit;
  std::unique_ptr<Device> emulator = openDevice(DeviceKind::Emulated);
};
} // namespace

static GpuTarget tampered(const Tampering::Edit &edit) {
  return GpuTarget(DeviceKind::Emulated,
                   [edit] { return std::make_unique<Tampering>(edit); });
}

static Judgement onGpu(const Case &testCase) {
  return judge({testCompilers(), gpuTarget()}, testCase);
}

/// Judges `testCase`, which must pass as it is, with the first match of
/// `pattern` in its PTX replaced.
static Judgement corrupted(const Case &testCase, StringRef pattern,
                           StringRef replacement) {
  EXPECT_EQ(onGpu(testCase).verdict, Verdict::Pass);
  GpuTarget target = tampered([&](const std::string &ptx) {
    return llvm::Regex(pattern).sub(replacement, ptx);
  });
  return judgeAndBlame({testCompilers(), target}, testCase);
}

static Case gather() {
  return makeCase(R"(
    func.func @kernel(%table: tensor<5xi32>, %indices: tensor<3xi32>) -> tensor<3xi32> {
      %empty = tensor.empty() : tensor<3xi32>
      %r = linalg.map ins(%indices : tensor<3xi32>) outs(%empty : tensor<3xi32>)
        (%i: i32, %old: i32) {
          %at = arith.index_cast %i : i32 to index
          %x = tensor.extract %table[%at] : tensor<5xi32>
          linalg.yield %x : i32
        }
      return %r : tensor<3xi32>
    })",
                  "", {i32s({5}, {10, 20, 30, 40, 50}), i32s({3}, {3, 0, 2})});
}

/// A case in which each of two blocks sums the numbers below `threads`.
static Case sumAcross(int threads) {
  return makeCase(R"(
    func.func @kernel(%n: index) -> tensor<2xi32> {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %zero = arith.constant 0 : i32
      %r = tensor.generate {
      ^bb0(%block: index):
        %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%zero) -> i32 {
          %x = arith.index_cast %i : index to i32
          scf.reduce(%x : i32) {
          ^bb0(%a: i32, %b: i32):
            %c = arith.addi %a, %b : i32
            scf.reduce.return %c : i32
          }
        }
        tensor.yield %sum : i32
      } : tensor<2xi32>
      return %r : tensor<2xi32>
    })",
                  "", {tensorOf(ElementType::index(), {}, {double(threads)})});
}

static Case applying(StringRef op, Shape shape, ArrayRef<double> values) {
  return makeCase(formatv(R"(
    func.func @kernel(%x: tensor<?xf32>) -> tensor<?xf32> {{
      %r = {0} : tensor<?xf32>
      return %r : tensor<?xf32>
    })",
                          op)
                      .str(),
                  "", {tensorOf(ElementType::f32(), std::move(shape), values)});
}

TEST(CorruptedPtx, AWrongIndexIsCaught) {
  // The gather's load, which is the second, reads the next element.
  Judgement judgement =
      corrupted(gather(), R"((.*ld\.global\.b32[^[]*\[%rd[0-9]+)\])", "\\1+4]");
  EXPECT_EQ(judgement.verdict, Verdict::WrongResult);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "expected 40, got 50",
                      judgement.reason);
  EXPECT_EQ(judgement.culprit.pass, "convert-gpu-to-nvvm to compiled-code");
}

TEST(CorruptedPtx, ARemovedBarrierIsCaught) {
  for (int threads : {64, 128}) {
    for (const char *barrier :
         {R"(()bar\.sync[^;]*;)", R"((bar\.sync.*)bar\.sync[^;]*;)"}) {
      Judgement judgement = corrupted(sumAcross(threads), barrier, "\\1");
      EXPECT_EQ(judgement.signature().str(),
                "wrong-result gpu compiled-code on shared load-store race")
          << threads << " " << barrier;
    }
  }
}

TEST(CorruptedPtx, AStorePastTheEndIsCaught) {
  // The original store stays, so only the bounds check can see the fault.
  Judgement judgement =
      corrupted(gather(), R"((st\.global\.b32[^[]*\[%rd[0-9]+)\]([^;]*;))",
                "\\0 setp.eq.u32 %p1, %tid.x, 2; @%p1 \\1+4]\\2");
  EXPECT_EQ(judgement.verdict, Verdict::Crash);
  EXPECT_EQ(judgement.culprit.op, "access out of bounds");
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "at byte 12 of a global buffer of 12", judgement.reason);
}

TEST(CorruptedPtx, AWrongOpIsNamed) {
  Judgement judgement = corrupted(applying("arith.mulf %x, %x", {2}, {3, 4}),
                                  "mul\\.rn", "add.rn");
  EXPECT_EQ(judgement.signature().str(),
            "wrong-result gpu compiled-code on arith.mulf : f32");
}

TEST(CorruptedPtx, AnUnknownInstructionIsNoFinding) {
  Judgement judgement = corrupted(gather(), "ret;", "nanosleep.u32 1; ret;");
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "nanosleep.u32", judgement.reason);
}

TEST(CorruptedPtx, AKernelThatHangsTimesOut) {
  GpuTarget target = tampered([](const std::string &ptx) {
    return llvm::Regex("ret;").sub("spin: bra spin;", ptx);
  });
  Judgement judgement =
      unwrap(diagnose({testCompilers(), target, {.timeLimit = 0.5}}, gather()));
  EXPECT_EQ(judgement.signature().str(), "timeout compiled-code");
}

TEST(Gpu, ACrashInTheDeviceIsAnErrorAndNotAFinding) {
  GpuTarget target = tampered([](const std::string &ptx) {
    std::raise(SIGSEGV);
    return ptx;
  });
  Expected<Judgement> judgement =
      diagnose({testCompilers(), target, {.timeLimit = 60}}, gather());
  ASSERT_FALSE(judgement);
  EXPECT_TRUE(
      llvm::toString(judgement.takeError()).starts_with("misfold died"));
}

TEST(Gpu, ReductionsUseBarriersShufflesAndSharedMemory) {
  std::string seen;
  GpuTarget target =
      tampered([&](const std::string &ptx) { return seen = ptx; });
  for (int threads : {1, 5, 32, 40, 128})
    EXPECT_EQ(judge({testCompilers(), target}, sumAcross(threads)).verdict,
              Verdict::Pass)
        << threads;
  for (const char *instruction : {"bar.sync", "shfl.sync", "st.shared"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, instruction, seen);
}

TEST(Gpu, TheTuningReachesThePtx) {
  std::string seen;
  GpuTarget target =
      tampered([&](const std::string &ptx) { return seen = ptx; });
  Case testCase = gather();
  testCase.tuning = unwrap(
      parseRecipe("--nvvm-attach-target=chip=sm_90 "
                  "--scf-parallel-loop-tiling=parallel-loop-tile-sizes=2"));
  EXPECT_EQ(judge({testCompilers(), target}, testCase).verdict, Verdict::Pass);
  for (const char *text : {".target sm_90", ".maxntid 2, 1, 1"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, text, seen);
}

TEST(Gpu, KernelsSeeConstantsAndCountAsLaunches) {
  Case testCase = makeCase(R"(
    func.func @kernel(%x: tensor<2xi32>) -> tensor<2xi32> {
      %c = arith.constant dense<[3, 4]> : tensor<2xi32>
      %a = arith.muli %x, %c : tensor<2xi32>
      %b = arith.subi %a, %c : tensor<2xi32>
      return %b : tensor<2xi32>
    })",
                           "", {i32s({2}, {5, 6})});
  testCase.inputSets.push_back({i32s({2}, {7, 8})});
  Judgement judgement = onGpu(testCase);
  EXPECT_EQ(judgement.verdict, Verdict::Pass) << judgement.reason;
  EXPECT_EQ(judgement.launches, 4);
}

TEST(Gpu, ACaseThatLaunchesNoKernelIsInconclusive) {
  // The tensor is empty, so its loop is not launched. %y never leaves the host.
  Judgement judgement = onGpu(makeCase(R"(
    func.func @kernel(%x: tensor<?xi32>, %y: i32) -> (tensor<?xi32>, i32) {
      %a = arith.addi %x, %x : tensor<?xi32>
      return %a, %y : tensor<?xi32>, i32
    })",
                                       "", {i32s({0}, {}), i32s({}, {1})}));
  EXPECT_EQ(judgement.verdict, Verdict::Inconclusive);
  EXPECT_EQ(judgement.launches, 0);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "no kernel", judgement.reason);
}

TEST(Gpu, WhatNoGpuCouldRunIsUnsupported) {
  Judgement judgement = onGpu(sumAcross(1025));
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "[1025, 1, 1]", judgement.reason);

  judgement = onGpu(makeCase(R"(
    func.func @kernel(%x: tensor<2xi32>, %y: tensor<i32>) -> tensor<i32> {
      %r = linalg.generic {iterator_types = ["parallel"], indexing_maps = [
          affine_map<(i) -> (i)>, affine_map<(i) -> ()>]}
          ins(%x : tensor<2xi32>) outs(%y : tensor<i32>) {
      ^bb0(%a: i32, %b: i32):
        linalg.yield %a : i32
      } -> tensor<i32>
      return %r : tensor<i32>
    })",
                             "", {i32s({2}, {1, 2}), i32s({}, {0})}));
  EXPECT_EQ(judgement.verdict, Verdict::Unsupported);
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "convert-linalg-to-parallel-loops does not apply",
                      judgement.reason);
}

TEST(Gpu, LibdeviceIsWithinTheErrorBounds) {
  SKIP_WITHOUT(!toolkit().libdevice.empty(), "libdevice");
  // For 3e9, the argument reduction of libdevice's sine uses local memory.
  std::vector<double> values = {0,   1e-30, 0.3, -0.7, 1,
                                2.5, 20,    -88, 3e9,  INFINITY};
  for (const char *op :
       {"exp", "exp2", "expm1", "log", "log1p", "sin", "cos", "tan", "tanh",
        "erf", "sqrt", "rsqrt", "cbrt", "atan", "powf %x,"}) {
    Judgement judgement =
        onGpu(applying(formatv("math.{0} %x", op).str(), {10}, values));
    EXPECT_EQ(judgement.verdict, Verdict::Pass)
        << op << ": " << judgement.reason;
  }
}

TEST(Ptxas, RejectedPtxIsAFindingUnlessPtxasIsTooOld) {
  SKIP_WITHOUT(!toolkit().ptxas.empty(), "ptxas");
  auto module = [](StringRef version, StringRef body) -> std::string {
    return formatv(".version {0}\n.target sm_80\n.address_size 64\n"
                   ".visible .entry k() {{\n.reg .b16 %h;\n{1}\nret;\n}",
                   version, body);
  };
  std::string good = module("8.0", "");
  EXPECT_FALSE(unwrap(assemble(toolkit().ptxas, {good, good})));

  // add.bf16 needs sm_90, and the module is for sm_80.
  std::optional<Failure> failure = unwrap(
      assemble(toolkit().ptxas, {good, module("8.0", "add.bf16 %h, %h, %h;")}));
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->verdict, Verdict::InvalidIR);
  EXPECT_EQ(failure->op, "ptxas add.bf16");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "sm_90", failure->reason);

  failure = unwrap(assemble(toolkit().ptxas, module("99.0", "")));
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->verdict, Verdict::Unsupported) << failure->reason;
}
