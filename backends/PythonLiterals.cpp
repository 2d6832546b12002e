//===- PythonLiterals.cpp - Values as Python source, for tests ------------===//

#include "backends/PythonLiterals.h"

namespace misfold {

std::string pythonNumberOf(ElementType type, const Element &x,
                           bool isUnsigned) {
  if (isUnsigned)
    return std::to_string(x.asUnsigned());
  if (!type.isFloat() || !std::isfinite(x.low()))
    return x.str(type);
  std::string text = x.str(ElementType::f64());
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string pythonListOf(const Tensor &value, bool isUnsigned) {
  auto words = llvm::map_range(value.elements, [&](const Element &x) {
    if (!x.isKnown())
      return std::string("None");
    return x.isExact()
               ? pythonNumberOf(value.type, x, isUnsigned)
               : formatv("({0}, {1})",
                         pythonNumberOf(value.type, Element::real(x.low())),
                         pythonNumberOf(value.type, Element::real(x.high())))
                     .str();
  });
  return "[" + llvm::join(words, ", ") + "]";
}

std::string pythonStringOf(StringRef text) {
  std::string quoted = "\"\"\"\n";
  for (char c : text)
    llvm::append_range(quoted,
                       (c == '\\' || c == '"' ? "\\" : "") + std::string(1, c));
  return quoted + "\"\"\"";
}

} // namespace misfold
