//===- Compare.cpp - Actual values against expected ones ------------------===//

#include "values/Compare.h"

#include <algorithm>

namespace misfold {

bool allows(const Element &expected, const Element &actual) {
  if (!expected.isKnown())
    return true;
  if (expected.isExact())
    return expected == actual;
  return actual.isExact() && expected.low() <= actual.low() &&
         actual.low() <= expected.high();
}

static std::optional<Mismatch> compareTensors(const Tensor &expected,
                                              const Tensor &actual) {
  if (expected.type != actual.type || expected.shape != actual.shape)
    return Mismatch{"is " + actual.typeStr() + ", expected " +
                    expected.typeStr()};

  std::vector<size_t> differing;
  for (size_t i = 0; i < expected.elements.size(); ++i)
    if (!allows(expected.elements[i], actual.elements[i]))
      differing.push_back(i);
  if (differing.empty())
    return std::nullopt;

  size_t first = differing.front();
  std::string where = "differs";
  if (!expected.shape.empty())
    where += " in " + std::to_string(differing.size()) + " of " +
             std::to_string(expected.elements.size()) + " elements, first at " +
             formatIndices(delinearize(first, expected.shape));
  return Mismatch{where + ": expected " +
                      expected.elements[first].str(expected.type) + ", got " +
                      actual.elements[first].str(actual.type),
                  std::ranges::none_of(differing, [&](size_t i) {
                    return actual.elements[i].isKnown();
                  })};
}

std::optional<Mismatch> findMismatch(const Tensors &expected,
                                     const Tensors &actual) {
  if (expected.size() != actual.size())
    return Mismatch{"there are " + std::to_string(actual.size()) +
                    " results, expected " + std::to_string(expected.size())};
  for (size_t i = 0; i < expected.size(); ++i) {
    if (auto mismatch = compareTensors(expected[i], actual[i])) {
      mismatch->description.insert(0, "result " + std::to_string(i) + " ");
      return mismatch;
    }
  }
  return std::nullopt;
}

/// The median size of the elements that are surely finite and not zero.
static double typicalMagnitude(const Tensor &tensor) {
  std::vector<double> sizes;
  for (const Element &element : tensor.elements)
    if (element.isKnown() && std::isfinite(element.low()) &&
        !element.mayBeZero())
      sizes.push_back(std::abs(element.low() / 2 + element.high() / 2));
  if (sizes.empty())
    return 0;
  auto median = sizes.begin() + sizes.size() / 2;
  std::ranges::nth_element(sizes, median);
  return *median;
}

Information measureInformation(std::span<const Tensor> expected) {
  Information information;
  for (const Tensor &tensor : expected) {
    bool isFloat = tensor.type.isFloat();
    double limit = isFloat ? typicalMagnitude(tensor) / 8 : 0;
    information.elements += tensor.elements.size();
    information.telling +=
        std::ranges::count_if(tensor.elements, [&](const Element &element) {
          if (element.isExact())
            return !isFloat || !std::isnan(element.low());
          return element.isKnown() &&
                 (element.high() - element.low()) / 2 <= limit;
        });
  }
  return information;
}

} // namespace misfold
