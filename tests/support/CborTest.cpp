//===- CborTest.cpp - Reading and writing CBOR ----------------------------===//

#include "support/io/Cbor.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

using namespace misfold;

// The encodings are examples from appendix A of RFC 8949.
TEST(Cbor, WritesTheStandardEncoding) {
  CborWriter out;
  out.beginMap(1);
  out.text("a");
  out.beginArray(4);
  out.integer(UINT64_MAX);
  out.real(1.1);
  out.bytes("\1\2\3\4");
  out.null();
  EXPECT_EQ(llvm::toHex(out.encoded), "A1"
                                      "6161"
                                      "84"
                                      "1BFFFFFFFFFFFFFFFF"
                                      "FB3FF199999999999A"
                                      "4401020304"
                                      "F6");
}

TEST(Cbor, ReadsNumbersOfEveryWidth) {
  for (auto [hex, value] : {std::pair<const char *, uint64_t>("17", 23),
                            {"1864", 100},
                            {"1903e8", 1000},
                            {"1a000f4240", 1000000},
                            {"1bffffffffffffffff", UINT64_MAX}})
    EXPECT_EQ(CborItem(llvm::fromHex(hex)).integer(), value);
  for (auto [hex, value] : {std::pair("f93e00", 1.5),
                            {"fa47c35000", 100000.0},
                            {"fb3ff199999999999a", 1.1}})
    EXPECT_EQ(CborItem(llvm::fromHex(hex)).real(), value);
  EXPECT_THROW(CborItem(llvm::fromHex("1864")).integer(99), FormatError);
}

TEST(Cbor, FindsAKeyAfterNestedValues) {
  // {"a": [1, {"b": 2}], "b": 3}
  std::string encoded = llvm::fromHex("a261618201a1616202616203");
  CborItem map(encoded);
  EXPECT_EQ(map["b"].integer(), 3U);
  EXPECT_EQ(map["a"].elements().at(1)["b"].integer(), 2U);
  EXPECT_THROW(map["c"], FormatError);
  EXPECT_THROW(map["b"].text(), FormatError);
  for (size_t size = 0; size < encoded.size(); ++size)
    EXPECT_THROW(CborItem(encoded.substr(0, size))["b"].integer(), FormatError);
}

TEST(Cbor, RejectsHugeSizesAndSurvivesDeepNesting) {
  for (const char *hex :
       {"9bffffffffffffffff00", "81bb800000000000000000",
        "815bffffffffffffffff00", "817bfffffffffffffff700", "9f01ff"})
    EXPECT_THROW(CborItem(llvm::fromHex(hex)).elements(), FormatError) << hex;
  std::string nested(1000000, '\x81');
  EXPECT_THROW(CborItem(nested).elements(), FormatError);
  EXPECT_EQ(CborItem(nested + '\0').elements().size(), 1U);
}
