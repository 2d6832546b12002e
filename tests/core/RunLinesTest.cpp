//===- RunLinesTest.cpp - Reading the passes out of RUN lines -------------===//

#include "core/RunLines.h"

#include <gtest/gtest.h>

using namespace misfold;

static std::vector<std::string> passesOf(StringRef text) {
  std::vector<std::string> all;
  for (const RunLine &run : readRunLines("dir/a.mlir", text))
    all.push_back(run.isUnderstood ? run.passes : "not understood");
  return all;
}

using Lines = std::vector<std::string>;

TEST(RunLines, KeepPassesAndDropTheToolsOwnFlags) {
  EXPECT_EQ(passesOf("// RUN: cat %s | %my_opt -load-store -debug"),
            Lines{"--load-store"});
  EXPECT_EQ(passesOf("// RUN: my-opt -split-input-file %s -a=\"x y\" -o %t "
                     "--mlir-print-local-scope -b 2>&1 | FileCheck %s -v"),
            Lines{"--a='x y' --b"});
  EXPECT_EQ(passesOf("// RUN: mlir-opt < %s -pass-pipeline 'm(a{b=\"|\"})'"),
            Lines{"--pass-pipeline='m(a{b=\"|\"})'"});
}

TEST(RunLines, FollowPipesContinuationsAndDefinitions) {
  EXPECT_EQ(
      passesOf("// DEFINE: %{more} = -c=%S/lib\n"
               "// RUN: mlir-opt %s -a | \\\n"
               "// RUN: mlir-opt -b %{more} | mlir-runner -e main\n"
               "// REDEFINE: %{more} = -d\n"
               "// RUN: env A=b mlir-opt %s %{more} > %t; mlir-opt %t -e"),
      (Lines{"--a --b --c=dir/lib", "--d"}));
}

TEST(RunLines, LeaveOutWhatIsMeantToFailOrIsNoRunLine) {
  EXPECT_EQ(passesOf("// RUN: not mlir-opt %s -a\n"
                     "// NORUN: mlir-opt %s -b\n"
                     "// RUN: mlir-translate %s -c\n"
                     "// RUN: 2> 'unfinished"),
            Lines{"not understood"});
  EXPECT_EQ(passesOf("// no such line"), Lines());
}
