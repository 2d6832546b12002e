//===- Axes.h - Tensors whose dimensions are named by letters -------------===//

#ifndef MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H
#define MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H

#include "generators/engine/Builders.h"

#include <map>

namespace misfold {

/// A tensor with a letter for each dimension, as in an einsum.
struct NamedTensor {
  Value value;
  std::string axes;
};

/// Maps each axis letter to a size, and builds ops from strings of letters. A
/// letter that has not been given a size is dropped from every string, so one
/// formula serves with and without optional axes such as a batch.
class Axes {
public:
  explicit Axes(Program &p) : p(p) {}

  Dim &operator[](char axis) { return sizes[axis]; }
  bool has(char axis) const { return sizes.contains(axis); }
  /// `axes` without the letters that have no size.
  std::string present(StringRef axes) const;
  Dims dims(StringRef axes) const;

  NamedTensor input(StringRef axes, Type element, const Filler &filler);
  NamedTensor empty(StringRef axes, Type element);
  NamedTensor constant(StringRef axes, Type element, double value);

  /// Emits a `linalg.generic` that is parallel over the axes of `output`, and
  /// reduces over the other axes of `inputs`. `body` gets an element of each
  /// input and then of the output, and returns the value to yield.
  NamedTensor compute(ArrayRef<NamedTensor> inputs, const NamedTensor &output,
                      function_ref<Value(ValueRange)> body);
  /// Emits the `linalg.index` of `axis`. Only valid in the `body` of compute().
  Value position(char axis);

private:
  Program &p;
  std::map<char, Dim> sizes;
  /// The letter of each loop of the op that compute() is building.
  std::string loops;
};

} // namespace misfold

#endif // MISFOLD_GENERATORS_WORKLOADS_ATTENTION_AXES_H
