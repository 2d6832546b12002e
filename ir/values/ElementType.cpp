//===- ElementType.cpp - The type of one scalar ---------------------------===//

#include "ir/values/ElementType.h"

#include <algorithm>

namespace misfold {

std::string ElementType::str() const {
  if (isFloat())
    return std::string(
        std::ranges::find(floatFormats, *this, &FloatFormat::type)->name);
  return isIndex() ? "index" : "i" + std::to_string(width);
}

std::optional<ElementType> ElementType::named(std::string_view name) {
  for (const FloatFormat &format : floatFormats)
    if (format.name == name)
      return format.type;
  for (unsigned width = 1; width <= 64; ++width)
    if (integer(width).str() == name)
      return integer(width);
  return name == "index" ? std::optional(index()) : std::nullopt;
}

} // namespace misfold
