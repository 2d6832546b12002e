//===- Compare.cpp - Compares actual outputs with expected ones -----------===//

#include "ir/values/Compare.h"

#include <algorithm>

namespace misfold {

static constexpr size_t maxListed = 16;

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

  auto contrast = [&](size_t i) {
    return ": expected " + expected.elements[i].str(expected.type) + ", got " +
           actual.elements[i].str(actual.type);
  };
  auto position = [&](size_t i) {
    return formatIndices(delinearize(i, expected.shape));
  };
  Mismatch mismatch{"differs"};
  if (!expected.shape.empty())
    mismatch.description += " in " + std::to_string(differing.size()) + " of " +
                            std::to_string(expected.elements.size()) +
                            " elements, first at " + position(differing[0]);
  mismatch.description += contrast(differing[0]);
  mismatch.onlyUndefined = std::ranges::none_of(
      differing, [&](size_t i) { return actual.elements[i].isKnown(); });
  differing.resize(std::min(differing.size(), maxListed));
  for (size_t i : differing)
    mismatch.elements += position(i) + contrast(i) + "\n";
  return mismatch;
}

static std::string titleOf(const Tensors &outputs, size_t i) {
  return i >= outputs.size()       ? "nothing more"
         : outputs[i].name.empty() ? "result " + std::to_string(i)
                                   : outputs[i].name;
}

std::optional<Mismatch> findMismatch(const Tensors &expected,
                                     const Tensors &actual) {
  for (size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
    std::string title = titleOf(expected, i);
    if (title != titleOf(actual, i))
      return Mismatch{"expected " + title + ", got " + titleOf(actual, i)};
    if (auto mismatch = compareTensors(expected[i], actual[i])) {
      mismatch->description.insert(0, title + " ");
      return mismatch;
    }
  }
  return std::nullopt;
}

/// The median magnitude of the elements that are certainly finite and non-zero.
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

CheckStrength measureCheckStrength(std::span<const Tensor> expected) {
  CheckStrength strength;
  for (const Tensor &tensor : expected) {
    bool isFloat = tensor.type.isFloat();
    strength.elements -= tensor.skipped;
    double limit = isFloat ? typicalMagnitude(tensor) / 8 : 0;
    for (const Element &element : tensor.elements) {
      // A named output is a side effect rather than a result. Do not count its
      // uninitialised elements, as in a freed argument or a buffer that a
      // callee is to fill: nobody was meant to read them.
      strength.elements += tensor.name.empty() ||
                           element.state() != Element::State::Uninitialised;
      strength.precise +=
          element.isExact() ||
          (element.isKnown() && (element.high() - element.low()) / 2 <= limit);
      strength.nans +=
          isFloat && element.isExact() && std::isnan(element.low());
    }
  }
  return strength;
}

} // namespace misfold
