//===- Elements.cpp - The elements of a tensor or a buffer ----------------===//

#include "ir/values/Elements.h"

#include <algorithm>
#include <cstring>

namespace misfold {

/// Up to this size, expanding a pattern costs less than keeping track of it.
static constexpr size_t alwaysExpanded = 1024;

Elements Elements::repeating(std::vector<Element> pattern, size_t size) {
  pattern.resize(std::min(pattern.size(), size));
  Elements elements(std::move(pattern));
  if (size > elements.size())
    elements.repeatedSize = size;
  if (size <= alwaysExpanded)
    elements.edit();
  return elements;
}

void Elements::own() {
  std::span<const Element> period = pattern();
  std::vector<Element> all;
  if (period.size() == 1)
    all.assign(size(), period.front());
  all.reserve(size());
  while (all.size() < size())
    all.insert(all.end(), period.begin(),
               period.begin() +
                   ptrdiff_t(std::min(period.size(), size() - all.size())));
  *this = std::move(all);
}

void Elements::writeTo(char *memory, ElementType type) const {
  size_t width = type.byteSize(), written = 0, total = size() * width;
  for (const Element &element : pattern()) {
    uint64_t bits = element.toBits(type);
    std::memcpy(memory + written, &bits, width);
    written += width;
  }
  for (; written < total; written *= 2)
    std::memcpy(memory + written, memory, std::min(written, total - written));
}

bool Elements::operator==(const Elements &other) const {
  if (size() != other.size())
    return false;
  return pattern().size() == other.pattern().size()
             ? std::ranges::equal(pattern(), other.pattern())
             : std::equal(begin(), end(), other.begin());
}

} // namespace misfold
