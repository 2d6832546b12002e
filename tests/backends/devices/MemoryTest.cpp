//===- MemoryTest.cpp - Emulated loads, stores, atomics and calls ---------===//

#include "tests/backends/devices/Kernels.h"

using namespace misfold;

static constexpr uint64_t allOnes = ~uint64_t(0);

TEST(Memory, LoadsExtendAndStoresTruncate) {
  checkRows({
      {"ld.global.s8 %r0, [%d9+8]", {0x1280}, 0xffffff80},
      {"ld.global.b8 %h0, [%d9+9]", {0x8012}, 0x80},
      {"ld.global.nc.s32 %d0, [%d9+8]", {0xffffffff}, allOnes},
      {"ldu.global.u16 %r0, [%d9+8]", {allOnes}, 0xffff},
      {"add.s64 %d5, %d9, 24; ld.volatile.b64 %d0, [%d5+-8]", {1, 2}, 2},
      {"ld.global.v2.b32 {%r5, %r0}, [%d9+8]", {0x200000001}, 2},
      {"ld.v4.u8 {%h5, %h6, %h7, %h0}, [%d9+8]", {0x04030201}, 4},
      {"st.b8 [%d9+9], %r2; ld.b64 %d0, [%d9+8]", {0x111111, 0x1ab}, 0x11ab11},
      {"st.global.v2.b16 [%d9+8], {%h2, 7}; ld.b64 %d0, [%d9+8]",
       {allOnes, 5},
       0xffffffff00070005},
  });
}

TEST(Memory, GenericAddressesReachEverySpace) {
  std::string shared =
      ".shared .align 8 .b8 x[16]; mov.u64 %d5, x; cvta.shared.u64 %d6, %d5;";
  std::string local =
      ".local .align 8 .b8 x[16]; mov.u64 %d5, x; cvta.local.u64 %d6, %d5;";
  checkRows({
      {shared + "st.b32 [%d6+4], %r1; ld.shared.b32 %r0, [x+4]", {7}, 7},
      {local + "st.b32 [%d6+4], %r1; ld.local.b32 %r0, [x+4]", {7}, 7},
      {shared + "st.shared.b32 [%d5], %r1; cvta.to.shared.u64 %d7, %d6; "
                "ld.shared.b32 %r0, [%d7]",
       {7},
       7},
      {local + "st.local.b32 [%d5], %r1; cvta.to.local.u64 %d7, %d6; "
               "ld.local.b32 %r0, [%d7]",
       {7},
       7},
      {"cvta.to.global.u64 %d5, %d9; ld.global.b32 %r0, [%d5+8]", {7}, 7},
  });
}

TEST(Memory, GlobalsStartAsDeclared) {
  EXPECT_EQ(launch(kernelOf("ld.global.b64 %d0, [g]; st.b64 [%d9], %d0;"
                            "ld.const.s16 %d0, [c+2]; st.b64 [%d9+8], %d0;",
                            ".global .align 8 .b8 g[8] = {1, 2};"
                            ".const .b16 c[] = {3, -4};"),
                   {9, 9}),
            (Words{0x201, uint64_t(-4)}));
}

TEST(Memory, Atomics) {
  auto row = [](const std::string &atom, uint64_t old, uint64_t operand,
                uint64_t left) -> Row {
    return {"atom.global." + atom +
                " %r5, [%d9+8], %r2; ld.volatile.b32 %r0, [%d9+8]",
            {old, operand},
            left};
  };
  checkRows({
      row("add.u32", 5, 0xffffffff, 4),
      row("min.s32", 5, 0xffffffff, 0xffffffff),
      row("min.u32", 5, 0xffffffff, 5),
      row("max.s32", 5, 0xffffffff, 5),
      row("and.b32", 6, 3, 2),
      row("or.b32", 6, 3, 7),
      row("xor.b32", 6, 3, 5),
      row("inc.u32", 2, 3, 3),
      row("inc.u32", 3, 3, 0),
      row("dec.u32", 0, 3, 3),
      row("dec.u32", 2, 3, 1),
      row("exch.b32", 6, 3, 3),
      row("add.f32", 0x3f800000, 0x3f800000, 0x40000000),
      // Subnormals are flushed in global memory, but not in shared.
      row("add.f32", 1, 1, 0),
      {".shared .b32 x; st.shared.b32 [x], %r1; red.shared.add.f32 [x], %r1;"
       "ld.volatile.shared.b32 %r0, [x]",
       {1},
       2},
      {"atom.add.u64 %d0, [%d9+8], 1", {41}, 41},
      {"atom.add.noftz.f16 %h5, [%d9+8], %h1; ld.volatile.b16 %h0, [%d9+8]",
       {1},
       2},
      {"atom.acq_rel.sys.cas.b64 %d5, [%d9+8], %d2, %d3; ld.volatile.b64 %d0, "
       "[%d9+8]",
       {4, 4, 9},
       9},
      {"atom.cas.b64 %d5, [%d9+8], %d2, %d3; fence.sc.gpu; membar.gl;"
       "ld.volatile.b64 %d0, [%d9+8]",
       {4, 5, 9},
       4},
  });
}

TEST(Control, LoopsAndExits) {
  EXPECT_EQ(launch(kernelOf("mov.b64 %d0, 0; mov.b64 %d1, 0;\n"
                            "again: add.s64 %d1, %d1, 1; add.s64 %d0, %d0, %d1;"
                            "setp.lt.s64 %p0, %d1, 10; @%p0 bra again;"
                            "bra.uni done; trap;\n"
                            "done: st.b64 [%d9], %d0; exit; st.b64 [%d9], 0;"),
                   {0}),
            Words{55});
}

TEST(Control, BranchesByTable) {
  std::string code = "table: .branchtargets zero, one; brx.idx %r1, table;"
                     "zero: add.u32 %r0, %r0, 5; one: add.u32 %r0, %r0, 7";
  checkRows({{code, {0}, 12}, {code, {1}, 7}});
}

TEST(Control, CallsPassParameters) {
  std::string call = "{ .param .b64 a; .param .b32 b; .param .b64 r;"
                     "st.param.b64 [a], %d0; st.param.b32 [b], 3;"
                     "call.uni (r), times, (a, b); ld.param.b64 %d0, [r]; }";
  std::string head =
      ".func (.param .b64 out) times(.param .b64 x, .param .b32 y)";
  EXPECT_EQ(
      launch(kernelOf("ld.b64 %d0, [%d9];" + call + call + "st.b64 [%d9], %d0;",
                      head + ";") +
                 head +
                 "{ .reg .b64 %d<2>; ld.param.b64 %d0, [x];"
                 "ld.param.u32 %d1, [y]; mul.lo.s64 %d0, %d0, %d1;"
                 "st.param.b64 [out], %d0; ret; }",
             {5}),
      Words{45});
}

static void expectTrap(const std::string &body, const char *topic,
                       const char *text) {
  Fault fault = faultOf(kernelOf(body, R"(
      .global .b8 message[4] = {98, 97, 100};
      .extern .func __assertfail(.param .b64 text);)"),
                        {0, 0});
  EXPECT_EQ(fault.kind, Fault::Trap) << body;
  EXPECT_STREQ(fault.topic, topic) << body;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, text, fault.what());
}

TEST(Faults, BadAddresses) {
  const char *bounds = "access out of bounds";
  expectTrap("st.b8 [%d9+16], %r0;", bounds,
             "1 bytes is at byte 16 of a global buffer of 16; in thread 0 of "
             "block [0, 0, 0] of k, at line 11, `st.b8 [%d9+16], %r0`");
  expectTrap("ld.b32 %r0, [%d9+-4];", bounds, "in no global buffer");
  expectTrap("mov.b64 %d0, 0; ld.b32 %r0, [%d0];", bounds, "in no global");
  expectTrap("ld.v4.b64 {%d0, %d1, %d2, %d3}, [%d9];", bounds, "32 bytes");
  expectTrap(".shared .b32 x[2]; .shared .b32 y; ld.shared.b32 %r0, [x+8];",
             bounds, "at byte 8 of a shared buffer of 8");
  expectTrap(".local .b32 x[2]; st.local.b32 [x+8], 0;", bounds,
             "at byte 8 of a local buffer of 8");
  expectTrap("ld.shared.b32 %r0, [%d9];", bounds, "in no shared buffer");
  expectTrap("ld.b32 %r0, [%d9+2];", "misaligned access", "at byte 2");
  expectTrap("st.v2.b32 [%d9+4], {%r0, %r1};", "misaligned access", "8 bytes");
  expectTrap(".shared .align 2 .b8 y[2]; .shared .align 2 .b8 x[8]; "
             "ld.shared.b32 %r0, [x];",
             "under-aligned variable", "at byte 0");
}

TEST(Faults, OnlyAnAtomicMayUseAllOfTheLastWord) {
  std::string start = ".shared .align 4 .b8 x[3];\nld.shared.b32 %r0, [x];";
  std::string swap = "atom.shared.cas.b32 %r0, [x], %r0, 1;";
  EXPECT_STREQ(faultOf(kernelOf(start + swap), {0}).topic, "none");
  expectTrap(start, topics::outOfBounds, "ld.shared");
  expectTrap(start + swap + "\nst.shared.b32 [x], 0;", topics::outOfBounds,
             "st.shared");
}

TEST(Faults, AssertsAndTraps) {
  expectTrap("trap;", "device trap", "the kernel traps");
  expectTrap(
      "{ .param .b64 a; st.param.b64 [a], message; call __assertfail, (a); }",
      "device assert", "an assert failed: bad;");
}

TEST(Faults, UnsupportedConstructsAreNamed) {
  for (auto [body, name] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"dp4a.u32.u32 %r0, %r1, %r2, %r3;", "dp4a.u32.u32"},
           {"max.xorsign.abs.f32 %r0, %r1, %r2;", "max.xorsign.abs.f32"},
           {"sub.s16x2 %r0, %r1, %r2;", "sub.s16x2"},
           {"add.s32 %r0, %r1;", "add.s32"},
           {"bar.sync 1, 64;", "bar.sync"},
           {"mov.u32 %r0, %clock;", "%clock"},
           {"bra nowhere;", "nowhere"},
           {"ld.param.b64 %d0, [buffer+8];", "ld.param.b64"},
           {"call vprintf;", "vprintf"},
           {"call k2;", "no recursion"},
           {"mov.f32 %r0, 1.5;", "line 9, at '1.5'"},
           {"{", "at ''"}}) {
    Fault fault = faultOf(kernelOf(body, ".func k2 { call k2; }"), {0});
    EXPECT_EQ(fault.kind, Fault::Unsupported) << body;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, name, fault.what());
  }
}

TEST(Arena, TheEmulatorsBuffersAreFarApart) {
  std::unique_ptr<Device> device = openDevice(DeviceKind::Emulated);
  auto *first = static_cast<char *>(device->memory().allocate(8));
  EXPECT_GT(static_cast<char *>(device->memory().allocate(8)) - first, 10000);
}

TEST(Arena, FreedMemoryIsUsedAgain) {
  alignas(Arena::alignment) std::array<char, 4 * Arena::alignment> memory{};
  Arena arena(memory);
  void *first = arena.allocate(8), *second = arena.allocate(8);
  EXPECT_NE(first, second);
  EXPECT_EQ(arena.allocate(1), nullptr);
  EXPECT_EQ(arena.allocate(SIZE_MAX), nullptr);
  arena.release(second);
  EXPECT_EQ(arena.allocate(8), second);
}
