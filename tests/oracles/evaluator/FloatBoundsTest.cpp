//===- FloatBoundsTest.cpp - Float bounds contain every legal result ------===//

#include "generators/engine/Inputs.h"
#include "ir/case/Constants.h"
#include "ir/values/Compare.h"
#include "oracles/evaluator/numerics/Reductions.h"
#include "oracles/evaluator/numerics/Sum.h"
#include "tests/Support.h"

using namespace misfold;
using llvm::APFloat;

static Element wild(ElementType type, Random &random) {
  return anyData(type, random.chance(70) ? Flavour::Wild : Flavour::Small, 0,
                 random);
}

TEST(FloatBounds, BasicOperationsAreCorrectlyRounded) {
  Random random(3);
  for (ElementType type : floatTypes) {
    Type mlirType = toType(&testCompilers().context(), type);
    auto soft = [&](Element x) {
      return cast<mlir::FloatAttr>(toAttribute(mlirType, x)).getValue();
    };
    auto exact = [](const APFloat &x) {
      return Element::real(x.convertToDouble());
    };
    FloatArithmetic real(type, Profile());
    for (int i = 0; i < 5000; ++i) {
      Element a = wild(type, random), b = wild(type, random),
              c = wild(type, random);
      SCOPED_TRACE(type.str() + " " + a.str(type) + " " + b.str(type) + " " +
                   c.str(type));
      ASSERT_EQ(real.add(a, b), exact(soft(a) + soft(b)));
      ASSERT_EQ(real.multiply(a, b), exact(soft(a) * soft(b)));
      ASSERT_EQ(real.divide(a, b), exact(soft(a) / soft(b)));
      APFloat fused = soft(a);
      fused.fusedMultiplyAdd(soft(b), soft(c), APFloat::rmNearestTiesToEven);
      ASSERT_EQ(real.fma(a, b, c), exact(fused));
    }
  }
}

TEST(FloatBounds, IntervalResultsContainPointResults) {
  Random random(4);
  for (ElementType type : floatTypes) {
    FloatArithmetic real(type, Profile());
    // Draws an interval, and a value within it.
    auto draw = [&] {
      std::array<double, 3> x{};
      std::ranges::generate(x, [&] { return wild(type, random).low(); });
      if (random.chance(30) || std::isnan(x[0] + x[1] + x[2]))
        return std::pair(Element::real(x[0]), Element::real(x[0]));
      std::ranges::sort(x, totalLess);
      Element bounds = Element::between(x[0], x[2]),
              member = Element::real(x[1]);
      return std::pair(bounds.isKnown() ? bounds : member, member);
    };
    for (int i = 0; i < 20000; ++i) {
      auto [as, a] = draw();
      auto [bs, b] = draw();
      auto [cs, c] = draw();
      SCOPED_TRACE(as.str(type) + " " + bs.str(type) + " " + cs.str(type));
      ASSERT_TRUE(allows(real.subtract(as, bs), real.subtract(a, b)));
      ASSERT_TRUE(allows(real.multiply(as, bs), real.multiply(a, b)));
      ASSERT_TRUE(allows(real.divide(as, bs), real.divide(a, b)));
      ASSERT_TRUE(allows(real.fma(as, bs, cs), real.fma(a, b, c)));
      ASSERT_TRUE(allows(real.sqrt(as), real.sqrt(a)));
      ASSERT_TRUE(allows(FloatArithmetic::abs(as), FloatArithmetic::abs(a)));
    }
  }
}

/// Combines the elements two at a time, in a random order and grouping.
static Element inAnyOrder(std::vector<Element> pool, Random &random,
                          function_ref<Element(Element, Element)> combine) {
  while (pool.size() > 1) {
    std::swap(pool[random.range(0, pool.size() - 1)], pool.back());
    Element taken = pool.back();
    pool.pop_back();
    Element &other = pool[random.range(0, pool.size() - 1)];
    other = combine(other, taken);
  }
  return pool.front();
}

TEST(FloatBounds, AReductionsBoundHoldsInAnyOrder) {
  Random random(5);
  for (ElementType type : floatTypes) {
    FloatArithmetic real(type, Profile());
    int knownSums = 0, knownProducts = 0;
    for (int i = 0; i < 2000; ++i) {
      std::vector<Element> terms(random.range(1, 12));
      std::ranges::generate(terms, [&] { return wild(type, random); });
      Element sum = boundSum(real, terms), product = boundProduct(real, terms);
      knownSums += sum.isKnown();
      knownProducts += product.isKnown();
      for (int order = 0; order < 10; ++order) {
        ASSERT_TRUE(
            allows(sum, inAnyOrder(terms, random, [&](Element a, Element b) {
                     return real.add(a, b);
                   })));
        ASSERT_TRUE(allows(product,
                           inAnyOrder(terms, random, [&](Element a, Element b) {
                             return real.multiply(a, b);
                           })));
      }
    }
    // An unknown bound allows anything, so make sure that enough are known.
    EXPECT_GT(knownSums, 1500) << type.str();
    EXPECT_GT(knownProducts, 100) << type.str();
  }
}

TEST(FloatBounds, ASumIsExactWhileEveryPartialSumIs) {
  FloatArithmetic real(ElementType::bf16(), Profile());
  auto sum = [&](ArrayRef<double> terms) {
    return boundSum(real, tensorOf(real.type(), {}, terms).elements.edit());
  };
  EXPECT_EQ(sum({200, 55, 1, -100}), Element::real(156));
  // 200 + 57 has nine significant bits.
  EXPECT_FALSE(sum({200, 57, -100}).isExact());
  EXPECT_EQ(sum({1, -1}), Element::between(-0.0, 0.0));
  EXPECT_EQ(sum({3e38, 3e38, -3e38}), Element::unknown());
}
