//===- FloatTest.cpp - Formats and rounding, against APFloat --------------===//

#include "ir/values/Float.h"
#include "generators/engine/Choices.h"
#include "ir/case/Constants.h"
#include "tests/Support.h"

using namespace misfold;
using llvm::APFloat;

static const llvm::fltSemantics &semanticsOf(ElementType type) {
  return cast<mlir::FloatType>(toType(&testCompilers().context(), type))
      .getFloatSemantics();
}

TEST(Float, BitPatternsMeanWhatTheyDoToAPFloat) {
  Random random(1);
  for (ElementType type : floatTypes) {
    for (uint64_t i = 0; i < 65536; ++i) {
      uint64_t bits = type.width == 16 ? i : random.next() & type.maxUnsigned();
      APFloat reference(semanticsOf(type), llvm::APInt(type.width, bits));
      double value = decodeFloat(type, bits);
      ASSERT_EQ(Element::real(value),
                Element::real(reference.convertToDouble()))
          << bits;
      if (!reference.isNaN())
        ASSERT_EQ(encodeFloat(type, value), bits);
    }
    EXPECT_EQ(
        encodeFloat(type, NAN),
        APFloat::getQNaN(semanticsOf(type)).bitcastToAPInt().getZExtValue());
  }
}

TEST(Float, RoundsAsAPFloatDoesInEveryDirection) {
  Random random(2);
  for (ElementType type : floatTypes) {
    for (auto [ours, theirs] :
         {std::pair(Rounding::Nearest, APFloat::rmNearestTiesToEven),
          {Rounding::NearestAway, APFloat::rmNearestTiesToAway},
          {Rounding::Down, APFloat::rmTowardNegative},
          {Rounding::Up, APFloat::rmTowardPositive},
          {Rounding::TowardZero, APFloat::rmTowardZero}}) {
      for (int i = 0; i < 20000; ++i) {
        // Few significant bits make ties common. The exponents are wide enough
        // to overflow and underflow the types narrower than f64.
        int reach = type == ElementType::f16() ? 40 : 160;
        double x =
            std::ldexp(double(int64_t(random.next()) >> random.range(30, 60)),
                       random.range(-reach, reach - 30));
        APFloat reference(x);
        bool lost = false;
        reference.convert(semanticsOf(type), theirs, &lost);
        ASSERT_EQ(Element::real(roundTo(type, x, ours)),
                  Element::real(reference.convertToDouble()))
            << type.str() << " " << x;
      }
    }
  }
}

TEST(Float, SmallFormatsAgreeWithAPFloat) {
  for (auto [name, type] :
       ArrayRef(floatFormats).drop_front(std::size(floatTypes))) {
    EXPECT_EQ(formatv("{0}", toType(&testCompilers().context(), type)).str(),
              name);
    for (uint64_t bits = 0; bits <= type.maxUnsigned(); ++bits) {
      APFloat reference(semanticsOf(type), llvm::APInt(type.width, bits));
      double value = decodeFloat(type, bits);
      // APFloat converts the NaN of f8E8M0FNU to an infinity.
      double wanted = reference.isNaN() ? NAN : reference.convertToDouble();
      ASSERT_EQ(Element::real(value), Element::real(wanted))
          << name << " " << bits;
      ASSERT_EQ(Element::real(decodeFloat(type, encodeFloat(type, value))),
                Element::real(value));
      for (double factor : {1.03125, 1.0625, 1.125, 1.25, 1.5, 0.5}) {
        APFloat rounded(value * factor);
        bool lost = false;
        rounded.convert(semanticsOf(type), APFloat::rmNearestTiesToEven, &lost);
        if (!type.isPowerOfTwo())
          ASSERT_EQ(Element::number(type, value * factor),
                    Element::real(rounded.convertToDouble()))
              << name << " " << value * factor;
      }
    }
  }
}

TEST(Float, AWideIntegerIsRoundedOnlyOnce) {
  // Rounding to double first would lose the last bit and leave a tie, which
  // rounds down.
  uint64_t justOverATie = (uint64_t(1) << 60) + (uint64_t(1) << 36) + 1;
  EXPECT_EQ(roundTo(ElementType::f32(), justOverATie), 0x1.000002p60);
}
