//===- FloatTest.cpp - Emulated floating-point instructions ---------------===//

#include "tests/backends/devices/Kernels.h"

#include <bit>
#include <cmath>

using namespace misfold;

static uint64_t f(float x) { return std::bit_cast<uint32_t>(x); }
static uint64_t d(double x) { return std::bit_cast<uint64_t>(x); }

static const float inf = INFINITY;
static constexpr uint64_t quiet = 0x7fc00000, canonical = 0x7fffffff;
static constexpr uint64_t f16One = 0x3c00, bf16One = 0x3f80;

TEST(Float, RoundsAsItsModifierSays) {
  uint64_t one = f(1), tie = f(0x1p-24), minusOne = f(-1);
  checkRows({
      {"add.rn.f32 %r0, %r1, %r2", {one, tie}, one},
      {"add.f32 %r0, %r1, %r2", {one + 1, tie}, one + 2},
      {"add.rp.f32 %r0, %r1, %r2", {one, 1}, one + 1},
      {"add.rz.f32 %r0, %r1, %r2", {one + 1, tie}, one + 1},
      {"sub.rm.f32 %r0, %r1, %r2", {minusOne, 1}, minusOne + 1},
      {"sub.rn.f32 %r0, %r1, %r2", {one, one}, 0},
      {"sub.rm.f32 %r0, %r1, %r2", {one, one}, f(-0.0)},
      {"add.rp.f64 %d0, %d1, %d2", {d(1), 1}, d(1) + 1},
      {"mul.rz.f32 %r0, %r1, %r2", {f(0x1p127), f(4)}, 0x7f7fffff},
      {"mul.rn.f32 %r0, %r1, %r2", {f(0x1p127), f(4)}, f(inf)},
      {"mul.rp.f64 %d0, %d1, %d2", {d(1) + 1, d(1) + 1}, d(1) + 3},
      {"div.rn.f32 %r0, %r1, %r2", {one, f(3)}, 0x3eaaaaab},
      {"div.rz.f32 %r0, %r1, %r2", {one, f(3)}, 0x3eaaaaaa},
      {"div.rp.f64 %d0, %d1, %d2", {d(1), d(3)}, 0x3fd5555555555556},
      {"rcp.rm.f32 %r0, %r1", {f(3)}, 0x3eaaaaaa},
      {"rcp.rn.f64 %d0, %d1", {d(-0.0)}, d(-INFINITY)},
      {"sqrt.rn.f32 %r0, %r1", {f(2)}, 0x3fb504f3},
      {"sqrt.rp.f32 %r0, %r1", {f(2)}, 0x3fb504f4},
      {"sqrt.rn.f64 %d0, %d1", {d(-0.0)}, d(-0.0)},
      // A rounding mode must not leak into the next instruction.
      {"add.rp.f32 %r5, %r1, %r2; add.rn.f32 %r0, %r1, %r2", {one, 1}, one},
  });
}

TEST(Float, FmaRoundsOnce) {
  checkRows({
      {"fma.rn.f32 %r0, %r1, %r1, %r2", {f(1) + 1, f(-1) + 2}, f(0x1p-46)},
      {"mad.rn.f32 %r0, %r1, %r1, %r2", {f(1) + 1, f(-1) + 2}, f(0x1p-46)},
      {"fma.rm.f32 %r0, %r1, %r2, %r3",
       {f(-0x1p-100), f(0x1p-100), f(1)},
       f(1) - 1},
      {"fma.rn.f64 %d0, %d1, %d1, %d2", {d(1) + 1, d(-1) + 2}, d(0x1p-104)},
      // 1.5 * (1 + 2^-7) is a tie, which an addend of 2^-126 breaks.
      {"fma.rn.bf16 %h0, %h1, %h2, %h3", {0x3fc0, 0x3f81, 0}, 0x3fc2},
      {"fma.rn.bf16 %h0, %h1, %h2, %h3", {0x3fc0, 0x3f81, 0x8080}, 0x3fc1},
      {"fma.rn.bf16 %h0, %h1, %h2, %h3", {0x3fc0, 0x3f83, 0x0080}, 0x3fc5},
      {"fma.rn.f16 %h0, %h1, %h2, %h3", {0x3e00, 0x3c01, 0x8001}, 0x3e01},
      {"fma.rn.relu.f16 %h0, %h1, %h1, %h2", {f16One, 0xc000}, 0},
  });
}

TEST(Float, Halves) {
  checkRows({
      {"add.rn.f16 %h0, %h1, %h2", {f16One, 0x1000}, f16One},
      {"add.rn.f16 %h0, %h1, %h2", {0x7bff, 0x4c00}, 0x7c00},
      {"sub.rn.bf16 %h0, %h1, %h2", {bf16One, 0x4000}, 0xbf80, 0, 90},
      {"mul.rn.f16 %h0, %h1, %h2", {3, 0x3800}, 2},
      {"mul.rn.ftz.f16 %h0, %h1, %h2", {3, f16One}, 0},
      {"mul.rn.f16 %h0, %h1, %h2", {0x7c00, 0}, 0x7fff},
      {"add.rn.f16x2 %r0, %r1, %r2", {0x3c004000, 0x3c003c00}, 0x40004200},
      {"neg.bf16x2 %r0, %r1", {0x3f80c000}, 0xbf804000},
      {"abs.f16 %h0, %h1", {0x8001}, 1},
  });
}

TEST(Float, FlushesAndSaturates) {
  checkRows({
      {"add.rn.f32 %r0, %r1, %r2", {1, 1}, 2},
      {"add.rn.ftz.f32 %r0, %r1, %r2", {1, 1}, 0},
      {"mul.rn.ftz.f32 %r0, %r1, %r2", {f(-0x1p-126), f(0.5)}, f(-0.0)},
      {"add.rn.sat.f32 %r0, %r1, %r2", {f(1), f(1)}, f(1)},
      {"add.rn.sat.f32 %r0, %r1, %r2", {f(-3), f(1)}, 0},
      {"add.rn.sat.f32 %r0, %r1, %r2", {quiet, f(1)}, 0},
      {"fma.rn.sat.f32 %r0, %r1, %r1, %r1", {f(0.5)}, f(0.75)},
      {"neg.ftz.f32 %r0, %r1", {1}, f(-0.0)},
  });
}

TEST(Float, SignsAndExtremes) {
  checkRows({
      {"abs.f32 %r0, %r1", {f(-0.0)}, 0},
      {"abs.f64 %d0, %d1", {d(-2)}, d(2)},
      {"neg.f32 %r0, %r1", {0}, f(-0.0)},
      {"copysign.f32 %r0, %r1, %r2", {f(-1), f(2)}, f(-2)},
      {"copysign.f64 %d0, %d1, %d2", {d(1), d(-2)}, d(2)},
      {"add.rn.f32 %r0, %r1, %r2", {f(inf), f(-inf)}, canonical},
      {"min.f32 %r0, %r1, %r2", {0, f(-0.0)}, f(-0.0)},
      {"max.f32 %r0, %r1, %r2", {f(-0.0), 0}, 0},
      {"max.f32 %r0, %r1, %r2", {0, f(-0.0)}, 0},
      {"min.f32 %r0, %r1, %r2", {quiet, f(2)}, f(2)},
      {"max.f64 %d0, %d1, %d2", {d(-2), d(NAN)}, d(-2)},
      {"max.f32 %r0, %r1, %r2", {quiet, quiet}, canonical},
      {"min.NaN.f32 %r0, %r1, %r2", {f(2), quiet}, canonical},
      {"max.NaN.bf16 %h0, %h1, %h2", {0x7fc0, bf16One}, 0x7fff},
      {"max.NaN.f16 %h0, %h1, %h2", {0xc000, f16One}, f16One},
  });
}

TEST(Float, ApproximationsAreWithinTheirErrors) {
  checkRows({
      {"ex2.approx.f32 %r0, %r1", {f(0.5)}, 0x3fb504f3, 2},
      {"ex2.approx.f32 %r0, %r1", {f(-inf)}, 0},
      {"ex2.approx.ftz.f32 %r0, %r1", {f(-130)}, 0},
      {"ex2.approx.f16 %h0, %h1", {0x4200}, 0x4800, 2},
      {"lg2.approx.f32 %r0, %r1", {f(10)}, 0x40549a78, 4},
      {"lg2.approx.f32 %r0, %r1", {f(-0.0)}, f(-inf)},
      {"sin.approx.f32 %r0, %r1", {f(1)}, 0x3f576aa4, 12},
      {"cos.approx.f32 %r0, %r1", {f(1)}, 0x3f0a5140, 12},
      {"tanh.approx.f32 %r0, %r1", {f(1)}, 0x3f42f7d6, 1 << 13},
      {"tanh.approx.f32 %r0, %r1", {f(-inf)}, f(-1)},
      {"rcp.approx.ftz.f32 %r0, %r1", {f(3)}, 0x3eaaaaab, 1},
      {"rcp.approx.ftz.f32 %r0, %r1", {1}, f(inf)},
      {"sqrt.approx.f32 %r0, %r1", {f(2)}, 0x3fb504f3, 2},
      {"rsqrt.approx.f32 %r0, %r1", {f(2)}, 0x3f3504f3, 2},
      {"rsqrt.approx.f32 %r0, %r1", {f(-0.0)}, f(-inf)},
      {"rsqrt.approx.f64 %d0, %d1", {d(4)}, d(0.5), 2},
      {"div.full.f32 %r0, %r1, %r2", {f(0x1p127), f(0x1p127)}, f(1), 2},
      {"div.approx.f32 %r0, %r1, %r2", {f(1), f(3)}, 0x3eaaaaab, 2},
  });
}

TEST(Float, SpecialCasesOfApproximations) {
  checkRows({
      {"div.approx.ftz.f32 %r0, %r1, %r2", {f(0x1p127), f(-0x1p127)}, f(-0.0)},
      {"div.approx.ftz.f32 %r0, %r1, %r2", {f(inf), f(0x1p127)}, canonical},
      {"rcp.approx.ftz.f64 %d0, %d1", {d(3)}, 0x3fd5555500000000, 1ULL << 32},
      {"rcp.approx.ftz.f64 %d5, %d1; cvt.u32.u64 %r0, %d5", {d(3)}, 0},
      {"rcp.approx.ftz.f64 %d0, %d1", {d(NAN)}, 0x7fffffff00000000},
      {"rcp.approx.ftz.f64 %d0, %d1", {1ULL << 40}, d(INFINITY)},
      {"rsqrt.approx.ftz.f64 %d0, %d1", {d(2)}, 0x3fe6a09e00000000, 1ULL << 32},
  });
}

TEST(Float, Comparisons) {
  std::vector<Row> rows;
  // The expected result of each comparison with 0, for an operand that is less,
  // equal, greater and unordered.
  for (auto [name, results] :
       std::initializer_list<std::pair<std::string, const char *>>{
           {"eq", "0100"},
           {"ne", "1010"},
           {"lt", "1000"},
           {"le", "1100"},
           {"gt", "0010"},
           {"ge", "0110"},
           {"equ", "0101"},
           {"neu", "1011"},
           {"ltu", "1001"},
           {"leu", "1101"},
           {"gtu", "0011"},
           {"geu", "0111"},
           {"num", "1110"},
           {"nan", "0001"}})
    for (uint64_t a : {f(-1), f(-0.0), f(1), quiet})
      rows.push_back({"setp." + name + ".f32 %p0, %r1, %r2",
                      {a, 0},
                      uint64_t(*results++ - '0')});
  checkRows(rows);
  checkRows({
      {"setp.gt.f32 %p0, %r1, %r2", {1, 0}, 1},
      {"setp.gt.ftz.f32 %p0, %r1, %r2", {1, 0}, 0},
      {"setp.lt.f64 %p0, %d1, %d2", {d(-2), d(-1)}, 1},
      {"setp.lt.bf16 %p0, %h1, %h2", {0xbf80, 0}, 1, 0, 90},
      {"setp.lt.f16x2 %p5|%p0, %r1, %r2", {0xbc00bc00, 0}, 1},
      {"testp.finite.f32 %p0, %r1", {f(inf)}, 0},
      {"testp.infinite.f64 %p0, %d1", {d(-INFINITY)}, 1},
      {"testp.number.f32 %p0, %r1", {f(inf)}, 1},
      {"testp.notanumber.f32 %p0, %r1", {quiet}, 1},
      {"testp.normal.f32 %p0, %r1", {0}, 1},
      {"testp.normal.f32 %p0, %r1", {1}, 0},
      {"testp.subnormal.f64 %p0, %d1", {1}, 1},
  });
}

TEST(Float, ToIntegersRoundsAndSaturates) {
  uint64_t top = uint64_t(1) << 63;
  checkRows({
      {"cvt.rzi.s32.f32 %r0, %r1", {f(-2.75)}, 0xfffffffe},
      {"cvt.rni.s32.f32 %r0, %r1", {f(2.5)}, 2},
      {"cvt.rni.s32.f32 %r0, %r1", {f(3.5)}, 4},
      {"cvt.rmi.s32.f32 %r0, %r1", {f(-0.25)}, 0xffffffff},
      {"cvt.rpi.s32.f32 %r0, %r1", {1}, 1},
      {"cvt.rpi.ftz.s32.f32 %r0, %r1", {1}, 0},
      {"cvt.rzi.s16.f32 %h0, %r1", {f(1e9)}, 0x7fff},
      {"cvt.rzi.u16.f16 %h0, %h1", {0xc000}, 0},
      {"cvt.rzi.u64.f64 %d0, %d1", {d(1e300)}, ~uint64_t(0)},
      {"cvt.rzi.s64.f32 %d0, %r1", {f(-inf)}, top},
      {"cvt.rzi.s64.bf16 %d0, %h1", {0xc2f6}, uint64_t(-123), 0, 90},
      {"cvt.rzi.s32.f32 %r0, %r1", {quiet}, 0},
      {"cvt.rzi.u64.f32 %d0, %r1", {quiet}, top},
      {"cvt.rzi.s32.f64 %r0, %d1", {d(NAN)}, 0x80000000},
  });
}

TEST(Float, ToFloatsRoundsOnce) {
  checkRows({
      {"cvt.rn.f32.s32 %r0, %r1", {0x1000001}, f(0x1p24)},
      {"cvt.rp.f32.s32 %r0, %r1", {0x1000001}, f(0x1p24) + 1},
      {"cvt.rn.f32.u64 %r0, %d1", {0x8000008000000001}, f(0x1p63) + 1},
      {"cvt.rz.f64.u64 %d0, %d1", {~uint64_t(0)}, d(0x1p64) - 1},
      {"cvt.rn.f16.s16 %h0, %h1", {0xffff}, 0xbc00},
      {"cvt.rn.f16.u32 %h0, %r1", {70000}, 0x7c00},
      {"cvt.rz.f16.u32 %h0, %r1", {70000}, 0x7bff},
      {"cvt.rn.bf16.u64 %h0, %d1", {257}, 0x4380, 0, 90},
      {"cvt.f32.f16 %r0, %h1", {1}, f(0x1p-24)},
      {"cvt.f32.bf16 %r0, %h1", {0xc000}, f(-2)},
      {"cvt.f64.f32 %d0, %r1", {1}, d(0x1p-149)},
      {"cvt.ftz.f64.f32 %d0, %r1", {1}, 0},
      {"cvt.rn.f16.f64 %h0, %d1", {d(1 + 0x1p-11) + 1}, f16One + 1},
      {"cvt.rn.bf16.f32 %h0, %r1", {0x3f808000}, bf16One},
      {"cvt.rn.ftz.f16.f32 %h0, %r1", {f(0x1p-24)}, 1},
      {"cvt.rn.f16.f32 %h0, %r1", {quiet}, 0x7fff},
      {"cvt.rm.f32.f64 %r0, %d1", {d(-1) + 1}, f(-1) + 1},
      {"cvt.rn.relu.f16.f32 %h0, %r1", {f(-1)}, 0},
      {"cvt.rn.bf16x2.f32 %r0, %r1, %r2", {f(1), f(2)}, 0x3f804000},
      {"cvt.sat.f32.f32 %r0, %r1", {f(7)}, f(1)},
      {"cvt.sat.f32.f32 %r0, %r1", {quiet}, 0},
      {"cvt.rni.f32.f32 %r0, %r1", {f(-0.5)}, f(-0.0)},
      {"cvt.rmi.f64.f64 %d0, %d1", {d(-0.5)}, d(-1)},
      {"cvt.rpi.f16.f16 %h0, %h1", {1}, f16One},
      {"cvt.rzi.f32.f32 %r0, %r1", {f(inf)}, f(inf)},
  });
}
