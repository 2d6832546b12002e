//===- IntegerTest.cpp - Emulated integer instructions --------------------===//

#include "tests/backends/devices/Kernels.h"

using namespace misfold;

static constexpr uint64_t ones = ~uint64_t(0), top = uint64_t(1) << 63;
static constexpr uint64_t minus(uint64_t x) { return -x; }

TEST(Integer, SumsWrapOrSaturate) {
  checkRows({
      {"add.s16 %h0, %h1, %h2", {0x7fff, 1}, 0x8000},
      {"add.u32 %r0, %r1, -2", {1}, 0xffffffff},
      {"add.s64 %d0, %d1, %d2", {ones, 2}, 1},
      {"add.sat.s32 %r0, %r1, %r2", {0x7fffffff, 1}, 0x7fffffff},
      {"sub.s32 %r0, %r1, %r2", {3, 5}, 0xfffffffe},
      {"sub.sat.s32 %r0, %r1, %r2", {0x80000000, 1}, 0x80000000},
      {"neg.s16 %h0, %h1", {1}, 0xffff},
      {"neg.s64 %d0, %d1", {top}, top},
      {"abs.s32 %r0, %r1", {minus(7)}, 7},
      {"abs.s16 %h0, %h1", {0x8000}, 0x8000},
  });
}

TEST(Integer, Carries) {
  std::string add = "add.cc.u32 %r5, %r1, %r2; ";
  std::string sub = "sub.cc.u64 %d5, %d1, %d2; ";
  checkRows({
      {add + "addc.u32 %r0, 10, 20", {0xffffffff, 1}, 31},
      {add + "addc.u32 %r0, 10, 20", {0xfffffffe, 1}, 30},
      {"add.cc.s32 %r5, %r1, %r2; addc.s32 %r0, 0, 0", {minus(1), minus(1)}, 1},
      {add + "addc.cc.u32 %r5, %r1, 0; addc.u32 %r0, 0, 0", {0xffffffff, 1}, 1},
      {add + "addc.u32 %r5, 0, 0; addc.u32 %r0, 0, 0", {0xffffffff, 1}, 1},
      {sub + "subc.u64 %d0, 10, 3", {1, 2}, 6},
      {sub + "subc.u64 %d0, 10, 3", {2, 2}, 7},
      {"mad.lo.cc.u32 %r5, %r1, %r2, %r3; madc.hi.u32 %r0, %r1, %r2, 0",
       {0xffffffff, 3, 3},
       3},
      {"mad.lo.cc.u32 %r5, %r1, %r2, %r3; madc.hi.u32 %r0, %r1, %r2, 0",
       {0xffffffff, 3, 2},
       2},
  });
}

TEST(Integer, Products) {
  checkRows({
      {"mul.lo.s16 %h0, %h1, %h2", {0x100, 0x101}, 0x100},
      {"mul.hi.s16 %h0, %h1, %h2", {0xffff, 2}, 0xffff},
      {"mul.hi.u16 %h0, %h1, %h2", {0xffff, 2}, 1},
      {"mul.hi.u64 %d0, %d1, %d2", {ones, ones}, ones - 1},
      {"mul.hi.s64 %d0, %d1, %d2", {top, 4}, minus(2)},
      {"mul.wide.s32 %d0, %r1, %r2", {0xffffffff, 3}, minus(3)},
      {"mul.wide.u32 %d0, %r1, %r2", {0xffffffff, 2}, 0x1fffffffe},
      {"mul.wide.s16 %r0, %h1, -2", {0x4000}, 0xffff8000},
      {"mad.lo.s64 %d0, %d1, %d2, %d3", {minus(3), 4, 20}, 8},
      {"mad.hi.u32 %r0, %r1, %r2, %r3", {0x80000000, 6, 10}, 13},
      {"mad.wide.s32 %d0, %r1, %r2, %d3",
       {minus(1), 1, 1ULL << 40},
       0xffffffffff},
  });
}

TEST(Integer, QuotientsAndExtremes) {
  checkRows({
      {"div.s32 %r0, %r1, %r2", {minus(7), 2}, 0xfffffffd},
      {"div.u16 %h0, %h1, %h2", {0xfff9, 2}, 0x7ffc},
      {"div.u64 %d0, %d1, %d2", {ones, 2}, top - 1},
      {"rem.s64 %d0, %d1, %d2", {minus(7), 2}, ones},
      {"rem.u32 %r0, %r1, %r2", {0xffffffff, 10}, 5},
      // Overflow and division by zero have unspecified results, but must not
      // trap.
      {"div.s64 %d5, %d1, %d2; rem.s64 %d5, %d1, %d3; mov.b32 %r0, 1",
       {top, ones, 0},
       1},
      {"min.s16 %h0, %h1, %h2", {0xffff, 1}, 0xffff},
      {"min.u16 %h0, %h1, %h2", {0xffff, 1}, 1},
      {"max.s64 %d0, %d1, %d2", {top, 1}, 1},
      {"max.u64 %d0, %d1, %d2", {top, 1}, top},
      {"min.relu.s32 %r0, %r1, %r2", {minus(5), 1}, 0, 0, 90},
      {"min.s16x2 %r0, %r1, %r2", {0xffff0005, 0x00010003}, 0xffff0003, 0, 90},
      {"max.u16x2 %r0, %r1, %r2", {0xffff0002, 0x00010003}, 0xffff0003, 0, 90},
      {"max.relu.s16x2 %r0, %r1, %r2", {0xffff0002, 0xfffe0003}, 3, 0, 90},
      {"add.u16x2 %r0, %r1, %r2", {0x0001ffff, 0x00020002}, 0x00030001, 0, 90},
  });
}

TEST(Integer, BitFields) {
  checkRows({
      {"popc.b32 %r0, %r1", {0xf0000001}, 5},
      {"popc.b64 %r0, %d1", {ones}, 64},
      {"clz.b32 %r0, %r1", {0}, 32},
      {"clz.b64 %r0, %d1", {1ULL << 40}, 23},
      {"bfind.u32 %r0, %r1", {0}, 0xffffffff},
      {"bfind.s32 %r0, %r1", {minus(1)}, 0xffffffff},
      {"bfind.s64 %r0, %d1", {minus(9)}, 3},
      {"bfind.shiftamt.u32 %r0, %r1", {0x10}, 27},
      {"brev.b32 %r0, %r1", {6}, 0x60000000},
      {"brev.b64 %d0, %d1", {1}, top},
      {"bfe.u32 %r0, %r1, %r2, %r3", {0xabcd, 4, 8}, 0xbc},
      {"bfe.s32 %r0, %r1, %r2, %r3", {0xabcd, 4, 8}, 0xffffffbc},
      {"bfe.s32 %r0, %r1, %r2, %r3", {0xffffffff, 4, 0}, 0},
      {"bfe.s32 %r0, %r1, %r2, %r3", {0x80000000, 28, 20}, 0xfffffff8},
      {"bfe.u32 %r0, %r1, %r2, %r3", {0x80000000, 28, 20}, 8},
      {"bfe.s64 %d0, %d1, %r2, %r3", {top, 200, 1}, ones},
      {"bfi.b32 %r0, %r1, %r2, %r3, %r4", {0xff5, 0xaaaa, 4, 4}, 0xaa5a},
      {"bfi.b64 %d0, %d1, %d2, %r3, %r4", {ones, 1, 63, 9}, top + 1},
      {"bfi.b32 %r0, %r1, %r2, %r3, %r4", {ones, 7, 40, 4}, 7},
      {"szext.wrap.s32 %r0, %r1, %r2", {0x1f, 36}, 0xffffffff},
      {"szext.clamp.u32 %r0, %r1, %r2", {0x1f, 36}, 0x1f},
      {"szext.clamp.s32 %r0, %r1, %r2", {0x1f, 0}, 0},
  });
}

TEST(Integer, Logic) {
  checkRows({
      {"and.b16 %h0, %h1, %h2", {0xc, 0xa}, 8},
      {"or.b32 %r0, %r1, %r2", {0xc, 0xa}, 0xe},
      {"xor.b64 %d0, %d1, %d2", {0xc, 0xa}, 6},
      {"not.b16 %h0, %h1", {1}, 0xfffe},
      {"cnot.b32 %r0, %r1", {0}, 1},
      {"cnot.b32 %r0, %r1", {2}, 0},
      {"and.pred %p0, %p1, %p2", {1, 0}, 0},
      {"or.pred %p0, %p1, %p2", {1, 0}, 1},
      {"xor.pred %p0, %p1, -1", {1}, 0},
      {"not.pred %p0, %p1", {0}, 1},
      {"lop3.b32 %r0, %r1, %r2, %r3, 0x1a", {0xf0, 0xcc, 0xaa}, 0x1a},
      {"prmt.b32 %r0, %r1, %r2, %r3",
       {0x33221100, 0x77665544, 0x0571},
       0x00557711},
      {"prmt.b32 %r0, %r1, %r2, 0x8890U", {0x7f80, 0}, 0xffff0080},
  });
}

TEST(Integer, ShiftsAreClamped) {
  checkRows({
      {"shl.b16 %h0, %h1, %r2", {0x8001, 1}, 2},
      {"shl.b16 %h0, %h1, %r2", {1, 0x10000}, 0},
      {"shl.b32 %r0, %r1, %r2", {1, 32}, 0},
      {"shl.b64 %d0, %d1, %r2", {1, 63}, top},
      {"shl.b64 %d0, %d1, %r2", {1, 64}, 0},
      {"shr.u32 %r0, %r1, %r2", {0x80000000, 33}, 0},
      {"shr.s32 %r0, %r1, %r2", {0x80000000, 0xffffffff}, 0xffffffff},
      {"shr.s16 %h0, %h1, %r2", {0x8000, 4}, 0xf800},
      {"shr.b64 %d0, %d1, %r2", {top, 63}, 1},
      {"shf.l.wrap.b32 %r0, %r1, %r2, %r3", {0xa0000000, 1, 36}, 0x1a},
      {"shf.l.clamp.b32 %r0, %r1, %r2, %r3", {7, 9, 36}, 7},
      {"shf.r.wrap.b32 %r0, %r1, %r2, %r3", {0x10, 0xb, 4}, 0xb0000001},
      {"shf.r.clamp.b32 %r0, %r1, %r2, %r3", {7, 9, 36}, 9},
  });
}

TEST(Integer, ComparisonsAndSelection) {
  checkRows({
      {"setp.lt.s16 %p0, %h1, %h2", {0xffff, 0}, 1},
      {"setp.lt.u16 %p0, %h1, %h2", {0xffff, 0}, 0},
      {"setp.eq.b32 %p0, %r1, -1", {0xffffffff}, 1},
      {"setp.ne.b64 %p0, %d1, %d2", {1ULL << 40, 0}, 1},
      {"setp.le.s64 %p0, %d1, %d2", {5, 5}, 1},
      {"setp.gt.s64 %p0, %d1, %d2", {5, 5}, 0},
      {"setp.ge.u32 %p0, %r1, %r2", {4, 5}, 0},
      {"setp.lo.u32 %p0, %r1, %r2", {4, 5}, 1},
      {"setp.ls.u32 %p0, %r1, %r2", {5, 5}, 1},
      {"setp.hi.u32 %p0, %r1, %r2", {5, 5}, 0},
      {"setp.hs.u32 %p0, %r1, %r2", {5, 5}, 1},
      {"setp.lt.s32 %p5|%p0, %r1, %r2", {2, 1}, 1},
      {"setp.lt.and.s32 %p0, %r1, %r2, %p3", {1, 2, 0}, 0},
      {"setp.lt.and.s32 %p0, %r1, %r2, !%p3", {1, 2, 0}, 1},
      {"setp.lt.or.s32 %p5|%p0, %r1, %r2, %p3", {1, 2, 1}, 1},
      {"setp.lt.xor.s32 %p0, %r1, %r2, %p3", {1, 2, 1}, 0},
      {"selp.b16 %h0, %h1, %h2, %p3", {7, 8, 1}, 7},
      {"selp.f64 %d0, %d1, %d2, %p3", {7, ones, 0}, ones},
  });
}

TEST(Integer, Conversions) {
  checkRows({
      {"cvt.s64.s32 %d0, %r1", {0x80000000}, 0xffffffff80000000},
      {"cvt.u64.u32 %d0, %r1", {0x80000000}, 0x80000000},
      {"cvt.u64.s16 %d0, %h1", {0xffff}, ones},
      {"cvt.s32.u16 %r0, %h1", {0xffff}, 0xffff},
      {"cvt.u16.u64 %h0, %d1", {0x12345}, 0x2345},
      // The source or the result register may be wider than the instruction's
      // type.
      {"cvt.s16.s8 %h0, %h1", {0x1280}, 0xff80},
      {"cvt.s8.s32 %r0, %r1", {0x180}, 0xffffff80},
      {"cvt.u8.s32 %r0, %r1", {0x180}, 0x80},
      {"cvt.sat.u8.s32 %r0, %r1", {minus(3)}, 0},
      {"cvt.sat.s16.u64 %h0, %d1", {ones}, 0x7fff},
  });
}

TEST(Integer, Moves) {
  checkRows({
      {"mov.b32 %r0, 0f3F800000", {}, 0x3f800000},
      {"mov.b64 %d0, 0d4000000000000000", {}, 0x4000000000000000},
      {"mov.u32 %r0, 010", {}, 8},
      {"mov.pred %p0, -1", {}, 1},
      {"mov.b64 %d0, {%r1, %r2}", {1, 2}, 0x200000001},
      {"mov.b64 %d0, {%h1, %h2, %h3, %h4}", {1, 2, 3, 4}, 0x4000300020001},
      {"mov.b32 {_, %h0}, %r1", {0x12345678}, 0x1234},
      {"{ .reg .b32 tmp; mov.b64 {%r0, tmp}, %d1; }  mov.b32 %r5, 0",
       {0x100000007},
       7},
      {"@%p1 mov.b32 %r0, 5", {0}, 0},
      {"@!%p1 mov.b32 %r0, 5", {0}, 5},
  });
}
