//===- Elements.h - The elements of a tensor or a buffer --------*- C++ -*-===//

#ifndef MISFOLD_IR_VALUES_ELEMENTS_H
#define MISFOLD_IR_VALUES_ELEMENTS_H

#include "ir/values/Element.h"

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace misfold {

/// A sequence of elements that is cheap to copy: copies share their storage
/// until one of them is edited. It may also repeat a short pattern, which is
/// how a splat or an embedding table of a gigabyte takes no memory.
class Elements {
public:
  Elements() = default;
  Elements(std::vector<Element> all)
      : stored(std::make_shared<std::vector<Element>>(std::move(all))) {}
  Elements(std::initializer_list<Element> all) : Elements(std::vector(all)) {}

  /// `size` elements that cycle through the non-empty `pattern`.
  static Elements repeating(std::vector<Element> pattern, size_t size);

  size_t size() const { return repeats() ? repeatedSize : pattern().size(); }
  bool empty() const { return size() == 0; }
  const Element &operator[](size_t i) const {
    return (*stored)[i < stored->size() ? i : i % stored->size()];
  }
  const Element &front() const { return stored->front(); }

  bool repeats() const { return repeatedSize != 0; }
  /// The elements that are stored: all of them, unless this repeats().
  std::span<const Element> pattern() const {
    return stored ? std::span(*stored) : std::span<Element>();
  }

  /// Whether edit() has nothing to copy or expand.
  bool isOwned() const { return !repeats() && stored.use_count() == 1; }
  /// All the elements, for writing. The reference must not be used after this
  /// object has been copied.
  std::vector<Element> &edit() {
    if (!isOwned())
      own();
    return *stored;
  }
  // NOLINTNEXTLINE(readability-identifier-naming): as in a standard container.
  void push_back(const Element &element) { edit().push_back(element); }

  /// Writes the bits of each element, which must be exact, to `memory`.
  void writeTo(char *memory, ElementType type) const;

  bool operator==(const Elements &other) const;

  class Iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Element;
    using difference_type = ptrdiff_t;
    using pointer = const Element *;
    using reference = const Element &;

    Iterator() = default;
    Iterator(const Elements *all, ptrdiff_t position)
        : all(all), position(position) {}

    const Element &operator*() const { return (*all)[position]; }
    bool operator==(const Iterator &) const = default;
    Iterator operator+(ptrdiff_t distance) const {
      return {all, position + distance};
    }
    Iterator &operator++() { return *this = *this + 1; }
    Iterator operator++(int) { return std::exchange(*this, *this + 1); }

  private:
    const Elements *all = nullptr;
    ptrdiff_t position = 0;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, ptrdiff_t(size())}; }

private:
  void own();

  std::shared_ptr<std::vector<Element>> stored;
  /// The size, if that is greater than the size of `stored`. Otherwise 0.
  size_t repeatedSize = 0;
};

} // namespace misfold

#endif // MISFOLD_IR_VALUES_ELEMENTS_H
