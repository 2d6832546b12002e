//===- CompareTest.cpp - Comparing actual and expected outputs ------------===//

#include "ir/values/Compare.h"
#include "tests/Support.h"

using namespace misfold;

static Tensor floats(const std::vector<Element> &elements) {
  return {ElementType::f32(), {std::ssize(elements)}, elements};
}

TEST(Compare, ExactMeansToTheBitButAllNaNsAreEqual) {
  EXPECT_TRUE(allows(Element::real(NAN), Element::real(-NAN)));
  EXPECT_FALSE(allows(Element::real(0.0), Element::real(-0.0)));
  EXPECT_FALSE(
      allows(Element::real(1), Element::real(std::nextafter(1.0, 2.0))));
}

TEST(Compare, BoundsAreClosedAndHoldNoNaN) {
  Element bounds = Element::between(1, 2);
  EXPECT_TRUE(allows(bounds, Element::real(1)));
  EXPECT_TRUE(allows(bounds, Element::real(2)));
  EXPECT_FALSE(allows(bounds, Element::real(2.001)));
  EXPECT_FALSE(allows(bounds, Element::real(NAN)));
  EXPECT_TRUE(allows(Element::between(0, 1), Element::real(-0.0)));
  EXPECT_EQ(Element::between(1, INFINITY), Element::unknown());
}

TEST(Compare, PoisonMayBeRefinedButNotIntroduced) {
  EXPECT_TRUE(allows(Element::poison(), Element::real(3)));
  EXPECT_TRUE(allows(Element(), Element::real(3)));
  EXPECT_FALSE(allows(Element::real(0), Element::poison()));
  EXPECT_FALSE(allows(Element::between(-1, 1), Element()));
}

TEST(Compare, AMismatchSaysWhereItIs) {
  auto mismatch = findMismatch({i32s({}, {1}), i32s({2, 2}, {1, 2, 3, 4})},
                               {i32s({}, {1}), i32s({2, 2}, {1, 2, -5, 0})});
  ASSERT_TRUE(mismatch);
  EXPECT_EQ(mismatch->description, "result 1 differs in 2 of 4 elements, first "
                                   "at [1, 0]: expected 3, got -5");
  EXPECT_FALSE(mismatch->onlyUndefined);

  EXPECT_EQ(findMismatch({i32s({0, 2}, {})}, {i32s({2, 0}, {})})->description,
            "result 0 is 2x0xi32, expected 0x2xi32");
  EXPECT_TRUE(findMismatch({floats({Element::real(1)})}, {floats({Element()})})
                  ->onlyUndefined);
}

TEST(Compare, HalfOfTheElementsMustBePrecise) {
  auto isEnough = [](const std::vector<Element> &elements) {
    return measureCheckStrength(Tensors{floats(elements)}).isEnough();
  };
  Element one = Element::real(1), nan = Element::real(NAN);
  EXPECT_TRUE(isEnough({one, nan}));
  EXPECT_TRUE(isEnough({nan, Element::unknown()}));
  EXPECT_FALSE(isEnough({one, Element::unknown(), Element::unknown()}));
  EXPECT_FALSE(measureCheckStrength(Tensors{floats({one, nan, nan})})
                   .isEnoughWithoutNaNs());
  EXPECT_TRUE(isEnough({Element::between(7, 9)}));
  EXPECT_FALSE(isEnough({Element::between(6.5, 9.5)}));
  EXPECT_FALSE(isEnough({}));
}
