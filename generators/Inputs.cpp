//===- Inputs.cpp - Data that exposes mistakes ----------------------------===//

#include "generators/Inputs.h"

#include "values/Float.h"

namespace misfold {

Tensor makeTensor(ElementType type, const Shape &shape, const Filler &filler,
                  Flavour flavour, uint64_t seed) {
  Tensor tensor{type, shape};
  Random random(seed, uint64_t(flavour));
  // Tensors start at different positions, so that they differ from each other.
  int64_t start = seed * 48 >> 16;
  for (int64_t i = 0, count = numElements(shape); i < count; ++i)
    tensor.elements.push_back(filler(type, flavour, start + i, random));
  return tensor;
}

static std::vector<Element> specialValues(ElementType type) {
  if (!type.isFloat())
    return {Element::integer(type, type.minSigned()),
            Element::integer(type, type.maxSigned()),
            Element::integer(type, type.minSigned() + 1),
            Element::integer(type, uint64_t(1) << type.width / 2),
            Element::integer(type, -1),
            Element::integer(type, 0)};
  std::vector<Element> values;
  for (double x : {0.0, double(INFINITY), double(NAN), maxFinite(type),
                   minNormal(type), double(ulp(type, 0)), 0.5})
    values.insert(values.end(), {Element::real(x), Element::real(-x)});
  return values;
}

static Element wildData(ElementType type, Random &random) {
  if (random.chance(type.isFloat() ? 15 : 35)) {
    std::vector<Element> specials = specialValues(type);
    return specials[random.range(0, specials.size() - 1)];
  }
  auto bits = int64_t(random.next());
  if (type.isFloat())
    return Element::number(type,
                           std::ldexp(double(bits), random.range(-66, -56)));
  return Element::integer(type, bits >> random.range(64 - type.width, 63));
}

Element anyData(ElementType type, Flavour flavour, int64_t position,
                Random &random) {
  if (type.width == 1)
    return Element::boolean(random.chance(50));
  if (flavour == Flavour::Distinct)
    return Element::number(type, double(position + 1));
  if (flavour == Flavour::Wild)
    return wildData(type, random);
  if (type.isFloat())
    return Element::number(type, double(random.range(-12, 12)) / 4);
  return Element::integer(type, random.range(-9, 9));
}

Filler integersIn(int64_t least, int64_t most) {
  return [=](ElementType type, Flavour, int64_t, Random &random) {
    int64_t value = random.range(least, most);
    if (type.isFloat())
      return Element::number(type, double(value));
    return Element::integer(type,
                            std::clamp(value, type.minSigned(),
                                       std::max<int64_t>(type.maxSigned(), 1)));
  };
}

Element drawConstant(Choices &draw, ElementType type) {
  switch (draw.weighted({5, 2, 2, 1})) {
  case 0:
    return Element::number(type, draw.pick({1.0, 0.0, -1.0, 2.0}));
  case 1:
    return Element::number(
        type, draw.pick({3.0, 4.0, -2.0, 7.0, 8.0, -5.0, 16.0, 255.0}));
  case 2:
    return draw.pick(specialValues(type));
  default:
    Random random(draw.seed());
    return wildData(type, random);
  }
}

} // namespace misfold
