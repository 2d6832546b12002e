//===- Axes.h - Tensors whose dimensions have names -----------------------===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H

#include "generators/engine/Builders.h"

#include <map>

namespace misfold {

/// A tensor with a letter for each dimension, as in an einsum.
struct Named {
  Value value;
  std::string axes;
};

/// The sizes that the letters stand for, and ops written in those letters. A
/// letter without a size is left out wherever it is written.
class Axes {
public:
  explicit Axes(Program &p) : p(p) {}

  Dim &operator[](char axis) { return sizes[axis]; }
  bool has(char axis) const { return sizes.contains(axis); }
  /// The letters of `axes` that have a size.
  std::string present(StringRef axes) const;
  Dims dims(StringRef axes) const;

  Named input(StringRef axes, Type element, const Filler &filler);
  Named empty(StringRef axes, Type element);
  Named constant(StringRef axes, Type element, double value);

  /// A `linalg.generic` that loops over the axes of `output`, and then reduces
  /// over the others. `body` gets the inputs' elements, then the output's.
  Named compute(ArrayRef<Named> inputs, const Named &output,
                function_ref<Value(ValueRange)> body);
  /// Within a body, the current position on `axis`.
  Value position(char axis);

private:
  Program &p;
  std::map<char, Dim> sizes;
  std::string loops;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H
