//===- BugSignatureTest.cpp - Signatures to and from text -----------------===//

#include "ir/verdict/Judgement.h"

#include <gtest/gtest.h>

using namespace misfold;

TEST(BugSignature, IsReadBackFromItsText) {
  for (const Culprit &culprit : {
           Culprit{0, "canonicalize", "FoldFillWithPad", "tensor.pad"},
           Culprit{0, "cse"},
           Culprit{0, "tile to compiled-code", "", "arith.fptosi : i1"},
           Culprit{0, "math-expand-ops", "unnamed pattern", "math.ceil"},
           Culprit{0, "sccp", "fold"},
           Culprit{0, "llvm-codegen", "", "Error in lowering a call on x"},
       }) {
    BugSignature signature = Judgement{Verdict::Crash, "", culprit}.signature();
    EXPECT_FALSE(signature.empty());
    EXPECT_EQ(BugSignature::parse(signature.str()), signature)
        << signature.str();
    EXPECT_EQ(signature.op, culprit.op);
  }
}

TEST(BugSignature, IsEmptyForOtherText) {
  for (const char *text : {"", "pass", "see the manual"})
    EXPECT_TRUE(BugSignature::parse(text).empty()) << text;
}

TEST(BugSignature, MatchesARecordedSignatureThatLacksThePassOrAddsTheOp) {
  auto parse = BugSignature::parse;
  BugSignature unnamed = parse("crash unnamed pattern on math.ceil in a");
  EXPECT_TRUE(
      unnamed.isRecordedAs(parse("crash unnamed pattern on math.ceil")));
  EXPECT_FALSE(
      unnamed.isRecordedAs(parse("crash unnamed pattern on math.ceil in b")));

  BugSignature fold = parse("crash fold in canonicalize");
  EXPECT_FALSE(fold.isRecordedAs(parse("crash fold on linalg.pack")));
  EXPECT_TRUE(fold.mayBeRecordedAs(parse("crash fold on linalg.pack")));
  EXPECT_FALSE(fold.mayBeRecordedAs(parse("timeout fold on linalg.pack")));
}

TEST(BugSignature, ARecordedRangeCountsOnlyIfNoOpIsNamed) {
  auto parse = BugSignature::parse;
  EXPECT_TRUE(
      parse("crash gpu compiled-code on deadlock")
          .isRecordedAs(parse("crash cse to compiled-code on deadlock")));
  EXPECT_FALSE(parse("crash compiled-code")
                   .isRecordedAs(parse("crash cse to compiled-code")));
}
