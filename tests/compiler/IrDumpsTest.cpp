//===- IrDumpsTest.cpp - Reading IR dumps ---------------------------------===//

#include "compiler/tool/IrDumps.h"

#include <gtest/gtest.h>

using namespace misfold;

TEST(IrDumps, NameThePassesThatChangeTheIR) {
  DumpedRun run({"cat"},
                "// -----// IR Dump Before A (idle) //----- //\none\n"
                "// -----// IR Dump Before B: busy{x=1} //----- //\none\n"
                "// -----// IR Dump Before C (last) //----- //\ntwo\n",
                /*seconds=*/10);
  EXPECT_EQ(run.lastPass(), "last");
  std::vector<IrDump> changes = run.changes();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].pass, "busy");
  EXPECT_EQ(changes[0].ir, "two");
}
